import { plural } from "../base/text/plural.js";
import { formatPoints } from "../base/text/points.js";
import { timeAsWritten } from "../base/text/time.js";
import type { BookEntry } from "./book-types.js";
import type { Decision, Ruling } from "./decisions/types.js";
import type { MarkChange } from "./folder/stored-class.js";
import { describeDoubt, DOUBT_KINDS } from "./marks/doubt-kinds.js";
import type { Mark } from "./types.js";

const STATUS_NOTES = {
  graded: "",
  missing: "nothing to grade",
  unreadable: "unreadable",
  "grader-error": "grader error",
};

/** "7.5 / 10". */
export function fraction(points: number, maximum: number): string {
  return `${formatPoints(points, maximum)} / ${formatPoints(maximum)}`;
}

/** A figure for a CSV file. One that is not known is left empty, never written as 0. */
export function pointsCell(points: number | null, maximum?: number): number | null {
  return points === null ? null : Number(formatPoints(points, maximum));
}

export function describeLateness({ late, lateDays }: Mark): string {
  return latenessPhrases(late, lateDays?.used).join(", ");
}

/** Such as "3 days late" and "2 late days used". There are none for work that is on time. */
export function latenessPhrases(late: Mark["late"], lateDaysUsed = 0): string[] {
  if (!late) return [];
  const spent = lateDaysUsed > 0 ? [`${plural(lateDaysUsed, "late day")} used`] : [];
  return [`${plural(late.count, late.unit)} late`, ...spent];
}

export const EXCUSED = "excused";

/** A few words on whatever sets a student apart, for a table's last column. */
export function remarksOn(entry: BookEntry): string[] {
  const { student, latest, result, mark, unknownWork, doubts } = entry;
  const remarks = [
    unknownWork ? DOUBT_KINDS["unknown-work"].remark : STATUS_NOTES[result.status],
    ...doubts.map(({ kind }) => DOUBT_KINDS[kind].remark),
    student.unmatched && "not on the roster",
    student.sharedFrom !== undefined && `group work from ${student.sharedFrom}`,
    student.draft && "draft",
    student.kept && "earlier download",
    student !== latest && "earlier attempt",
    mark.status === "excused" && EXCUSED,
    mark.status !== "excused" && describeLateness(mark),
    (mark.overridden || mark.parts.some(({ overridden }) => overridden)) && "overridden",
    mark.bonus > 0 && `bonus ${formatPoints(mark.bonus)}`,
  ];
  return [...new Set(remarks)].filter((remark): remark is string => Boolean(remark));
}

/** What staff are told above a student's work. That the rubric is unmarked shows by itself. */
export function staffNotes({ doubts }: BookEntry): string[] {
  return doubts.filter(({ kind }) => kind !== "unmarked").map(describeDoubt);
}

/** Each override and excuse that holds. Reasons are for staff, and never reach a student. */
export function describeDecisions({ decisions }: BookEntry): string[] {
  const { excused, mark, daysLate, parts } = decisions;
  const line = (ruling: Ruling, reason: string): string => `${describeRuling(ruling)}: ${reason}`;
  return [
    excused && line({ kind: "excuse", value: true }, excused.reason),
    mark && line({ kind: "mark", ...mark }, mark.reason),
    daysLate && line({ kind: "daysLate", ...daysLate }, daysLate.reason),
    ...parts.map((part) => line({ kind: "part", ...part }, part.reason)),
  ].filter((one) => one !== undefined);
}

export function describeRuling(ruling: Ruling): string {
  const { value } = ruling;
  switch (ruling.kind) {
    case "excuse":
      return value ? "Excused" : "Excuse taken back";
    case "mark":
      return value === null ? "Override of the mark taken back" : `Mark set to ${value}`;
    case "daysLate":
      return ruling.value === null
        ? "Days late taken back"
        : `Counted as ${plural(ruling.value, "day")} late`;
    case "part":
      return value === null
        ? `Override of ${ruling.part} taken back`
        : `${ruling.part} set to ${value}`;
    case "rubric":
      if (ruling.lessComments) return `${ruling.item} marked by its comments in ${ruling.file}`;
      return `${ruling.item} ${value === null ? "unmarked" : `marked ${value}`} in ${ruling.file}`;
    case "comment":
      return value === null ? "Comment taken back" : `Comment "${value}" in ${ruling.file}`;
  }
}

/** What was decided, by whom, when and why. */
export function describeSigned(decision: Decision, showTime = timeAsWritten): string {
  const { by, at, why } = decision;
  const when = at && ` on ${showTime(at)}`;
  return [describeRuling(decision), by && ` by ${by}`, when, why && ` (${why})`].join("");
}

/** A student's history, each decision with what it replaced. */
export function describeHistory(history: readonly Decision[], showTime = timeAsWritten): string[] {
  return history
    .toSorted((a, b) => (Date.parse(a.at ?? "") || 0) - (Date.parse(b.at ?? "") || 0))
    .map((decision) => {
      const replaced = history.filter(
        (one) => decision.replaces.includes(one.id) && one.value !== null,
      );
      const before = replaced.map(describeRuling).join("; ");
      if (decision.undone) return `${describeSigned(decision, showTime)}. It was undone`;
      return describeSigned(decision, showTime) + (before && `. It replaced: ${before}`);
    });
}

export function describeChange({ from, to, why }: MarkChange): string {
  const shown = (score: number | null): string => (score === null ? "none" : formatPoints(score));
  return from === to ? why : `${shown(from)} → ${shown(to)}. ${why}`;
}
