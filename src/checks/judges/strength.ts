import { WRONG_ANSWER } from "../../base/failure.js";
import { plural } from "../../base/text/plural.js";
import { StudentFault } from "../../sandbox/host/fault.js";
import type { Entrant } from "../../sandbox/host/types.js";
import type { CheckContext, CheckOptions, Verdict } from "./check.js";
import {
  isOfOneGame,
  MOST_OVERRUNS,
  overrunIn,
  seriesOf,
  type Games,
  type Series,
} from "./series.js";
import { MeanTest, ShareEstimate } from "./statistics.js";

export interface StrengthOptions extends CheckOptions {
  /** Plays game after game, yielding a score for each. Tiers that share it share its games. */
  games: Games;
  /** The lowest and highest score that a game can have. */
  range: [number, number];
  /** The mean score that earns the points. Give this or `atMost`. */
  atLeast?: number;
  atMost?: number;
  /** The mean score that earns nothing. A mean between this and the target earns in proportion. */
  zeroAt?: number;
  /** With `zeroAt`, games go on until the points have this standard error. 4% of them, unless given. */
  standardError?: number;
  /** Where the games end, though the result is in doubt. The player has the benefit of that doubt. */
  maxGames: number;
  /** Puts a mean score into words, such as "52.1 shots a game". */
  describe(mean: number): string;
}

const USUAL_ERROR_SHARE = 0.04;

interface Tier extends StrengthOptions {
  target: number;
  worst: number;
  best: number;
  /** The target in words. */
  expected: string;
}

function tierOf(options: StrengthOptions): Tier {
  const { range, atLeast, atMost, zeroAt, standardError, describe } = options;
  const [lowest, highest] = range;
  const target = atLeast ?? atMost ?? NaN;
  if (
    (atLeast === undefined) === (atMost === undefined) ||
    !(target > lowest && target < highest)
  ) {
    throw new Error(`Give either "atLeast" or "atMost", strictly inside "range".`);
  }
  const [worst, best] = atLeast === undefined ? [highest, lowest] : [lowest, highest];
  const way = zeroAt === undefined ? 0 : (zeroAt - worst) / (target - worst);
  if (!(way >= 0 && way < 1))
    throw new Error(`"zeroAt" must be within "range", and a worse score than the target.`);
  if (standardError !== undefined && (zeroAt === undefined || !(standardError > 0)))
    throw new Error(`"standardError" goes with "zeroAt", and is a number of points above 0.`);
  const expected = `${atLeast === undefined ? "at most" : "at least"} ${describe(target)}`;
  return { ...options, target, worst, best, expected };
}

function scoreIn({ range: [lowest, highest] }: Tier, result: number, game: number): number {
  if (result >= lowest && result <= highest) return result;
  throw new Error(`"games" gave ${result} for game ${game + 1}, which is outside "range".`);
}

function measured({ describe }: Tier, total: number, played: number): string {
  return `${describe(total / played)}, over ${plural(played, "game")}`;
}

const TOO_CLOSE = "too close to call, so you get the points";

function judgeWhole(tier: Tier, series: Series): Verdict {
  const { target, worst, best, expected, maxGames } = tier;
  const rescale = (score: number): number => (score - worst) / (best - worst);
  const test = new MeanTest(rescale(target));
  let total = 0;
  for (let played = 1; ; played++) {
    const result = series.resultOf(played - 1);
    if (result instanceof StudentFault) throw result;
    total += scoreIn(tier, result, played - 1);
    const evidence = test.weigh(rescale(result));
    if (evidence === "unsure" && played < maxGames) continue;
    const actual = measured(tier, total, played);
    if (evidence === "right") return { note: actual };
    if (evidence === "unsure") return { note: `${actual}: ${TOO_CLOSE}` };
    const reason = "The games show that it is not this strong yet.";
    return { failure: { reason, cause: WRONG_ANSWER, expected, actual } };
  }
}

/** A rare fault costs only its own game, or else the seed would decide whether it costs the tier. */
function judgeInProportion(tier: Tier, zeroAt: number, series: Series, student: Entrant): Verdict {
  const { target, worst, best, expected, maxGames, points, describe } = tier;
  const error = tier.standardError === undefined ? USUAL_ERROR_SHARE : tier.standardError / points;
  const estimate = new ShareEstimate((best - worst) / (target - zeroAt));
  const forfeits: StudentFault[] = [];
  let [total, played, overruns] = [0, 0, 0];
  do {
    const result = series.resultOf(played);
    const isFault = result instanceof StudentFault;
    if (isFault) {
      // Code that has never loaded has no game to forfeit.
      if (!isOfOneGame(result, student) || (result.whileLoading && played === 0)) throw result;
      forfeits.push(result);
      overruns += overrunIn(result);
    }
    const score = isFault ? worst : scoreIn(tier, result, played);
    total += score;
    played++;
    estimate.add((score - zeroAt) / (target - zeroAt));
  } while (played < maxGames && overruns < MOST_OVERRUNS && !estimate.isSettled(error));

  const [fault] = forfeits;
  if (fault && forfeits.length === played) throw fault;
  // The allowance for bad luck would reward overruns, as it grows when the games are few.
  const isCutShort = overruns >= MOST_OVERRUNS;
  const share = isCutShort ? estimate.mean : estimate.share;
  const actual = measured(tier, total, played);
  const forfeited = fault
    ? ` A fault ended ${plural(forfeits.length, "game")}, each counted as ${describe(worst)}. The first: ${fault.failure.reason}`
    : "";
  if (share >= 1) {
    const isShort = estimate.mean < 1;
    return { note: `${actual}${isShort ? `: ${TOO_CLOSE}` : ""}.${forfeited}` };
  }
  const earned = Math.floor(10 * points * Math.max(0, share)) / 10;
  const counted = describe(zeroAt + share * (target - zeroAt));
  const scale = `Points rise evenly from none for ${describe(zeroAt)} to all for ${describe(target)}.`;
  const allowance =
    earned > 0 && !isCutShort ? ` Allowing for bad luck, your result counts as ${counted}.` : "";
  const reason = `The games earn ${earned} of ${plural(points, "point")}. ${scale}${allowance}`;
  const failure = fault
    ? { ...fault.failure, reason: `${reason} The games gave ${actual}.${forfeited}` }
    : { reason, cause: WRONG_ANSWER, expected, actual };
  return { failure, points: earned };
}

export function judgeStrength(options: StrengthOptions): (context: CheckContext) => Verdict {
  const tier = tierOf(options);
  const { games, zeroAt } = tier;
  return (context) => {
    const series = seriesOf(games, context);
    return zeroAt === undefined
      ? judgeWhole(tier, series)
      : judgeInProportion(tier, zeroAt, series, context.student);
  };
}
