import { overlap } from "../../../gradebook/comments/sameness.js";
import type { Comment, Lines } from "../../../gradebook/comments/types.js";
import { go, readAddress } from "../../../ui/address.js";
import type { Action } from "../../actions/actions.js";
import type { ActionResult } from "../../desk.js";
import type { ClassView, PageStart, ClassRow, StudentView } from "../../protocol.js";
import { isBlank, type Draft } from "./drafts.js";
import { Lookups } from "./lookups.js";
import { maskFor, NO_MASK, rollOf, type Mask, type Roll } from "./names.js";
import { Presses } from "./presses.js";
import { Session } from "./session.js";

const TOAST_MS = 4000;

export type Dialog = "students" | "saved" | "decisions" | "progress" | "help" | "offers";

/** On a narrow screen only one is in view. */
export type Pane = "checks" | "code" | "marks";

interface Choice extends Lines {
  /** Lines mean nothing in another student's files, or in newer ones. */
  student: string;
  files: string;
  /** The end that moves. */
  cursor: number;
}

/** What is on the screen. Components draw it, and commands change it. */
export class Page {
  readonly session: Session;
  readonly lookups: Lookups;
  readonly presses = new Presses();
  /** The id of the draft whose editor is open. */
  editing: string | undefined;
  dialog: Dialog | undefined;
  /** The id of the comment that the "offers" dialog is about. */
  offered: string | undefined;
  pane: Pane = "code";
  toast: string | undefined;
  redraw = (): void => undefined;
  private choice: Choice | undefined;
  private toastTimer: number | undefined;
  private readonly rollFor = rememberLast(rollOf);
  private readonly maskFor = rememberLast(maskFor);

  constructor(opening: PageStart) {
    this.session = new Session(opening, {
      onChange: () => this.redraw(),
      onStored: (outcome, action) => this.announce(outcome, action),
      onNewFiles: (id) => id === this.row?.id && this.say("A regrade has brought in newer files"),
    });
    this.lookups = new Lookups(this.session.connection, () => this.redraw());
    addEventListener("hashchange", () => {
      this.choose(undefined);
      this.set({ editing: undefined, dialog: undefined });
    });
  }

  /** Nothing but the first screen is drawn before the class has arrived. */
  get view(): ClassView {
    return this.session.view!;
  }

  get hidesNames(): boolean {
    return this.session.settings.get("hide-names") ?? false;
  }

  get roll(): Roll {
    return this.rollFor(this.view.rows, this.hidesNames);
  }

  /** The student whom the address names, by key or by id. */
  get row(): ClassRow | undefined {
    const { student } = readAddress();
    return this.session.view?.rows.find(({ key, id }) => key === student || id === student);
  }

  get student(): StudentView | undefined {
    const { row } = this;
    return row && this.session.students.get(row.id);
  }

  get mask(): Mask {
    return this.hidesNames ? this.maskFor(this.row?.id, this.view.rows, this.student) : NO_MASK;
  }

  /** For text that is about another student than the open one. */
  maskOf(id: string | undefined): Mask {
    return this.hidesNames ? maskFor(id, this.view.rows, this.student) : NO_MASK;
  }

  get chosen(): Choice | undefined {
    return this.choice?.student === this.student?.id && !this.hasLostChoice
      ? this.choice
      : undefined;
  }

  /** A regrade has replaced the files in which lines were chosen. */
  get hasLostChoice(): boolean {
    const { choice, student } = this;
    return choice?.student === student?.id && choice?.files !== student?.files;
  }

  get lines(): Lines | undefined {
    const { chosen } = this;
    return chosen && { file: chosen.file, from: chosen.from, to: chosen.to };
  }

  /** The comment that keys act on: one at the chosen lines, or with none chosen, one above the code. */
  get comment(): Comment | undefined {
    const { chosen } = this;
    const here = (this.student?.comments ?? []).filter(({ lines }) => overlap(lines, chosen));
    return here.find(({ needsLook }) => needsLook) ?? here.at(-1);
  }

  set(changes: Partial<Pick<Page, "editing" | "dialog" | "offered" | "pane">>): void {
    const left = "editing" in changes && this.session.drafts.get(this.editing ?? "");
    if (left && left.id !== changes.editing && isBlank(left)) this.session.drafts.delete(left.id);
    Object.assign(this, changes);
    this.redraw();
  }

  choose(lines: Lines | undefined, cursor = lines?.to ?? 0): void {
    const { student } = this;
    this.choice = lines &&
      student && { ...lines, cursor, student: student.id, files: student.files };
    this.redraw();
  }

  act(action: Action, draft?: Draft): void {
    this.session.outbox.add(action, draft);
  }

  say(toast: string): void {
    clearTimeout(this.toastTimer);
    this.toastTimer = window.setTimeout(() => {
      this.toast = undefined;
      this.redraw();
    }, TOAST_MS);
    this.toast = toast;
    this.redraw();
  }

  /** Says what was stored, and for whom if that is another student. An undo opens that student. */
  private announce({ summary, students }: ActionResult, { kind }: Action): void {
    const other = this.session.view?.rows.find(
      ({ id }) => id === students[0] && id !== this.row?.id,
    );
    if (!other || students.length > 1) return this.say(summary);
    if (kind === "undo" && !this.editing && !this.dialog) go({ student: other.key });
    this.say(`${summary} (${this.roll.nameOf(other.id)})`);
  }
}

function rememberLast<Args extends unknown[], Result>(
  compute: (...args: Args) => Result,
): (...args: Args) => Result {
  let last: { args: Args; result: Result } | undefined;
  return (...args) => {
    if (!last || args.some((arg, at) => arg !== last!.args[at])) {
      last = { args, result: compute(...args) };
    }
    return last.result;
  };
}
