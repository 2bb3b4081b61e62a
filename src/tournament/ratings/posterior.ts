import { fitStrengths, type Fit } from "./fit.js";
import type { Network } from "./network.js";
import { centredVariances, dot } from "./precision.js";

/** What the games say of one entrant's strength, in log-odds. */
export interface Belief {
  mean: number;
  variance: number;
}

export interface Posterior {
  beliefs: Belief[];
  /** The deviation of strengths across the field. */
  spread: number;
}

/** Before any game, the spread is thought to be within a factor of e or so of this. */
export const USUAL_SPREAD = 1.5;
/** No class is exactly normal, so however many games there are, the log spread stays this unsure. */
const LEAST_DOUBT_IN_SPREAD = 0.35;
const SEARCH_STEP = 0.5;
/** A field in perfect order fits ever wider spreads ever better, so the search has to end. */
const MOST_SEARCH_STEPS = { up: 3, down: 6 };

interface Trial extends Fit {
  logSpread: number;
  variances: Float64Array;
  /** The derivative of the log posterior of `logSpread`. It is 0 at the likeliest spread. */
  slope: number;
}

function trySpread(network: Network, logSpread: number, start?: Fit): Trial {
  const spread = Math.exp(logSpread);
  const fit = fitStrengths(network, spread, 1e-3, start);
  const variances = centredVariances(fit.precision, fit.strengths);
  const squares = variances.reduce((sum, each) => sum + each, dot(fit.strengths, fit.strengths));
  const slope = squares / spread ** 2 - (network.size - 1) - Math.log(spread / USUAL_SPREAD);
  return { ...fit, logSpread, variances, slope };
}

/** The likeliest log spread, and its standard deviation. */
function searchSpread(network: Network): { best: Trial; deviation: number } {
  let near = trySpread(network, Math.log(USUAL_SPREAD));
  const step = near.slope > 0 ? SEARCH_STEP : -SEARCH_STEP;
  let far = trySpread(network, near.logSpread + step, near);
  const mostSteps = MOST_SEARCH_STEPS[step > 0 ? "up" : "down"];
  for (let steps = 1; steps < mostSteps && far.slope * step > 0; steps++) {
    [near, far] = [far, trySpread(network, far.logSpread + step, far)];
  }
  if (far.slope * step > 0) return { best: far, deviation: 1 / Math.max(2, Math.abs(far.slope)) };

  const root = (a: Trial, b: Trial): number =>
    a.logSpread + ((b.logSpread - a.logSpread) * a.slope) / (a.slope - b.slope);
  const guess = trySpread(network, root(near, far), far);
  const best = trySpread(network, root(guess, guess.slope * step > 0 ? far : near), guess);
  const curvature = Math.max(1, (near.slope - far.slope) / step);
  return { best, deviation: curvature ** -0.5 };
}

/**
 * Learns the spread from the games too, and averages over the doubt in it (three-point
 * Gauss-Hermite). With a fixed spread, intervals are too wide for a close field and miss in a
 * wide one.
 */
export function posterior(network: Network): Posterior {
  const { best, deviation } = searchSpread(network);
  const reach = Math.sqrt(3) * Math.max(deviation, LEAST_DOUBT_IN_SPREAD);
  const lower = trySpread(network, best.logSpread - reach, best);
  const upper = trySpread(network, best.logSpread + reach, best);
  const average = (of: (trial: Trial) => number): number =>
    (of(lower) + 4 * of(best) + of(upper)) / 6;
  const beliefs = Array.from({ length: network.size }, (_, entrant) => {
    const mean = average(({ strengths }) => strengths[entrant]!);
    const variance = average(
      ({ strengths, variances }) => variances[entrant]! + (strengths[entrant]! - mean) ** 2,
    );
    return { mean, variance };
  });
  return { beliefs, spread: Math.exp(best.logSpread) };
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
