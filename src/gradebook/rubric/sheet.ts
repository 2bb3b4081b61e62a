import { formatCsv } from "../../base/sheets/csv.js";
import type { RubricItem } from "../../grading/assignment/types.js";
import type { Book, BookEntry } from "../book-types.js";

export function itemHeading({ title, points }: RubricItem): string {
  return `${title} (out of ${points})`;
}

/** A sheet for markers to fill in, with the marks given so far. An empty cell is unmarked. */
export function renderRubricSheet(
  rubric: readonly RubricItem[],
  entries: readonly BookEntry[],
): string {
  const rows = entries.map(({ student, mark }) => [
    student.id,
    student.name,
    ...mark.rubric.map(({ points }) => points),
    mark.comment,
  ]);
  return formatCsv([["id", "name", ...rubric.map(itemHeading), "comment"], ...rows]);
}

/** An id for a piece of work. The members of a group have the same one. */
export function workOf({ student }: BookEntry): string {
  return student.group?.toSorted()[0] ?? student.id;
}

/** Deals out the students who have work to mark. A group stays with one marker. */
export function shareOut({ entries }: Book, markers: number): BookEntry[][] {
  const shares = Array.from({ length: markers }, (): BookEntry[] => []);
  const shareOf = new Map<string, BookEntry[]>();
  for (const entry of entries) {
    if (entry.result.status === "missing" || entry.mark.status === "excused") continue;
    const work = workOf(entry);
    const share = shareOf.get(work) ?? shares[shareOf.size % markers]!;
    shareOf.set(work, share);
    share.push(entry);
  }
  return shares;
}
