import { findAttention } from "./attention.js";
import { computeMark } from "./mark.js";
import { digest, type Records } from "./records.js";
import { combineRecords, pickChecks } from "./results.js";
import type { Rules } from "./rules.js";
import type { Attention, Book, BookEntry, Decisions, StoredClass } from "./types.js";

export interface BookSources {
  folder: string;
  stored: StoredClass;
  records: Records;
  rules: Rules;
  decisions: Map<string, Decisions>;
}

export function assembleBook({ folder, stored, records, rules, decisions }: BookSources): Book {
  const { outline } = stored;
  const entries = stored.students.map((student): BookEntry => {
    // After `--only` on changed files, the other parts' records speak of code that is gone.
    const current = student.records
      .map((key) => records.get(key))
      .filter(({ basis }) => basis.files === student.files);
    const older = pickChecks(outline.checks, current).filter(
      ({ record: { basis } }) => basis.grader !== stored.grader || basis.seed !== stored.seed,
    );
    const result = combineRecords(student, outline.checks, current);
    const decided = decisions.get(student.id) ?? {};
    return {
      student,
      result,
      olderParts: [...new Set(older.map(({ check }) => check.part))],
      decisions: decided,
      mark: computeMark(outline, result, decided, rules),
    };
  });
  const attention = [outOfDate(stored, entries), ...findAttention(stored, entries, rules)];
  return {
    folder,
    stored,
    rubric: rules.rubric,
    entries,
    attention: attention.filter(({ items }) => items.length > 0),
  };
}

function outOfDate({ written }: StoredClass, entries: readonly BookEntry[]): Attention {
  const now = written && marksDigest(entries);
  const stale = [
    [written?.feedback, "The feedback: run gradebox report again."],
    [written?.gradebook, "The filled-in gradebook: run gradebox report --gradebook again."],
  ].filter(([then]) => then !== undefined && then !== now);
  const items = stale.map(([, text]) => ({ text: text! }));
  return { topic: "feedback", title: "Now out of date, so not to be uploaded", items };
}

/** Changes whenever anybody's feedback would. */
export function marksDigest(entries: readonly BookEntry[]): string {
  return digest(entries.map(({ student, mark }) => digest([student.id, student.records, mark])));
}

/** The checks' score, or null where that would be the sum of only some of them. */
export function wholeScore({ stored }: Book, { result }: BookEntry): number | null {
  return result.checks.length === stored.outline.checks.length ? result.score : null;
}
