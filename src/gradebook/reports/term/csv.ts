import { formatCsv } from "../../../base/sheets/csv.js";
import { formatPoints } from "../../../base/text/points.js";
import type { TermResults } from "../../term/types.js";

/** One row for each student. A mark that is not known is left empty, never written as 0. */
export function renderTermCsv({ assignments, students }: TermResults): string {
  const cell = (points: number | null, maximum?: number): number | null =>
    points === null ? null : Number(formatPoints(points, maximum));
  const names = assignments.map(({ name }) => name);
  const header = [
    ...["id", "name", ...names, "total", "outOf", "lateDays", "lateDaysLeft"],
    ...names.flatMap((name) => [`${name} status`, `${name} lateDaysUsed`, `${name} latePenalty`]),
  ];
  const rows = students.map(({ id, name, total, outOf, lateDays, lateDaysLeft, marks }) => {
    const own = names.map((assignment) => marks[assignment]!);
    return [
      ...[id, name, ...own.map((mark) => cell(mark.final, mark.outOf))],
      ...[cell(total, outOf), cell(outOf), lateDays, lateDaysLeft],
      ...own.flatMap(({ status, soFar, lateDaysUsed, latePenalty }) => [
        ...[status, lateDaysUsed],
        cell(soFar === null ? null : latePenalty),
      ]),
    ];
  });
  return formatCsv([header, ...rows]);
}
