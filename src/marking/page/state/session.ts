import type { Action } from "../../actions/actions.js";
import type { ActionResult } from "../../desk.js";
import type { ClassView, News, PageStart, StudentView } from "../../protocol.js";
import { ServerLink, Trouble } from "./connection.js";
import { isBlank, type Draft } from "./drafts.js";
import { Kept } from "./kept.js";
import { NumberKeys } from "./number-keys.js";
import { Outbox, type PendingAction } from "./outbox.js";
import { TypedFields } from "./typed.js";

const POLL_MS = 1000;
const MOST_STUDENTS_HELD = 30;

/** Something that the server would not do, until the marker has read why. */
export interface Refused {
  id: string;
  action: Action;
  why: string;
}

export interface Listener {
  onChange(): void;
  onStored(outcome: ActionResult, action: Action): void;
  onNewFiles(student: string): void;
}

/** The page's copy of what is in the folder, and all that is on its way there. */
export class Session {
  view: ClassView | undefined;
  stale: string[] = [];
  others: News["others"] = [];
  /** Whether anything has been stored since the page was opened. */
  hasStored = false;
  readonly connection: ServerLink;
  readonly outbox: Outbox;
  readonly drafts: Kept<Draft>;
  readonly typed: TypedFields;
  readonly numberKeys: NumberKeys;
  readonly refused: Kept<Refused>;
  readonly settings: Kept<boolean>;
  readonly students = new Map<string, StudentView>();
  private readingTrouble: Trouble | undefined;
  /** The class's revision when each student was last asked for. */
  private readonly askedAt = new Map<string, string>();
  private watched: string | undefined;
  private syncing = Promise.resolve();

  constructor(
    readonly opening: PageStart,
    private readonly listener: Listener,
  ) {
    const prefix = (name: string): string => `gradebox/1/${opening.scope}/${name}/`;
    const changed = (): void => listener.onChange();
    this.connection = new ServerLink(prefix("server"), opening.site, () => void this.catchUp());
    this.drafts = new Kept(prefix("drafts"), changed);
    this.typed = new TypedFields(prefix("typed"), changed);
    this.numberKeys = new NumberKeys(prefix("keys"), changed);
    this.refused = new Kept(prefix("refused"), changed);
    this.settings = new Kept(prefix("settings"), changed);
    this.outbox = new Outbox(prefix("outbox"), this.connection, this.settle.bind(this), changed);
  }

  get trouble(): Trouble | undefined {
    return this.readingTrouble ?? this.outbox.trouble;
  }

  /** Whether anything has been typed that is not yet on its way to the folder. */
  get hasUnsent(): boolean {
    return this.typed.all().length > 0 || !this.drafts.all().every(isBlank);
  }

  async start(): Promise<never> {
    addEventListener("focus", () => void this.catchUp());
    addEventListener("beforeunload", (event) => {
      const wouldLose = (this.drafts.isOnlyInMemory || this.typed.isOnlyInMemory) && this.hasUnsent;
      if (wouldLose || this.outbox.all().length > 0) event.preventDefault();
    });
    for (;;) {
      if (!document.hidden || !this.view || this.trouble) await this.catchUp();
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  }

  /** Keeps one student up to date, and fetches those who may come next, so they appear at once. */
  watch(id: string, neighbours: readonly string[]): void {
    const hasMoved = id !== this.watched;
    this.watched = id;
    // Other markers on a site should hear at once that this student is taken.
    if (hasMoved && this.opening.site) void this.sync();
    if (this.trouble) return;
    const { revision } = this.view!;
    for (const one of [id, ...neighbours]) {
      if ([this.askedAt.get(one), this.students.get(one)?.revision].includes(revision)) continue;
      this.askedAt.set(one, revision);
      this.load(one).then(
        () => this.listener.onChange(),
        // The next poll meets the same trouble, and reports it.
        () => this.askedAt.delete(one),
      );
    }
  }

  private async catchUp(): Promise<void> {
    await this.sync();
    await this.outbox.send();
  }

  private sync(): Promise<void> {
    return (this.syncing = this.syncing.then(async () => {
      const said = (): string =>
        JSON.stringify([this.view?.revision, this.stale, this.others, this.trouble?.kind]);
      const before = said();
      try {
        const asked = { since: this.view?.revision, open: this.watched };
        const { view, stale, others } = await this.connection.ask("news", asked);
        const { watched } = this;
        const latest = view ?? this.view!;
        const isBehind = this.students.get(watched ?? "")?.revision !== latest.revision;
        const mustLoad = isBehind && latest.rows.some(({ id }) => id === watched);
        if (mustLoad) await this.load(watched!);
        [this.view, this.stale, this.others] = [latest, stale, others];
        this.readingTrouble = undefined;
        if (view) this.numberKeys.dealTo(view.saved);
        if (mustLoad) this.listener.onChange();
      } catch (error) {
        this.readingTrouble = error as Trouble;
      }
      if (said() !== before) this.listener.onChange();
    }));
  }

  private async load(id: string): Promise<void> {
    const student = await this.connection.ask("student", { student: id });
    const old = this.students.get(id);
    this.students.delete(id);
    this.students.set(id, student);
    const oldest = [...this.students.keys()].find((one) => one !== this.watched)!;
    if (this.students.size > MOST_STUDENTS_HELD) {
      this.students.delete(oldest);
      this.askedAt.delete(oldest);
    }
    if (old && old.files !== student.files) this.listener.onNewFiles(id);
  }

  private async settle(
    { id, action, draft }: PendingAction,
    ending: ActionResult | Trouble,
  ): Promise<void> {
    await this.sync();
    if (!(ending instanceof Trouble)) {
      this.hasStored ||= ending.changed;
      this.listener.onStored(ending, action);
    } else if (draft) this.drafts.set(draft.id, { ...draft, problem: ending.message });
    else this.refused.set(id, { id, action, why: ending.message });
  }
}
