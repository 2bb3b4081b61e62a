import { join } from "node:path";
import type { Sources } from "../intake/types.js";
import { DamagedFileError } from "../storage/stored.js";
import { findAttention } from "./attention.js";
import { attachHistory, decisionsIn } from "./decisions/history.js";
import type { Decision } from "./decisions/types.js";
import { doubtOverAbsence } from "./doubts.js";
import { computeMark } from "./mark.js";
import { commentsOn, doneFor } from "./marking/comments.js";
import { Marking } from "./marking/marking.js";
import { weighComments } from "./marking/points.js";
import { shownComments } from "./marking/shown.js";
import { contentHash, type Records } from "./records.js";
import { combineRecords, pickChecks } from "./results.js";
import type { Rules } from "./rules.js";
import { termAttention } from "./term/allowances.js";
import { courseTerms } from "./terms.js";
import type { Attention, Book, BookEntry, Decisions, StoredClass, StoredStudent } from "./types.js";

export interface BookSources {
  folder: string;
  stored: StoredClass;
  records: Records;
  rules: Rules;
  /** What decisions.json holds. */
  history: Decision[];
  marking?: Marking;
  /** The students as they were last reported, before the course file's groups were applied anew. */
  reported?: readonly StoredStudent[];
}

/** The decisions from commands and from the marking page, in one order however they were merged. */
export function wholeHistory({ history, marking }: BookSources): Decision[] {
  return [...history, ...(marking?.decisions() ?? [])].sort(({ at: a = "" }, { at: b = "" }) =>
    a < b ? -1 : Number(a > b),
  );
}

/** `unchanged` gives entries, by id, that are known to hold still. */
export function assembleBook(
  sources: BookSources,
  unchanged?: ReadonlyMap<string, BookEntry>,
): Book {
  const { folder, stored, records, rules, marking = new Marking(stored.students) } = sources;
  const { outline } = stored;
  const { histories, unattached } = attachHistory(wholeHistory(sources), stored.students);
  const isExcused = (student: StoredStudent): boolean =>
    !!decisionsIn(histories.get(student)!).excused;
  const ofAbsence = doubtOverAbsence(stored, isExcused);

  const entries = stored.students.map((student): BookEntry => {
    if (unchanged?.has(student.id)) return unchanged.get(student.id)!;
    // After `--only` on changed files, the other parts' records speak of code that is gone.
    const current = student.records
      .map((key) => records.get(key))
      .filter(({ basis }) => basis.files === student.files);
    if (current.length === 0) throw new DamagedFileError(join(folder, "class.json"));
    const older = pickChecks(outline.checks, current).filter(
      ({ record: { basis } }) => basis.grader !== stored.grader || basis.seed !== stored.seed,
    );
    const result = combineRecords(student, outline.checks, current);
    const history = histories.get(student)!;
    const readFiles = (): Sources["files"] => records.sourcesOf(student.records[0]!)?.files ?? {};
    const comments = commentsOn(student, marking, readFiles);
    const { items, opinions } = weighComments(rules.rubric, history, comments, marking.saved);
    const decisions = { ...decisionsIn(history), rubric: opinions };
    const doubt = student.doubt ?? (student.absent ? ofAbsence : undefined);
    if (doubt && student.absent) result.notes = ["No work has been matched to this student yet."];
    return {
      ...{ student, result, history, decisions, doubt },
      marking: { comments, items, done: doneFor(student, marking) },
      olderParts: [...new Set(older.map(({ check }) => check.part))],
      onTime: markOnTime(student, decisions, sources),
      mark: computeMark(outline, result, decisions, rules, doubt !== undefined),
    };
  });
  let attention: Attention[] | undefined;
  return {
    folder,
    stored,
    course: courseTerms(rules),
    term: rules.term,
    rubric: rules.rubric,
    isLateAt: rules.late && rules.isLateAt,
    entries,
    // Found on first use, since a command that changes the book never reads that of the old one.
    get attention() {
      return (attention ??= [
        ...termAttention(folder, rules.term, entries),
        outOfDate(stored, entries),
        ...findAttention(stored, entries, rules, unattached, marking),
      ].filter(({ items }) => items.length > 0));
    },
  };
}

function markOnTime(
  student: StoredStudent,
  decisions: Decisions,
  { stored: { outline }, records, rules }: BookSources,
): BookEntry["onTime"] {
  const submittedAt = student.attemptTimes?.[rules.onTimeAttempts.get(student.id) ?? -1];
  if (!submittedAt) return undefined;
  const { onTimeAttempt } = student;
  const record = onTimeAttempt?.submittedAt === submittedAt && records.find(onTimeAttempt.record);
  if (!record) return { submittedAt, mark: null };
  const result = combineRecords(student, outline.checks, [record]);
  const notLate = { ...decisions, daysLate: { value: 0, reason: "" } };
  const { soFar } = computeMark(outline, result, notLate, rules);
  return { submittedAt, mark: result.status === "unreadable" ? 0 : soFar };
}

function outOfDate({ written }: StoredClass, entries: readonly BookEntry[]): Attention {
  const now = written && marksHash(entries);
  const stale = [
    [written?.feedback, "The feedback: run gradebox report again."],
    [written?.gradebook, "The filled-in gradebook: run gradebox report --gradebook again."],
  ].filter(([then]) => then !== undefined && then !== now);
  const items = stale.map(([, text]) => ({ text: text! }));
  return { topic: "feedback", title: "Now out of date, so not to be uploaded", items };
}

/** Changes whenever anybody's feedback would. */
export function marksHash(entries: readonly BookEntry[]): string {
  return contentHash(
    entries.map((entry) =>
      contentHash([entry.student.id, entry.student.records, entry.mark, ...shownComments(entry)]),
    ),
  );
}

/** The checks' score, or null where that would be the sum of only some of them, or in doubt. */
export function wholeScore({ stored }: Book, { result, doubt }: BookEntry): number | null {
  return !doubt && result.checks.length === stored.outline.checks.length ? result.score : null;
}
