import type { Action } from "../../actions/actions.js";
import type { ActionResult } from "../../desk.js";
import type { Act } from "../../protocol.js";
import { Trouble, type ServerLink } from "./connection.js";
import type { Draft } from "./drafts.js";
import { Kept } from "./kept.js";

export interface PendingAction extends Act {
  order: number;
  /** What it was made from, to be given back if it is refused. */
  draft?: Draft;
}

/** Hears how an action ended, before it leaves the outbox. */
type Settle = (pending: PendingAction, ending: ActionResult | Trouble) => Promise<void>;

/** Actions that the server has yet to store. They go one at a time, in order, until it answers. */
export class Outbox {
  readonly kept: Kept<PendingAction>;
  /** Why the first of them could not be stored. */
  trouble: Trouble | undefined;
  /** Another tab may send these too, but this one still wants to hear how they ended. */
  private readonly own = new Map<string, PendingAction>();
  /** The marker's actions since the page was opened, by id. */
  private readonly taken = new Map<string, Action>();
  private isSending = false;
  private lastOrder = 0;

  constructor(
    prefix: string,
    private readonly server: ServerLink,
    private readonly settle: Settle,
    private readonly onChange: () => void,
  ) {
    this.kept = new Kept(prefix, onChange);
  }

  all(): PendingAction[] {
    const others = this.kept.all().filter(({ id }) => !this.own.has(id));
    return [...others, ...this.own.values()].sort((a, b) => a.order - b.order);
  }

  add(given: Action, draft?: Draft): void {
    // The page may not show the marker's own last changes yet, and those are no rivals of this one.
    for (const { id, action } of this.all()) this.taken.set(id, action);
    const [thing] = thingsIn(given);
    const earlier = [...this.taken].flatMap(([id, one]) =>
      thingsIn(one).includes(thing!) ? id : [],
    );
    const action =
      "basedOn" in given && given.basedOn
        ? { ...given, basedOn: [...given.basedOn, ...earlier] }
        : given;
    this.lastOrder = Math.max(Date.now(), this.lastOrder + 1);
    const pending = { id: crypto.randomUUID(), action, draft, order: this.lastOrder };
    this.own.set(pending.id, pending);
    this.taken.set(pending.id, action);
    // Sent on another day, an undo would take back something else.
    if (action.kind === "undo") this.onChange();
    else this.kept.set(pending.id, pending);
    void this.send();
  }

  async send(): Promise<void> {
    if (this.isSending) return;
    this.isSending = true;
    try {
      for (let next = this.all()[0]; next; next = this.all()[0]) {
        const { id, action } = next;
        const ending = await this.server
          .ask("act", { id, action })
          .catch((error: Trouble) => error);
        this.trouble = ending instanceof Trouble && ending.kind !== "refused" ? ending : undefined;
        if (this.trouble) return this.onChange();
        await this.settle(next, ending);
        this.own.delete(id);
        this.kept.delete(id);
      }
      this.trouble = undefined;
    } finally {
      this.isSending = false;
    }
  }
}

/** The ids of the students that an action is about, or else of the saved comment. */
function thingsIn(action: Action): string[] {
  return "saved" in action && "basedOn" in action ? [action.saved] : studentsIn(action);
}

export function studentsIn(action: Action): string[] {
  if ("student" in action) return [action.student];
  return "targets" in action ? (action.targets ?? []).map(({ student }) => student) : [];
}
