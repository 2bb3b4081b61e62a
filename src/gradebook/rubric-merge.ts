import type { MarkedRow } from "./rubric-read.js";
import type { Decisions } from "./types.js";

/**
 * Adds markers' files to the decisions. A file corrects what it said before, and stands beside
 * what other files said, unless `replace` is set. An empty cell never takes anything away.
 */
export function mergeMarks(
  decisions: Map<string, Decisions>,
  sheets: readonly { file: string; rows: MarkedRow[] }[],
  replace: boolean,
): void {
  // Files that arrive together never replace each other, so that their order does not matter.
  for (const { file, rows } of sheets) {
    const givesWay = (earlier: { file: string }): boolean => replace || earlier.file === file;
    for (const { id, marks, comment } of rows) {
      const decided = decisions.get(id);
      if (!decided) continue;
      decided.rubric = decided.rubric?.filter((opinion) => {
        const mark = marks.find(({ item }) => item === opinion.item);
        return !mark || (mark.points !== null && !givesWay(opinion));
      });
      if (comment) decided.comments = decided.comments?.filter((earlier) => !givesWay(earlier));
    }
  }
  for (const { file, rows } of sheets) {
    for (const { id, marks, comment } of rows.filter(
      (row) => row.marks.length > 0 || row.comment,
    )) {
      const { rubric = [], comments = [], ...others } = decisions.get(id) ?? {};
      for (const { item, points } of marks)
        if (points !== null) rubric.push({ item, points, file });
      if (comment) comments.push({ text: comment, file });
      decisions.set(id, { ...others, rubric, comments });
    }
  }
}
