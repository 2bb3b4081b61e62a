import { hasWork } from "../../../base/has-work.js";
import { naturalOrder } from "../../../ui/search.js";
import { wholeScore } from "../../book.js";
import type { Book, BookEntry } from "../../book-types.js";
import { describeLateness, remarksOn } from "../../wording.js";
import type { StudentRow } from "./types.js";

export function inNaturalOrder(entries: readonly BookEntry[]): BookEntry[] {
  return entries.toSorted((a, b) => naturalOrder(a.student.id, b.student.id));
}

export function studentRow(book: Book, entry: BookEntry): StudentRow {
  const { student, result, mark } = entry;
  const failing = new Set(
    result.checks
      .filter(({ status }) => hasWork(result) && (status === "failed" || status === "skipped"))
      .map(({ part }) => part),
  );
  const indexesOf = (has: (part: (typeof mark.parts)[number]) => boolean): number[] =>
    mark.parts.flatMap((part, index) => (has(part) ? index : []));
  const isExtended = book.course.deadline?.extensions.has(student.id) ?? false;
  return {
    id: student.id,
    name: student.name,
    aliases: student.ids.map(({ value }) => value).filter((value) => value !== student.id),
    parts: mark.parts.map(({ points }) => points),
    setParts: indexesOf(({ overridden }) => overridden),
    failingParts: indexesOf(({ part }) => failing.has(part)),
    score: wholeScore(book, entry),
    mark: mark.soFar,
    awaitsRubric: mark.status === "unmarked",
    remarks: [...remarksOn(entry), ...(isExtended ? ["extension"] : [])],
    statuses: statusesOf(entry),
    lateness: [
      ...[...latenessOf(book, entry), ...(isExtended ? ["extension"] : [])].map(
        (label): [string, number] => [label, 0],
      ),
      ...howLate(entry),
    ],
  };
}

function statusesOf({ result, mark, unknownWork, student }: BookEntry): string[] {
  return [
    unknownWork ? "work unknown" : result.status.replace("-", " "),
    mark.status === "unmarked" && "rubric unmarked",
    mark.status === "incomplete" && "no mark yet",
    mark.status === "excused" && "excused",
    (mark.overridden || mark.parts.some(({ overridden }) => overridden)) && "overridden",
    student.draft && "draft",
    student.unmatched && "not on the roster",
  ].filter((status) => typeof status === "string");
}

function howLate({ mark }: BookEntry): StudentRow["lateness"] {
  if (!mark.late || mark.status === "excused") return [];
  return [[describeLateness(mark), mark.late.count * (mark.late.unit === "day" ? 24 : 1)]];
}

function latenessOf({ course }: Book, { mark, student, decisions, doubts }: BookEntry): string[] {
  if (mark.status === "excused") return [];
  // The filter finds exactly those whose row has this remark.
  if (doubts.some(({ kind }) => kind === "time"))
    return [...(mark.late || student.markedLate ? ["late"] : []), "time unknown"];
  if (mark.late) return ["late"];
  if (decisions.daysLate || (course.deadline && student.submittedAt)) return ["on time"];
  if (student.markedLate) return ["late"];
  return course.deadline && !student.absent ? ["no time given"] : [];
}
