import { formatCsv } from "../../../base/sheets/csv.js";
import type { TermResults } from "../../term/types.js";
import { pointsCell } from "../../wording.js";

/** One row for each student. A mark that is not known is left empty, never written as 0. */
export function renderTermCsv({ assignments, students }: TermResults): string {
  const names = assignments.map(({ name }) => name);
  const header = [
    ...["id", "name", ...names, "total", "outOf", "lateDays", "lateDaysLeft"],
    ...names.flatMap((name) => [`${name} status`, `${name} lateDaysUsed`, `${name} latePenalty`]),
  ];
  const rows = students.map(({ id, name, total, outOf, lateDays, lateDaysLeft, marks }) => {
    const own = names.map((assignment) => marks[assignment]!);
    return [
      ...[id, name, ...own.map((mark) => pointsCell(mark.final, mark.outOf))],
      ...[pointsCell(total, outOf), pointsCell(outOf), lateDays, lateDaysLeft],
      ...own.flatMap(({ status, soFar, lateDaysUsed, latePenalty }) => [
        ...[status, lateDaysUsed],
        pointsCell(soFar === null ? null : latePenalty),
      ]),
    ];
  });
  return formatCsv([header, ...rows]);
}
