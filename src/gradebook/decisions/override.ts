import { UserError } from "../../base/errors.js";
import { formatPoints } from "../../base/text/points.js";
import { findPart } from "../../grading/assignment/parts.js";
import type { Book, BookEntry } from "../book-types.js";
import { newDecision, standing, subjectOf } from "./history.js";
import type { Decision, Grounds, Ruling, Signature } from "./types.js";

export interface OverrideRequest {
  points?: number;
  /** The part that `points` is for. Without it they are the whole mark. */
  part?: string;
  daysLate?: number;
  reason?: string;
  clear?: boolean;
}

/** The decisions that make an override or, on `clear`, take it back. */
export function decideOverride(
  entry: BookEntry,
  request: OverrideRequest,
  signature: Signature,
  { deadlines }: Pick<Book, "deadlines">,
): Decision[] {
  const { points: value, daysLate, part: typed } = request;
  const names = entry.mark.parts.map(({ part }) => part);
  if (request.clear) {
    if (value !== undefined) throw new UserError("Give points or --clear, not both.");
    // An override may be of a part that the grader no longer has.
    const overridden = entry.decisions.parts.map(({ part }) => part);
    const part = typed && requirePart([...new Set([...names, ...overridden])], typed);
    const isMeant = (one: Decision): boolean =>
      one.kind === "part"
        ? !part || one.part === part
        : !part && (one.kind === "mark" || one.kind === "daysLate");
    return takeBack(entry, isMeant, request.reason, signature);
  }
  const part =
    typed === undefined ? undefined : entry.mark.parts[names.indexOf(requirePart(names, typed))];
  if (value === undefined && (part || daysLate === undefined)) {
    throw new UserError("Give the points, --days-late or --clear.");
  }
  const why = requireReason(request.reason);
  const decisions: Decision[] = [];
  if (daysLate !== undefined) {
    // Days late are those of the attempt whose time is in doubt, or else of the latest.
    const isInDoubt = entry.doubts.some(({ kind }) => kind === "time");
    const { id, files } = isInDoubt ? entry.student : entry.latest;
    const grounds = { ...signature, why, files, deadline: deadlines?.limitsOf(id) ?? null };
    decisions.push(inPlaceOfAll(entry, { kind: "daysLate", value: daysLate }, grounds));
  }
  if (value !== undefined) {
    const most = part ? part.maxPoints : entry.mark.outOf + entry.mark.bonus;
    if (value > most) {
      throw new UserError(
        `${value} is more than ${part?.part ?? "the assignment"} is worth: ${formatPoints(most)}.`,
      );
    }
    const ruling: Ruling = part
      ? { kind: "part", part: part.part, value }
      : { kind: "mark", value };
    const outOf = part?.maxPoints ?? entry.mark.outOf;
    decisions.push(inPlaceOfAll(entry, ruling, { ...signature, why, outOf }));
  }
  return decisions;
}

export function decideExcuse(
  entry: BookEntry,
  { reason, clear }: Pick<OverrideRequest, "reason" | "clear">,
  signature: Signature,
): Decision[] {
  if (clear) return takeBack(entry, ({ kind }) => kind === "excuse", reason, signature);
  const grounds = { ...signature, why: requireReason(reason) };
  return [inPlaceOfAll(entry, { kind: "excuse", value: true }, grounds)];
}

function inPlaceOfAll({ student, history }: BookEntry, ruling: Ruling, grounds: Grounds): Decision {
  return newDecision(student, ruling, standing(history, ruling), grounds);
}

function takeBack(
  entry: BookEntry,
  isMeant: (decision: Decision) => boolean,
  why: string | undefined,
  signature: Signature,
): Decision[] {
  const rulings = standing(entry.history)
    .filter((one) => one.value !== null && isMeant(one))
    .flatMap((one): Ruling[] => {
      if (one.kind === "part") return [{ kind: "part", part: one.part, value: null }];
      const { kind } = one;
      return kind === "rubric" || kind === "comment" ? [] : [{ kind, value: null }];
    });
  const distinct = new Map(rulings.map((ruling) => [subjectOf(ruling), ruling]));
  return [...distinct.values()].map((ruling) => inPlaceOfAll(entry, ruling, { ...signature, why }));
}

function requireReason(reason: string | undefined): string {
  if (reason?.trim()) return reason.trim();
  throw new UserError(
    'Say why with --reason "…". It is kept for staff, and students do not see it.',
  );
}

function requirePart(names: string[], typed: string): string {
  const name = findPart(names, typed);
  if (name !== undefined) return name;
  throw new UserError(`There is no part "${typed}". The parts are: ${names.join(", ")}.`);
}
