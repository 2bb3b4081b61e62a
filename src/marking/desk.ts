import { randomBytes } from "node:crypto";
import { realpathSync, statSync } from "node:fs";
import { hostname } from "node:os";
import { join, resolve } from "node:path";
import { UserError } from "../base/errors.js";
import { hashOf } from "../base/hash.js";
import type { Sources } from "../base/sources.js";
import { FolderInUseError, withFolderLock } from "../base/storage/lock.js";
import { assembleBook } from "../gradebook/book.js";
import type { Book, BookEntry } from "../gradebook/book-types.js";
import type { Offers, Progress, SavedComment, CommentTarget } from "../gradebook/comments/types.js";
import { editId, savedChangedBy } from "../gradebook/decisions/steps.js";
import { findClass, requireClass } from "../gradebook/folder/class-file.js";
import { publish, readGradedFolder, sign, type GradedFolder } from "../gradebook/folder/open.js";
import type { StoredStudent } from "../gradebook/folder/stored-class.js";
import type { Action } from "./actions/actions.js";
import { entryFor } from "./actions/step-context.js";
import { stepFor } from "./actions/take-step.js";
import { ClassCode } from "./alike/class-code.js";
import { findOffers, readClass, type OfferSearch } from "./alike/offers.js";
import { holdersOf, progressOf, sharesOf } from "./progress.js";

export interface ActionResult {
  /** False where there was nothing to do, such as nothing to undo. */
  changed: boolean;
  summary: string;
  /** The ids of the students that the step names, or that the undone step named. */
  students: string[];
  /** The id of the saved comment, or else the first comment, that it made. */
  created?: string;
}

/**
 * One marker's hold on a graded folder. It takes no lock, so other markers and commands carry on.
 * On a site, all staff share one desk, and each action names its marker.
 * What it shows is as of the last `refresh` or `perform`.
 */
export class MarkingDesk {
  book!: Book;
  /** Grows whenever the book changes, by anybody's doing. */
  revision = 0;
  private sources!: GradedFolder;
  private entries = new Map<string, BookEntry>();
  private code!: ClassCode;
  private stamp = "";
  private reloading: Promise<void> | undefined;
  private lastTime = 0;
  private publishedRevision = 0;
  /** Tells apart two copies of a folder that are marked under one name. */
  private readonly copy: string;

  private constructor(
    readonly folder: string,
    readonly marker: string,
    private course: string | undefined,
  ) {
    this.copy = hashOf([hostname(), realpathSync(folder), statSync(folder).ino]).slice(0, 12);
  }

  static async open(folder: string, as: string | undefined): Promise<MarkingDesk> {
    requireClass(folder);
    const desk = new MarkingDesk(folder, sign(as).by, findClass(folder)!.course?.path);
    await desk.refresh();
    return desk;
  }

  /** Takes in what other markers and commands have done. It costs little when they did nothing. */
  async refresh(): Promise<void> {
    for (let stamp = this.stampNow(); stamp !== this.stamp; stamp = this.stampNow()) {
      try {
        // Of two reloads at once, the slower would drop a step that was stored between their ends.
        await (this.reloading ??= this.reload(stamp).finally(() => (this.reloading = undefined)));
      } catch (error) {
        // A regrade that ends meanwhile deletes the results that the old class named.
        if (this.stampNow() === stamp) throw error;
      }
    }
    this.takeIn();
  }

  /**
   * Stores an action, and resolves once it is on the disk. It throws a UserError, and stores
   * nothing, if the action is refused. One that is sent again with the same `id` is done once.
   */
  async perform(
    action: Action,
    id = randomBytes(12).toString("base64url"),
    marker = this.marker,
  ): Promise<ActionResult> {
    if (!/^[\w-]{8,64}$/.test(id)) throw new UserError("A step's id is 8 to 64 letters or digits.");
    await this.refresh();
    const { marking, records } = this.sources;
    let step = marking.steps.get(id);
    if (!step) {
      // Undo goes by time, so a marker's steps stay in order even if the clock is put back.
      const last = Date.parse(marking.lastStepOf(marker)?.at ?? "") || 0;
      this.lastTime = Math.max(Date.now(), this.lastTime + 1, last + 1);
      const signature = { by: marker, at: new Date(this.lastTime).toISOString() };
      const { book, entries, copy } = this;
      step = stepFor(action, { id, signature, copy, book, entries, marking, records });
      if (!step) return { changed: false, summary: "There was nothing to change", students: [] };
      this.sources.ledger.append([step]);
      this.takeIn();
    }
    const [first] = step.edits;
    const isNew = (first?.kind === "saved" || first?.kind === "comment") && first.of === undefined;
    const created = isNew ? editId(id, 0) : undefined;
    return { changed: true, summary: step.summary, students: marking.studentsIn(step), created };
  }

  entry(student: string): BookEntry {
    return entryFor({ student }, { entries: this.entries });
  }

  sourcesOf(student: string): Sources | undefined {
    return this.sources.records.sourcesOf(this.entry(student).student.records[0]!);
  }

  /** Oldest first, with the ids of those who have each. Retired ones are among them. */
  savedComments(): (SavedComment & { students: string[] })[] {
    const holders = holdersOf(this.book);
    return [...this.sources.marking.saved.values()]
      .map((saved) => ({ ...saved, students: holders.get(saved.id) ?? [] }))
      .filter(({ versions, students }) => versions.length + students.length > 0);
  }

  progress(): Progress {
    return progressOf(this.book, this.sources.marking);
  }

  /** Each student's marker, by id, once the class has been dealt out. */
  shares(): Map<string, string> {
    return sharesOf(this.book, this.sources.marking);
  }

  /** The summary of the step that undo would take back. */
  nextUndo(marker = this.marker): string | undefined {
    return this.sources.marking.lastStepOf(marker)?.summary;
  }

  /** Others to whom a comment at this place may apply. `findingsOf` adds ungraded findings. */
  async offers(target: CommentTarget, findingsOf?: OfferSearch["findingsOf"]): Promise<Offers[]> {
    await this.refresh();
    const entry = entryFor(target, { entries: this.entries });
    const { book, code } = this;
    return findOffers({ book, code, entry, lines: target.lines, findingsOf });
  }

  /** Parses the class in the background, so that the first offers come as quickly as later ones. */
  prepareOffers(): Promise<void> {
    return readClass(this.book.entries, this.code, [...this.book.stored.outline.files, ""]);
  }

  /** Brings grades.csv and the class page into line. False while another command has the folder. */
  async publish(): Promise<boolean> {
    await this.refresh();
    if (this.publishedRevision === this.revision) return true;
    try {
      await withFolderLock(
        this.folder,
        async () => {
          await this.refresh();
          publish(this.book, this.sources);
          this.stamp = this.stampNow();
          this.publishedRevision = this.revision;
        },
        { brief: true },
      );
      return true;
    } catch (error) {
      if (error instanceof FolderInUseError) return false;
      throw error;
    }
  }

  private async reload(stamp: string): Promise<void> {
    // A result is written again under its old key only after a fault of the grader's.
    const isSound = this.book?.entries.every(({ result }) => result.status !== "grader-error");
    const held = {
      records: isSound ? this.sources.records : undefined,
      ledger: this.sources?.ledger,
    };
    const sources = await readGradedFolder(this.folder, {}, held);
    const { stored } = sources;
    this.course = stored.course?.path;
    this.show(assembleBook(sources));
    if (
      !this.code ||
      stored.grader !== this.sources.stored.grader ||
      !this.sources.stored.starter
    ) {
      const sourcesOf = ({ records }: StoredStudent): Sources | undefined =>
        this.sources.records.sourcesOf(records[0]!);
      this.code = new ClassCode(stored.starter ?? {}, sourcesOf);
    }
    this.sources = sources;
    this.stamp = stamp;
  }

  private takeIn(): void {
    const { marking, ledger, stored, lostLogs = [] } = this.sources;
    const fresh = ledger.readNew().filter((step) => marking.add(step));
    if (fresh.length === 0) return;
    this.sources.lostLogs = ledger.lostSince(stored);
    const effects = fresh.map((step) => marking.steps.get(step.undoes ?? "") ?? step);
    const saved = new Set(effects.flatMap(savedChangedBy));
    const named = new Set(fresh.flatMap((step) => marking.studentsIn(step)));
    // Excusing unmatched work may show that an absent student handed in nothing.
    const hasExcuse = effects.some((step) => step.decisions.some(({ kind }) => kind === "excuse"));
    const isReached = ({ student, marking: { comments } }: BookEntry): boolean =>
      named.has(student.id) ||
      lostLogs.length > 0 ||
      (hasExcuse && student.absent === true) ||
      (saved.size > 0 && comments.some((comment) => saved.has(comment.saved ?? "")));
    const unchanged = new Map([...this.entries].filter(([, entry]) => !isReached(entry)));
    this.show(assembleBook(this.sources, unchanged));
  }

  private show(book: Book): void {
    this.book = book;
    this.entries = new Map(book.entries.map((entry) => [entry.student.id, entry]));
    this.revision++;
  }

  /** Changes when another command, or an edit to the course file, may have changed the book. */
  private stampNow(): string {
    const { course } = this;
    const paths = [join(this.folder, "class.json")];
    if (course !== undefined) paths.push(resolve(this.folder, course));
    return paths
      .map((path) => statSync(path, { throwIfNoEntry: false }))
      .map((found) => `${found?.ino} ${found?.size} ${found?.mtimeMs}`)
      .join();
  }
}
