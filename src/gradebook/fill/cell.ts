import type { RosterRow } from "../../intake/roster/roster.js";
import { formatPoints } from "../../text/points.js";
import type { BookEntry } from "../types.js";
import { readFigure, type Target } from "./systems.js";

/** What the instructor is told about some rows, in the order in which it is told. */
export const REMARKS = {
  replaced: "Replaced in the gradebook",
  exempt: "Left as they were, because the gradebook excuses them or does not assign them this",
  held: "Nothing to grade, but left as they were because the gradebook has a value",
  shown: "Nothing to grade, but left as they were because the gradebook shows a submission",
  doubt: "Left as they were, because it is not known what they handed in",
  incomplete: "Left as they were, because there is no full score",
  unmarked: "Left as they were until the rubric is marked, or --allow-unmarked is given",
  excused: "Excused, which this gradebook's file cannot say. Excuse them in the course system",
  capped: "Lowered to the maximum, because Moodle skips a grade above it",
  draft: "Filled in for a draft that was never submitted",
  nobody: "Gradebook rows that match nobody, left as they were",
  unclear: "Gradebook rows that could not be told apart, left as they were",
  noRow: "Students with no row in the gradebook",
  byName: "Matched by name alone",
  encoding: "About the gradebook",
};
export type Remark = keyof typeof REMARKS;

/** What a cell of the marks' column holds. Blackboard says "Needs Grading" until there is a mark. */
export function contentOf(cell: string): "nothing" | "exempt" | "waiting" | "mark" {
  if (/^[-–—]?$/.test(cell)) return "nothing";
  if (/^(ex|excused|exempt(ed)?|n\/?a)$/i.test(cell)) return "exempt";
  return /^(needs (grading|marking)|in progress|ready to post)/i.test(cell) ? "waiting" : "mark";
}

/** The value for a student's cell, with a full stop as its decimal mark, or why it has none. */
export function cellFor(
  { student, mark, result, doubt }: BookEntry,
  row: RosterRow,
  old: string,
  { system, outOf = mark.outOf }: Target,
  allowUnmarked: boolean,
): { value?: string; remark?: Remark } {
  const content = contentOf(old);
  if (content === "exempt") return mark.status === "excused" ? {} : { remark: "exempt" };
  if (mark.status === "excused") {
    return system === "canvas" ? { value: "EX" } : { remark: "excused" };
  }
  if (mark.soFar === null) return { remark: doubt ? "doubt" : "incomplete" };
  if (mark.status === "unmarked" && !allowUnmarked) return { remark: "unmarked" };

  const points = mark.outOf > 0 ? (mark.soFar / mark.outOf) * outOf : mark.soFar;
  if (system === "moodle" && points > outOf) {
    return { value: formatPoints(outOf), remark: "capped" };
  }
  const value = formatPoints(points, outOf);
  if (result.status === "missing" && !mark.overridden) {
    if (content === "mark" && !isSameFigure(old, value)) return { remark: "held" };
    if (student.absent && (content === "waiting" || row.showsWork)) return { remark: "shown" };
  }
  return { value, remark: row.isDraft ? "draft" : undefined };
}

export function isSameFigure(cell: string, value: string): boolean {
  return cell !== "" && readFigure(cell) === Number(value);
}
