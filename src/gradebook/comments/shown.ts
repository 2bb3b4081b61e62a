import { formatPoints } from "../../base/text/points.js";
import type { BookEntry } from "../book-types.js";
import type { Lines, ShownComment } from "./types.js";

export function describeLines({ file, from, to }: Lines): string {
  return `${file}, ${from === to ? `line ${from}` : `lines ${from} to ${to}`}`;
}

/** A student's comments for their feedback: those on the whole work, and then by file and line. */
export function shownComments({ marking, mark }: BookEntry): ShownComment[] {
  const shown = marking.comments.map((comment): ShownComment => {
    const { text, note, lines, earlier, counts, needsLook, deduction } = comment;
    const item = mark.rubric.find(({ id }) => id === comment.item);
    // Points are named only where they are what made the mark.
    const isInMark = counts && !needsLook && item && item.points !== null && !mark.overridden;
    const cost = isInMark ? `${item.title} -${formatPoints(deduction!)}` : undefined;
    return { text: note ? `${text}\n${note}` : text, lines, earlier, cost };
  });
  // Two markers may each have put one saved comment on the same lines. The first has the cost.
  const seen = new Set<string>();
  const distinct = shown.filter(({ text, lines, earlier, cost }) => {
    const key = JSON.stringify([text, lines && describeLines(lines), earlier]);
    return (cost !== undefined || !seen.has(key)) && seen.add(key);
  });
  return distinct.sort(
    (a, b) =>
      Number(!!a.earlier) - Number(!!b.earlier) ||
      (a.lines?.file ?? "").localeCompare(b.lines?.file ?? "", "en") ||
      (a.lines?.from ?? 0) - (b.lines?.from ?? 0),
  );
}
