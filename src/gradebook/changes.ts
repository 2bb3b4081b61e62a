import type { CheckResult } from "../grading/types.js";
import { formatPoints } from "../text/points.js";
import { wholeScore } from "./book.js";
import type { Records } from "./records.js";
import type { Book, BookEntry, Change, StoredClass, StoredStudent } from "./types.js";

const CHECKS_NAMED = 3;

/** Whose score or mark differs from what was last reported, and why. */
export function findChanges(before: StoredClass, book: Book, records: Records): Change[] {
  const earlier = new Map(before.students.map((student) => [student.id, student]));
  const changes: Change[] = [];
  for (const entry of book.entries) {
    const { id, name } = entry.student;
    const old = earlier.get(id);
    earlier.delete(id);
    const from = old?.reported?.score ?? old?.earlierScore ?? null;
    const to = wholeScore(book, entry);
    const why = old ? explain(old, entry, from !== to, records) : "New in this download.";
    if (why) changes.push({ id, name, from, to, why });
  }
  for (const { id, name, reported } of earlier.values()) {
    const why = "No longer in the download. Overrides and rubric marks are kept.";
    changes.push({ id, name, from: reported?.score ?? null, to: null, why });
  }
  return changes;
}

function explain(
  old: StoredStudent,
  { student, result, mark }: BookEntry,
  scoreChanged: boolean,
  records: Records,
): string {
  const oldMark = old.reported?.mark ?? null;
  if (!scoreChanged && oldMark === mark.soFar) return "";

  const oldRecords = old.records.flatMap((key) => records.find(key) ?? []);
  const now = records.get(student.records[0]!).basis;
  const differs = (field: "grader" | "seed"): boolean =>
    oldRecords.some(({ basis }) => basis[field] !== now[field]);
  const wasGraded = old.records[0] !== student.records[0];
  const causes = [
    old.files !== student.files && "The files changed.",
    wasGraded && differs("grader") && "The grader changed.",
    wasGraded && differs("seed") && "The seed changed.",
    old.submittedAt !== student.submittedAt && "The time handed in changed.",
  ].filter(Boolean);
  const otherCause = scoreChanged
    ? "Checks without a result have now run."
    : "The course rules or the standings changed.";
  const shown = (points: number | null): string =>
    points === null ? "none" : formatPoints(points, mark.outOf);
  const oldChecks = oldRecords.toReversed().flatMap(({ graded }) => graded.checks);

  return [
    ...(causes.length > 0 ? causes : [otherCause]),
    result.status === "grader-error" ? "The grader failed." : movedChecks(oldChecks, result.checks),
    mark.overridden && `The override of ${shown(mark.final)} stands.`,
    !scoreChanged && `The mark went from ${shown(oldMark)} to ${shown(mark.soFar)}.`,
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
