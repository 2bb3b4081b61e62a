import { findPart } from "../../assignment/parts.js";
import { UserError } from "../../errors.js";
import { formatPoints } from "../../text/points.js";
import type { BookEntry } from "../types.js";
import { newDecision, standing, subjectOf } from "./history.js";
import type { Decision, Ruling, Signature } from "./types.js";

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
): Decision[] {
  const { points: value, daysLate } = request;
  const part = request.part === undefined ? undefined : requirePart(entry, request.part);
  if (request.clear) {
    if (value !== undefined) throw new UserError("Give points or --clear, not both.");
    const isMeant = (one: Decision): boolean =>
      one.kind === "part"
        ? !part || one.part === part.part
        : !part && (one.kind === "mark" || one.kind === "daysLate");
    return takeBack(entry, isMeant, request.reason, signature);
  }
  if (value === undefined && (part || daysLate === undefined)) {
    throw new UserError("Give the points, --days-late or --clear.");
  }
  const why = requireReason(request.reason);
  const rulings: Ruling[] = daysLate === undefined ? [] : [{ kind: "daysLate", value: daysLate }];
  if (value !== undefined) {
    const most = part ? part.maxPoints : entry.mark.outOf + entry.mark.bonus;
    if (value > most) {
      throw new UserError(
        `${value} is more than ${part?.part ?? "the assignment"} is worth: ${formatPoints(most)}.`,
      );
    }
    rulings.push(part ? { kind: "part", part: part.part, value } : { kind: "mark", value });
  }
  return rulings.map((ruling) => inPlaceOfAll(entry, ruling, why, signature));
}

export function decideExcuse(
  entry: BookEntry,
  { reason, clear }: Pick<OverrideRequest, "reason" | "clear">,
  signature: Signature,
): Decision[] {
  if (clear) return takeBack(entry, ({ kind }) => kind === "excuse", reason, signature);
  return [inPlaceOfAll(entry, { kind: "excuse", value: true }, requireReason(reason), signature)];
}

function inPlaceOfAll(
  { student, history }: BookEntry,
  ruling: Ruling,
  why: string | undefined,
  signature: Signature,
): Decision {
  return newDecision(student, ruling, standing(history, ruling), { ...signature, why });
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
  return [...distinct.values()].map((ruling) => inPlaceOfAll(entry, ruling, why, signature));
}

function requireReason(reason: string | undefined): string {
  if (reason?.trim()) return reason.trim();
  throw new UserError(
    'Say why with --reason "…". It is kept for staff, and students do not see it.',
  );
}

function requirePart({ mark: { parts } }: BookEntry, typed: string): (typeof parts)[number] {
  const names = parts.map(({ part }) => part);
  const name = findPart(names, typed);
  if (name !== undefined) return parts[names.indexOf(name)]!;
  throw new UserError(`There is no part "${typed}". The parts are: ${names.join(", ")}.`);
}
