import type { BookEntry } from "../book-types.js";
import { PAGE } from "../comments/points.js";
import { newDecision, standing } from "../decisions/history.js";
import type { Decision, Ruling, Signature } from "../decisions/types.js";
import type { MarkedRow } from "./read.js";

/**
 * The decisions that markers' files make. A file corrects what it said before, and stands beside
 * what other files said, unless `replace` is set. An empty cell never takes anything away.
 */
export function decideMarks(
  sheets: readonly { file: string; rows: MarkedRow[] }[],
  replace: boolean,
  signature: Signature,
): Decision[] {
  // Each is judged against the history before any of them, so that their order does not matter.
  return sheets.flatMap(({ file, rows }) =>
    rows.flatMap(({ entry, marks, comment }) => {
      const rulings = marks.map(({ item, points }): Ruling => {
        const { deducted } = entry.marking.items.find((one) => one.item === item)!;
        const overComments = replace && deducted > 0 ? deducted : undefined;
        return { kind: "rubric", item, value: points, file, overComments };
      });
      if (comment) rulings.push({ kind: "comment", value: comment, file });
      return rulings.flatMap((ruling) => decideOne(entry, ruling, file, replace, signature));
    }),
  );
}

function decideOne(
  entry: BookEntry,
  ruling: Ruling,
  file: string,
  replace: boolean,
  signature: Signature,
): Decision[] {
  const { student, history } = entry;
  const earlier = standing(history, ruling);
  if (repeatsPage(entry, ruling, earlier, replace)) return [];
  // Another laptop's sheet may have the same name as this one.
  const own = earlier.filter((one) => "file" in one && one.file === file && !one.mergedFrom);
  const replacesAll = replace || ruling.value === null;
  const replaced = earlier.filter((one) => replacesAll || own.includes(one) || one.value === null);
  // A first mark is for the files that the student had when the sheet was written.
  const files = (!replace && own.length === 0 && student.sheetFiles) || student.files;
  const outOf = entry.mark.rubric.find(
    ({ id }) => "item" in ruling && id === ruling.item,
  )?.maxPoints;
  const isRepeat = (one: Decision): boolean =>
    one.value === ruling.value &&
    (one.outOf ?? outOf) === outOf &&
    (!replace || (one.files === files && basisOf(one) === basisOf(ruling)));
  const changesNothing = replacesAll
    ? replaced.every(isRepeat) && (replaced.length > 0 || ruling.value === null)
    : own.some(isRepeat);
  return changesNothing
    ? []
    : [newDecision(student, ruling, replaced, { ...signature, files, outOf })];
}

/** A sheet comes back with the page's marks that it went out with, which go on following comments. */
function repeatsPage(
  { student, mark }: BookEntry,
  ruling: Ruling,
  earlier: readonly Decision[],
  replace: boolean,
): boolean {
  if (ruling.kind !== "rubric" || ruling.value === null || earlier.length === 0) return false;
  return (
    earlier.every((one) => "file" in one && one.file === PAGE) &&
    (!replace || earlier.some(({ files }) => files === student.files)) &&
    (student.sheetMarks?.[ruling.item] === ruling.value ||
      mark.rubric.some(({ id, points }) => id === ruling.item && points === ruling.value))
  );
}

/** How a rubric mark stands to the student's comments. */
function basisOf(ruling: Ruling): number | true {
  return ruling.kind === "rubric" ? (ruling.lessComments ?? ruling.overComments ?? 0) : 0;
}
