import { formatPoints } from "../../base/text/points.js";
import { wholeScore } from "../../gradebook/book.js";
import type { Book } from "../../gradebook/book-types.js";
import { remarksOn } from "../../gradebook/wording.js";

export interface ClassRows {
  header: string[];
  /** The indexes of the columns that hold figures. */
  numeric: number[];
  rows: { text: string; points?: number | null; short?: boolean }[][];
  footnote: string;
}

/** The class table, for the terminal and the page alike. */
export function classRows(book: Book): ClassRows {
  const { entries, stored } = book;
  const hasNames = entries.some(({ result }) => result.name !== result.id);
  const first = entries[0];
  const figure = (points: number | null, maximum: number): ClassRows["rows"][0][0] =>
    points === null
      ? { text: "-", points }
      : { text: formatPoints(points, maximum), points, short: points < maximum };

  const who = hasNames ? ["Id", "Name"] : ["Student"];
  const figures = [
    ...stored.outline.parts,
    `Checks/${formatPoints(first?.result.maxScore ?? 0)}`,
    `Mark/${formatPoints(first?.mark.outOf ?? 0)}`,
  ];
  const rows = entries.map((entry) => {
    const { result, mark } = entry;
    const total = figure(mark.soFar, mark.outOf);
    return [
      ...[result.id, result.name].slice(0, who.length).map((text) => ({ text })),
      ...mark.parts.map(({ points, maxPoints }) => figure(points, maxPoints)),
      { ...figure(wholeScore(book, entry), result.maxScore), short: false },
      { points: total.points, text: total.text + (mark.status === "unmarked" ? "*" : "") },
      { text: remarksOn(entry).join(", ") },
    ];
  });
  const awaitsRubric = entries.some(({ mark }) => mark.status === "unmarked");
  return {
    header: [...who, ...figures, "Remarks"],
    numeric: figures.map((_, index) => who.length + index),
    rows,
    footnote: awaitsRubric ? "* So far: rubric items are still unmarked." : "",
  };
}
