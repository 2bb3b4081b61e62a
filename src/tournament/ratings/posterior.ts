import { bisect } from "./bisect.js";
import { fitStrengths, logistic, type Fit } from "./fit.js";
import type { Network } from "./network.js";
import { centredVariances, dot } from "./precision.js";

/** What the games say of one entrant's strength, in log-odds. */
export interface Belief {
  mean: number;
  variance: number;
  /** Holds 95% of a belief that is not a bell curve: an unbeaten entrant may be any amount better. */
  interval?: [number, number];
}

export interface Posterior {
  beliefs: Belief[];
  /** The deviation of strengths across the field. */
  spread: number;
}

/** Before any game, the spread is thought to be within a factor of e or so of this. */
export const USUAL_SPREAD = 1.5;
/** Spreads are tried at USUAL_SPREAD × e^level. A field in perfect order would favour ever wider. */
const LEVELS = { least: -3, most: 1.5, step: 0.5 };
/** No class is exactly normal, so however many games there are, the level stays this unsure. */
const DOUBT_IN_LEVEL = 0.35;
const NEGLIGIBLE_LOG_ODDS = 6;
const POINTS_PER_STEP = 20;

interface FitAtSpread extends Fit {
  level: number;
  variances: Float64Array;
  /** The derivative of the log posterior by `level`. */
  slope: number;
}

function tryLevel(network: Network, level: number, start?: Fit): FitAtSpread {
  const spread = USUAL_SPREAD * Math.exp(level);
  const fit = fitStrengths(network, spread, 1e-3, start);
  const variances = centredVariances(fit.precision, fit.strengths);
  const squares = variances.reduce((sum, each) => sum + each, dot(fit.strengths, fit.strengths));
  return { ...fit, level, variances, slope: squares / spread ** 2 - (network.size - 1) - level };
}

/** Tries ever further levels, until two in a row are far less likely than the best so far. */
function walk(network: Network, from: FitAtSpread, step: number): FitAtSpread[] {
  const trials: FitAtSpread[] = [];
  let [last, fall, negligible] = [from, 0, 0];
  while (negligible < 2 && last.level !== (step > 0 ? LEVELS.most : LEVELS.least)) {
    const next = tryLevel(network, last.level + step, last);
    fall = Math.max(0, fall - (step * (last.slope + next.slope)) / 2);
    if (fall > NEGLIGIBLE_LOG_ODDS) negligible++;
    trials.push((last = next));
  }
  return trials;
}

function shares(logWeights: number[]): number[] {
  const most = Math.max(...logWeights);
  const weights = logWeights.map((each) => Math.exp(each - most));
  const total = weights.reduce((sum, each) => sum + each);
  return weights.map((each) => each / total);
}

/** Integrates the slopes into a posterior over levels, and blurs that onto the trials. */
function weigh(trials: FitAtSpread[]): number[] {
  const step = LEVELS.step / POINTS_PER_STEP;
  const heights = [0];
  trials.slice(1).forEach((next, index) => {
    const { slope } = trials[index]!;
    for (let point = 0.5; point < POINTS_PER_STEP; point++) {
      heights.push(
        heights.at(-1)! + step * (slope + ((next.slope - slope) * point) / POINTS_PER_STEP),
      );
    }
  });
  const weights = trials.map(() => 0);
  shares(heights).forEach((mass, point) => {
    const at = trials[0]!.level + point * step;
    const blur = shares(trials.map(({ level }) => -(((level - at) / DOUBT_IN_LEVEL) ** 2) / 2));
    blur.forEach((share, index) => (weights[index]! += mass * share));
  });
  return weights;
}

/** The standard normal distribution function, to within 0.0002. */
function normalBelow(z: number): number {
  return logistic(1.5976 * z + 0.070566 * z ** 3);
}

/**
 * Learns the spread from the games too, and averages over the doubt in it. With a fixed spread,
 * intervals are too wide for a close field and miss in a wide one.
 */
export function posterior(network: Network): Posterior {
  const usual = tryLevel(network, 0);
  const narrower = walk(network, usual, -LEVELS.step).reverse();
  const trials = [...narrower, usual, ...walk(network, usual, LEVELS.step)];
  const weights = weigh(trials);
  const average = (of: (trial: FitAtSpread) => number): number =>
    trials.reduce((sum, trial, index) => sum + weights[index]! * of(trial), 0);

  const beliefs = Array.from({ length: network.size }, (_, entrant): Belief => {
    const mean = average(({ strengths }) => strengths[entrant]!);
    const variance = average(
      ({ strengths, variances }) => variances[entrant]! + (strengths[entrant]! - mean) ** 2,
    );
    const below = (x: number): number =>
      average(({ strengths, variances }) =>
        normalBelow((x - strengths[entrant]!) / Math.sqrt(variances[entrant]!)),
      );
    const reach = 7 * Math.sqrt(variance);
    const quantile = (share: number): number =>
      bisect((x) => below(x) - share, mean - reach, mean + reach);
    return { mean, variance, interval: [quantile(0.025), quantile(0.975)] };
  });
  return { beliefs, spread: USUAL_SPREAD * Math.exp(average(({ level }) => level)) };
}

/** Good enough to choose opponents by, and quick enough to run between rounds. */
export function roughPosterior(network: Network): Posterior {
  const { strengths, precision } = fitStrengths(network, USUAL_SPREAD, 0.02);
  const beliefs = [...strengths].map((mean, entrant) => ({
    mean,
    variance: 1 / precision.diagonal[entrant]!,
  }));
  return { beliefs, spread: USUAL_SPREAD };
}
