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
    // The marker has not seen the version that their waiting change will make. Without `basedOn`,
    // their second change to the same thing replaces that version, and does not conflict with it.
    const followsOwn = this.all().some(({ action }) => thingOf(action) === thingOf(given));
    const action = followsOwn && "basedOn" in given ? { ...given, basedOn: undefined } : given;
    this.lastOrder = Math.max(Date.now(), this.lastOrder + 1);
    const pending = { id: crypto.randomUUID(), action, draft, order: this.lastOrder };
    this.own.set(pending.id, pending);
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

function thingOf(action: Action): string | undefined {
  if ("comment" in action) return action.comment;
  if ("student" in action) return action.student;
  return "saved" in action && "basedOn" in action ? action.saved : undefined;
}
