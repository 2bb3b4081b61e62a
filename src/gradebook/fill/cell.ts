import { formatPoints } from "../../base/text/points.js";
import type { RosterRow } from "../../intake/roster/roster.js";
import { isLater } from "../../intake/roster/times.js";
import type { Book, BookEntry } from "../book-types.js";
import { scaled } from "../marks/scale.js";
import { readFigure, type TargetColumn } from "./systems.js";

/** What the instructor is told about some rows, in the order in which it is told. */
export const REMARKS = {
  replaced: "Replaced in the gradebook",
  exempt: "Left as they were, because the gradebook excuses them or does not assign them this",
  held: "Nothing to grade, but left as they were because the gradebook has a value",
  shown: "Nothing to grade, but left as they were because the gradebook shows a submission",
  withheld: "Left as they were, because they have no final mark",
  newer:
    "Left as they were, because the worksheet shows later work. Download again, and grade with it as --roster",
  untimed:
    "Left as they were, because the worksheet shows that the work was late. Grade with it as --roster",
  deadline:
    "Left as they were, because the worksheet gives them another deadline. Grade with it as --roster",
  unmarked: "Left as they were until the rubric is marked, or --allow-unmarked is given",
  excused: "Excused, which this gradebook's file cannot say. Excuse them in the course system",
  capped: "Lowered to the maximum, because Moodle skips a grade above it",
  locked: "Filled in, but Moodle will skip them, because their grades cannot be changed there",
  draft: "Filled in for a draft that was never submitted",
  nobody: "Gradebook rows that match nobody, left as they were",
  unclear: "Gradebook rows that could not be told apart, left as they were",
  noRow: "Students with no row in the gradebook",
  byName: "Matched by name alone",
  otherName: "Matched by id, although the names differ",
  encoding: "About the gradebook",
};
export type CellRemark = keyof typeof REMARKS;

/** What a cell of the marks' column holds. Blackboard says "Needs Grading" until there is a mark. */
export function contentOf(cell: string): "nothing" | "exempt" | "waiting" | "mark" {
  if (/^[-–—]?$/.test(cell)) return "nothing";
  if (/^(ex|excused|exempt(ed)?|n\/?a)$/i.test(cell)) return "exempt";
  // "Needs Grading(7.00)" has the mark of an earlier attempt.
  const isWaiting = /^(needs (grading|marking)|in progress|ready to post)\D*$/i.test(cell);
  return isWaiting ? "waiting" : "mark";
}

/** The value for a student's cell, with a full stop as its decimal mark, or why it has none. */
export function cellFor(
  entry: BookEntry,
  row: RosterRow,
  old: string,
  { system, outOf = entry.mark.outOf }: TargetColumn,
  { allowUnmarked, deadlines }: { allowUnmarked?: boolean } & Pick<Book, "deadlines">,
): { value?: string; remark?: CellRemark } {
  const { student, mark } = entry;
  const content = contentOf(old);
  if (content === "exempt") return mark.status === "excused" ? {} : { remark: "exempt" };
  if (mark.status === "excused") {
    return system === "canvas" ? { value: "EX" } : { remark: "excused" };
  }
  if (mark.soFar === null) return { remark: "withheld" };
  if (mark.status === "unmarked" && !allowUnmarked) return { remark: "unmarked" };
  const news = mark.overridden ? undefined : newsIn(row, entry, deadlines);
  if (news) return { remark: news };

  const points = scaled(mark.soFar, mark.outOf, { outOf, isCapped: false });
  if (system === "moodle" && points > outOf) {
    return { value: formatPoints(outOf), remark: "capped" };
  }
  const value = formatPoints(points, outOf);
  if (hasNothingToGrade(entry) && !mark.overridden) {
    if (content === "mark" && !isSameFigure(old, value)) return { remark: "held" };
    if (student.absent && (content === "waiting" || row.showsWork)) return { remark: "shown" };
  }
  if (row.isLocked && !isSameFigure(old, value)) return { value, remark: "locked" };
  return { value, remark: row.status?.state === "draft" ? "draft" : undefined };
}

/** What the gradebook's own row shows that the mark was made without. */
function newsIn(
  row: RosterRow,
  entry: BookEntry,
  deadlines: Book["deadlines"],
): CellRemark | undefined {
  const { student, latest, result, mark, decisions } = entry;
  if (decisions.daysLate) return undefined;
  const { submittedAt } = row;
  const isLate = (): boolean =>
    !!deadlines &&
    (!!row.markedLate || deadlines.lateness(student.id, row).some((after) => after(0)));
  if (submittedAt && !student.absent) {
    if (latest.submittedAt === undefined) {
      if (isLate()) return "untimed";
    } else if (!student.sharedFrom && isLater(submittedAt, latest.submittedAt)) return "newer";
  }
  const hasOtherDeadline = row.status !== undefined && row.dueInSystem !== student.dueInSystem;
  const dependsOnIt = result.status === "missing" || mark.late || student !== latest || isLate();
  return hasOtherDeadline && dependsOnIt ? "deadline" : undefined;
}

/** Work in another language scores 0 unread, so it may well have been marked by hand. */
function hasNothingToGrade({ student, result, mark }: BookEntry): boolean {
  const isForeign = student.concerns?.some(({ kind }) => kind === "language") === true;
  return result.status === "missing" || (isForeign && mark.soFar === 0);
}

export function isSameFigure(cell: string, value: string): boolean {
  return cell !== "" && readFigure(cell) === Number(value);
}
