import { plural } from "../text/plural.js";
import { formatPoints } from "../text/points.js";
import type { BookEntry, Change, Mark } from "./types.js";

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

export function describeLateness({ late }: Mark): string {
  return late ? `${plural(late.count, late.unit)} late` : "";
}

/** A few words on whatever sets a student apart, for a table's last column. */
export function remarksOn({ result, mark }: BookEntry): string[] {
  return [
    STATUS_NOTES[result.status],
    mark.status === "excused" && "excused",
    mark.status === "incomplete" && result.status === "graded" && "partly graded",
    describeLateness(mark),
    (mark.overridden || mark.parts.some(({ overridden }) => overridden)) && "overridden",
    mark.bonus > 0 && `bonus ${formatPoints(mark.bonus)}`,
  ].filter((remark): remark is string => Boolean(remark));
}

/** Each decision with its reason. Reasons are for staff, and never reach a student's feedback. */
export function describeDecisions({ decisions }: BookEntry): string[] {
  const { excused, mark, daysLate, parts = [] } = decisions;
  return [
    excused && `Excused: ${excused.reason}`,
    mark && `Mark set to ${mark.value}: ${mark.reason}`,
    daysLate && `Counted as ${plural(daysLate.value, "day")} late: ${daysLate.reason}`,
    ...parts.map(({ part, value, reason }) => `${part} set to ${value}: ${reason}`),
  ].filter((line) => line !== undefined);
}

export function describeChange({ from, to, why }: Change): string {
  const shown = (score: number | null): string => (score === null ? "none" : formatPoints(score));
  return from === to ? why : `${shown(from)} → ${shown(to)}. ${why}`;
}
