import { sumPoints } from "../../base/text/points.js";
import type { Allowance, Deduction, LatenessAfter, LatePolicy, Rules } from "../course/rules.js";
import type { Attempt } from "../folder/stored-class.js";
import type { Lateness, Mark, Override } from "../types.js";

export interface Worth {
  earned: number;
  /** The most that the work may yet earn, once whatever is unknown has been marked. */
  atBest: number;
  outOf: number;
}

/** Each lateness that an attempt may have, and why there is more than one. */
export interface Timing {
  readings: LatenessAfter[];
  problem?: { kind: "time" | "moodle-deadline"; detail?: string };
}

export type Charge = Pick<Mark, "late" | "lateDays" | "latePenalty">;

const ON_TIME = lateBy(0);
const ANY_TIME = [ON_TIME, lateBy(100_000)];

/** `expectsTime` says that the rest of the class has times, so that a missing one is suspect. */
export function timingOf(
  id: string,
  attempt: Attempt,
  daysLate: Override | undefined,
  { deadlines }: Rules,
  expectsTime: boolean,
): Timing {
  const own = deadlines?.lateness(id, attempt) ?? [];
  const unsure = (readings: LatenessAfter[], detail: string): Timing => ({
    readings,
    problem: { kind: "time", detail },
  });
  if (daysLate && (daysLate.files ?? attempt.files) === attempt.files) {
    const moves = daysLate.value > 0 ? deadlines?.daysMovedSince(id, daysLate.deadline) : undefined;
    if (!moves?.some(Boolean)) return { readings: [lateBy(daysLate.value)] };
    const readings = [...moves.map((days) => lateBy(daysLate.value - days)), ...own];
    return unsure(readings, "Their deadline may have moved since the days late were set.");
  }

  const isFlagged = attempt.markedLate || attempt.timeProblem !== undefined;
  if (daysLate && (own.length > 0 ? own.some((after) => after(0)) : isFlagged || daysLate.value)) {
    const readings = own.length > 0 ? [...own, lateBy(daysLate.value)] : ANY_TIME;
    return unsure(readings, "The days late were set for other files than these.");
  }
  if (attempt.submittedOn) return unsure(own, "The roster gives the day, but no time.");
  if (own.length > 0) return { readings: own, problem: { kind: "moodle-deadline" } };
  if (!isFlagged && !expectsTime) return { readings: [ON_TIME] };
  const cause = attempt.markedLate ? "It is marked late, with no time." : "It has no time.";
  return unsure(ANY_TIME, attempt.timeProblem ?? cause);
}

/** The smallest charge that the timing allows, and whether every reading would give the same. */
export function chargeLateness(
  { readings }: Timing,
  worth: Worth,
  policy: LatePolicy | undefined,
  allowance: Allowance | undefined,
  isSpending = true,
): { charge: Charge; isSure: boolean } {
  const charges = readings.map((after) => {
    const late = after(0);
    if (!late || !policy) return { charge: { late, latePenalty: 0 }, most: 0, used: 0 };
    const costAfter = (days: number, points: number): number => {
      const rest = days === 0 ? late : after(days);
      return rest ? penaltyFor(rest, policy, points, worth.outOf) : 0;
    };
    // It spends the fewest late days that give the smallest penalty within reach.
    const available = allowance?.available ?? 0;
    const least = isSpending ? costAfter(available, worth.atBest) : Infinity;
    let used = 0;
    while (costAfter(used, worth.atBest) > least) used++;
    const lateDays = allowance && { lateDays: { used, left: available - used } };
    const charge = { late, ...lateDays, latePenalty: costAfter(used, worth.earned) };
    return { charge, most: costAfter(used, worth.atBest), used };
  });
  const count = ({ charge }: (typeof charges)[number]): number => charge.late?.count ?? 0;
  const best = charges.toSorted((a, b) => a.most - b.most || count(a) - count(b))[0]!;
  const isSure = charges.every(({ most, used }) => most === best.most && used === best.used);
  return { charge: best.charge, isSure };
}

function lateBy(days: number): LatenessAfter {
  return (lateDays) => (days > lateDays ? { count: days - lateDays, unit: "day" } : null);
}

function penaltyFor(late: Lateness, policy: LatePolicy, earned: number, outOf: number): number {
  const hours = late.count * (late.unit === "day" ? 24 : 1);
  if (hours > 24 * (policy.zeroAfterDays ?? Infinity)) return earned;
  const inPoints = ({ amount, unit }: Deduction): number =>
    unit === "points" ? amount : (amount * (policy.of === "earned" ? earned : outOf)) / 100;
  const periods = policy.per === "hour" ? hours : Math.ceil(hours / 24);
  const limit = policy.atMost ? inPoints(policy.atMost) : Infinity;
  return sumPoints([Math.min(periods * inPoints(policy.penalty), limit, earned)]);
}
