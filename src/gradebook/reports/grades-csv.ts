import { formatCsv } from "../../base/sheets/csv.js";
import { sumPoints } from "../../base/text/points.js";
import { wholeScore } from "../book.js";
import type { Book } from "../book-types.js";
import { describeDoubt } from "../marks/doubt-kinds.js";
import { pointsOfPart } from "../marks/mark.js";
import { describeDecisions, describeLateness, pointsCell } from "../wording.js";

/** One row for each student. A figure that is not known is left empty, never written as 0. */
export function renderGradesCsv(book: Book): string {
  const { outline } = book.stored;
  const maxScore = sumPoints(outline.parts.map((part) => pointsOfPart(outline, part)));
  const header = [
    ...["id", "name", "status", "score", "maxScore", "mark", "outOf", "markStatus"],
    ...outline.parts,
    ...book.rubric.map(({ title }) => title),
    ...["late", "latePenalty", "bonus", "decisions", "doubts"],
  ];
  const rows = book.entries.map((entry) => {
    const { result, mark } = entry;
    const isPenaltyUnknown = (mark.late || mark.status === "incomplete") && mark.soFar === null;
    return [
      ...[result.id, result.name, result.status],
      ...[pointsCell(wholeScore(book, entry), maxScore), pointsCell(maxScore)],
      ...[pointsCell(mark.final, mark.outOf), pointsCell(mark.outOf), mark.status],
      ...mark.parts.map(({ points, maxPoints }) => pointsCell(points, maxPoints)),
      ...mark.rubric.map(({ points, maxPoints }) => pointsCell(points, maxPoints) ?? "unmarked"),
      describeLateness(mark),
      ...[pointsCell(isPenaltyUnknown ? null : mark.latePenalty), pointsCell(mark.bonus)],
      describeDecisions(entry).join("; "),
      entry.doubts.map(describeDoubt).join(" "),
    ];
  });
  return formatCsv([header, ...rows]);
}
