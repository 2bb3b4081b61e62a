import type { CheckResult } from "../../base/results.js";
import { formatPoints } from "../../base/text/points.js";
import { wholeScore } from "../book.js";
import type { Book, BookEntry } from "../book-types.js";
import { PAGE } from "../comments/points.js";
import type { Records } from "../folder/records.js";
import type { MarkChange, StoredStudent } from "../folder/stored-class.js";
import { wordDoubt } from "../marks/doubt-kinds.js";
import { describeLateness } from "../wording.js";

const CHECKS_NAMED = 3;

/** The class as it was last reported: who each student was then, by id, and who has left. */
export interface Before {
  earlier: ReadonlyMap<string, StoredStudent>;
  left: readonly StoredStudent[];
}

/** Whose score or mark differs from what was last reported, and why. */
export function findChanges({ earlier, left }: Before, book: Book, records: Records): MarkChange[] {
  const changes = book.entries.flatMap((entry) => {
    const { id, name } = entry.student;
    const old = earlier.get(id);
    const place = entry.student.absent ? "on the roster" : "in this download";
    const arrival = `New ${entry.student.sharedFrom ? "in a group" : place}.`;
    const why = old ? explain(old, entry, book, records) : arrival;
    return why ? [{ id, name, from: old?.reported?.mark ?? null, to: entry.mark.soFar, why }] : [];
  });
  for (const { id, name, reported, absent } of left) {
    const place = absent ? "on the roster" : "in the download";
    const why = `No longer ${place}. Overrides and rubric marks are kept.`;
    changes.push({ id, name, from: reported?.mark ?? null, to: null, why });
  }
  return changes;
}

function explain(old: StoredStudent, entry: BookEntry, book: Book, records: Records): string {
  const { student, latest, result, mark, unknownWork, doubts } = entry;
  const score = wholeScore(book, entry);
  const oldScore = old.reported?.score ?? null;
  const oldMark = old.reported?.mark ?? null;
  // Unreadable work had no mark before either, whatever score was reported for it.
  const isSameScore = oldScore === score || (result.status === "unreadable" && oldMark === null);
  if (isSameScore && oldMark === mark.soFar) return "";

  const oldRecords = old.records.flatMap((key) => records.find(key) ?? []);
  const now = records.get(latest.records[0]!).basis;
  const differs = (field: "grader" | "seed"): boolean =>
    oldRecords.some(({ basis }) => basis[field] !== now[field]);
  const wasGraded = old.records[0] !== latest.records[0];
  const causes = [
    old.sharedFrom !== student.sharedFrom && "Their group's work changed.",
    old.files !== latest.files && "The files changed.",
    wasGraded && differs("grader") && "The grader changed.",
    wasGraded && differs("seed") && "The seed changed.",
    old.submittedAt !== latest.submittedAt && "The time handed in changed.",
    old.dueInSystem !== student.dueInSystem && "Their deadline in Moodle changed.",
    student !== latest && oldScore !== score && "An earlier attempt now counts.",
    !unknownWork &&
      student.absent &&
      oldScore === null &&
      "It is now clear that nothing was handed in.",
    ...(mark.soFar === null ? doubts.slice(0, 1).map((doubt) => wordDoubt(doubt).reason) : []),
  ].filter(Boolean);
  // The marking page may have stored a change, and been stopped before it wrote the reports.
  const wasMarkedOnPage = entry.history.some((one) => "file" in one && one.file === PAGE);
  const otherCause =
    oldScore === score
      ? oldMark === null
        ? "What held the mark back is settled."
        : `The ${wasMarkedOnPage ? "marking, the " : ""}course rules or the standings changed.`
      : "Checks without a result have now run.";
  const shown = (points: number | null): string =>
    points === null ? "none" : formatPoints(points, result.maxScore);
  const oldChecks = oldRecords.toReversed().flatMap(({ graded }) => graded.checks);
  const isMarkItself = oldScore === oldMark && score === mark.soFar;

  return [
    ...(causes.length > 0 ? causes : [otherCause]),
    oldScore !== score &&
      !isMarkItself &&
      `The checks' score went from ${shown(oldScore)} to ${shown(score)}.`,
    result.status !== "grader-error" && student === latest && movedChecks(oldChecks, result.checks),
    mark.overridden && mark.final !== null
      ? `The override of ${formatPoints(mark.final)} stands.`
      : mark.latePenalty > 0 &&
        `Lateness then cost ${formatPoints(mark.latePenalty)} (${describeLateness(mark)}).`,
  ]
    .filter(Boolean)
    .join(" ");
}

function movedChecks(before: CheckResult[], after: CheckResult[]): string {
  const had = new Map(before.map(({ id, points }) => [id, points]));
  const moved = after.filter(({ id, points }) => had.has(id) && had.get(id) !== points);
  const named = moved.slice(0, CHECKS_NAMED).map(({ id, part, title, points }) => {
    const gain = points - had.get(id)!;
    return `${gain > 0 ? "+" : "-"}${formatPoints(Math.abs(gain))} ${part}: ${title}`;
  });
  if (moved.length > named.length) named.push(`and ${moved.length - named.length} more`);
  return named.length > 0 ? `${named.join("; ")}.` : "";
}
