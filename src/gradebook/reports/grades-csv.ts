import { formatCsv } from "../../base/sheets/csv.js";
import { formatPoints, sumPoints } from "../../base/text/points.js";
import { wholeScore } from "../book.js";
import type { Book } from "../book-types.js";
import { describeDoubt } from "../marks/doubt-kinds.js";
import { pointsOfPart } from "../marks/mark.js";
import { describeDecisions, describeLateness } from "../wording.js";

/** One row for each student. A figure that is not known is left empty, never written as 0. */
export function renderGradesCsv(book: Book): string {
  const { outline } = book.stored;
  const maxScore = sumPoints(outline.parts.map((part) => pointsOfPart(outline, part)));
  const cell = (points: number | null, maximum?: number): number | null =>
    points === null ? null : Number(formatPoints(points, maximum));
  const header = [
    ...["id", "name", "status", "score", "maxScore", "mark", "outOf", "markStatus"],
    ...outline.parts,
    ...book.rubric.map(({ title }) => title),
    ...["late", "latePenalty", "bonus", "decisions", "doubts"],
  ];
  const rows = book.entries.map((entry) => {
    const { result, mark } = entry;
    return [
      ...[result.id, result.name, result.status],
      ...[cell(wholeScore(book, entry), maxScore), cell(maxScore)],
      ...[cell(mark.final, mark.outOf), cell(mark.outOf), mark.status],
      ...mark.parts.map(({ points, maxPoints }) => cell(points, maxPoints)),
      ...mark.rubric.map(({ points, maxPoints }) => cell(points, maxPoints) ?? "unmarked"),
      ...[
        describeLateness(mark),
        cell(
          (mark.late || mark.status === "incomplete") && mark.soFar === null
            ? null
            : mark.latePenalty,
        ),
        cell(mark.bonus),
      ],
      describeDecisions(entry).join("; "),
      entry.doubts.map(describeDoubt).join(" "),
    ];
  });
  return formatCsv([header, ...rows]);
}
