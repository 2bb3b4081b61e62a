import { sumPoints } from "../text/points.js";
import type { Deduction, LatePolicy, Rules } from "./rules.js";
import type { Decisions, Lateness, Mark } from "./types.js";

export interface Worth {
  earned: number;
  /** The most that the work may yet earn, once whatever is unknown has been marked. */
  atBest: number;
  outOf: number;
}

/** Spends as few of a student's late days as give them the smallest penalty within their reach. */
export function chargeLateness(
  id: string,
  { earned, atBest, outOf }: Worth,
  decisions: Decisions,
  rules: Rules,
): Pick<Mark, "late" | "lateDays" | "latePenalty"> {
  const late = latenessAfter(0, id, decisions, rules);
  const policy = rules.late;
  if (!late || !policy) return { late, latePenalty: 0 };
  const costAfter = (days: number, points: number): number => {
    const rest = days === 0 ? late : latenessAfter(days, id, decisions, rules);
    return rest ? penaltyFor(rest, policy, points, outOf) : 0;
  };
  const available = rules.lateDays?.get(id);
  if (available === undefined) return { late, latePenalty: costAfter(0, earned) };

  let used = 0;
  // Late days cannot change a mark that was set by hand, or that there is none of.
  const least = decisions.mark || decisions.excused ? Infinity : costAfter(available, atBest);
  while (costAfter(used, atBest) > least) used++;
  const lateDays = { used, left: available - used };
  return { late, lateDays, latePenalty: costAfter(used, earned) };
}

function latenessAfter(
  days: number,
  id: string,
  { daysLate }: Decisions,
  rules: Rules,
): Lateness | null {
  if (daysLate) return daysLate.value > days ? { count: daysLate.value - days, unit: "day" } : null;
  return (days === 0 ? rules.lateness.get(id) : rules.lateAfter?.(id, days)) ?? null;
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
