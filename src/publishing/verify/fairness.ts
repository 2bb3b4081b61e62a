// What a known-wrong solution scores, where its one fault is charged by more than one check, and
// whether the seed moves its score.
import type { CheckResult } from "../../base/results.js";
import { formatPoints, sumPoints } from "../../base/text/points.js";

export interface WrongScore {
  /** Its folder, within the assignment's. */
  name: string;
  /** The part that the score is of. Absent where it is of all the checks of behaviour. */
  part?: string;
  score: number;
  maxScore: number;
  /** The ids of checks. */
  failed: string[];
  skipped: string[];
}

export interface FairnessWarning {
  /**
   * "repeats": it fails just as `cause` does. "waits": it is skipped, but would pass.
   * "seed": the seed moves a score, and this check's points most of all.
   */
  kind: "repeats" | "waits" | "seed";
  check: string;
  /** The check whose fault it is. The kind "seed" has none. */
  cause?: string;
  /** The known-wrong solutions that show it. */
  solutions: string[];
  message: string;
}

export interface GradedWrong {
  name: string;
  part?: string;
  /** On the first seed. */
  results: CheckResult[];
  /** On each seed, with the same checks in the same order. */
  bySeed: CheckResult[][];
}

export function scoreOf({ name, part, results }: GradedWrong): WrongScore {
  const own = results.filter((result) => part === undefined || result.part === part);
  const ids = (wanted: CheckResult["status"]): string[] =>
    own.filter(({ status }) => status === wanted).map(({ id }) => id);
  return {
    name,
    part,
    score: sumPoints(own.map(({ points }) => points)),
    maxScore: sumPoints(own.map(({ maxPoints }) => maxPoints)),
    failed: ids("failed"),
    skipped: ids("skipped"),
  };
}

/** A key for the call that went wrong, and how. Hidden checks get none: they may repeat public ones. */
function symptomOf({ failure, hidden }: CheckResult): string | undefined {
  if (!failure || hidden || (!failure.calls && !failure.drawing)) return undefined;
  const { reason, calls, expected, actual, drawing, location } = failure;
  const call = calls?.at(-1)?.replace(/^\w+\./, "");
  return JSON.stringify([reason, call, expected, actual, drawing, location]);
}

type UnfairCharge = Pick<FairnessWarning, "kind"> & { check: CheckResult; cause: CheckResult };

function unfairCharges(results: CheckResult[]): UnfairCharge[] {
  const failed = results.filter(({ status }) => status === "failed");
  return results.flatMap((check): UnfairCharge[] => {
    const waitedFor = check.wouldPass && failed.find(({ id }) => id === check.waitsFor);
    if (waitedFor) return [{ kind: "waits", check, cause: waitedFor }];
    const symptom = symptomOf(check);
    const first = symptom && failed.find((other) => symptomOf(other) === symptom);
    return first && first !== check ? [{ kind: "repeats", check, cause: first }] : [];
  });
}

function explain({ kind, check, cause }: UnfairCharge): string {
  const [own, other] = [check, cause].map(({ id, title }) => `"${title}" (${id})`);
  return kind === "repeats"
    ? `${own} fails for another check's fault: on the same call as ${other}, in the same way. ` +
        `Let it judge only its own rule, or give it "after".`
    : `${own} is skipped for another check's fault: it waits for ${other}, but passes without it. ` +
        `Drop the need that leads there, or use "after".`;
}

/** One warning for each pair of checks. */
export function fairnessWarnings(graded: GradedWrong[]): FairnessWarning[] {
  const warnings = new Map<string, FairnessWarning>();
  for (const { name, results } of graded) {
    for (const charge of unfairCharges(results)) {
      const { kind, check, cause } = charge;
      const message = explain(charge);
      const usual = { kind, check: check.id, cause: cause.id, solutions: [], message };
      warnings.set(message, warnings.get(message) ?? usual);
      warnings.get(message)!.solutions.push(name);
    }
  }
  return [...warnings.values()];
}

/** The share of an assignment's points by which the seed may move a score. */
const STEADY_SHARE = 0.04;

/** One warning for each solution whose score differs too much from seed to seed. */
export function seedWarnings(graded: GradedWrong[], maxScore: number): FairnessWarning[] {
  const spread = (points: number[]): number => Math.max(...points) - Math.min(...points);
  return graded.flatMap(({ name, results, bySeed }): FairnessWarning[] => {
    const scores = bySeed.map((checks) => sumPoints(checks.map(({ points }) => points)));
    if (spread(scores) <= STEADY_SHARE * maxScore) return [];
    const moves = results.map((_, at) => spread(bySeed.map((checks) => checks[at]!.points)));
    const { id, title } = results[moves.indexOf(Math.max(...moves))]!;
    const message =
      `The seed moves a mark by ${formatPoints(spread(scores))} of ${formatPoints(maxScore)} points over ${scores.length} seeds, most of all in "${title}" (${id}). ` +
      `Give a strength check "zeroAt" or a smaller "standardError", and any other check more runs or an example.`;
    return [{ kind: "seed", check: id, solutions: [name], message }];
  });
}
