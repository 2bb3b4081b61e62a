import { UserError } from "../errors.js";
import { formatPoints } from "../text/points.js";
import type { BookEntry, Decisions } from "./types.js";

export interface OverrideRequest {
  points?: number;
  /** The part that `points` is for. Without it they are the whole mark. */
  part?: string;
  daysLate?: number;
  reason?: string;
  clear?: boolean;
}

/** The student's decisions with an override made or, on `clear`, taken back. */
export function withOverride(entry: BookEntry, request: OverrideRequest): Decisions {
  const { decisions, student, mark } = entry;
  const { points, daysLate } = request;
  const part = request.part === undefined ? undefined : findPart(entry, request.part);
  const otherParts = decisions.parts?.filter((one) => one.part !== part?.part) ?? [];
  if (request.clear) {
    if (points !== undefined) throw new UserError("Give points or --clear, not both.");
    if (part) return { ...decisions, parts: otherParts };
    return { ...decisions, mark: undefined, daysLate: undefined, parts: undefined };
  }
  if (points === undefined && (part || daysLate === undefined)) {
    throw new UserError("Give the points, --days-late or --clear.");
  }
  const grounds = { reason: requireReason(request.reason), files: student.files };
  const decided = { ...decisions };
  if (daysLate !== undefined) decided.daysLate = { value: daysLate, ...grounds };
  if (points === undefined) return decided;

  const most = part ? part.maxPoints : mark.outOf + mark.bonus;
  if (points > most) {
    throw new UserError(
      `${points} is more than ${part?.part ?? "the assignment"} is worth: ${formatPoints(most)}.`,
    );
  }
  const override = { value: points, ...grounds };
  if (!part) return { ...decided, mark: override };
  return { ...decided, parts: [...otherParts, { part: part.part, ...override }] };
}

export function withExcuse(
  { decisions }: BookEntry,
  { reason, clear }: Pick<OverrideRequest, "reason" | "clear">,
): Decisions {
  return { ...decisions, excused: clear ? undefined : { reason: requireReason(reason) } };
}

function requireReason(reason: string | undefined): string {
  if (reason?.trim()) return reason.trim();
  throw new UserError(
    'Say why with --reason "…". It is kept for staff, and students do not see it.',
  );
}

function findPart({ mark: { parts } }: BookEntry, name: string): (typeof parts)[number] {
  const found =
    parts.find(({ part }) => part === name) ??
    parts.find(({ part }) => part.toLowerCase() === name.trim().toLowerCase());
  if (found) return found;
  const names = parts.map(({ part }) => part).join(", ");
  throw new UserError(`There is no part "${name}". The parts are: ${names}.`);
}
