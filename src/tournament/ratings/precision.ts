import { seededRandom } from "../../sandbox/values/random.js";
import type { Network } from "./network.js";

/** The inverse of the strengths' covariance: `diagonal`, and minus `links` where two have met. */
export interface Precision {
  network: Network;
  diagonal: Float64Array;
  links: Float64Array;
}

const PROBES = 64;
const RESIDUAL_LEFT = 3e-3;
const MOST_STEPS = 500;

export function dot(left: Float64Array, right: Float64Array): number {
  let sum = 0;
  for (let index = 0; index < left.length; index++) sum += left[index]! * right[index]!;
  return sum;
}

function multiply(precision: Precision, vector: Float64Array, product: Float64Array): void {
  const { diagonal, links } = precision;
  const { winners, losers } = precision.network;
  for (let index = 0; index < vector.length; index++) {
    product[index] = diagonal[index]! * vector[index]!;
  }
  for (let link = 0; link < links.length; link++) {
    product[winners[link]!]! -= links[link]! * vector[losers[link]!]!;
    product[losers[link]!]! -= links[link]! * vector[winners[link]!]!;
  }
}

/** The covariance times `target`, by conjugate gradients, which never form the dense matrix. */
export function solve(precision: Precision, target: Float64Array): Float64Array {
  const { diagonal } = precision;
  const size = target.length;
  const solution = new Float64Array(size);
  const product = new Float64Array(size);
  const residual = target.slice();
  const direction = residual.map((value, index) => value / diagonal[index]!);
  let error = dot(residual, direction);
  const goal = error * RESIDUAL_LEFT ** 2;
  for (let step = 0; step < MOST_STEPS && error > goal; step++) {
    multiply(precision, direction, product);
    const distance = error / dot(direction, product);
    const previous = error;
    error = 0;
    for (let index = 0; index < size; index++) {
      solution[index]! += distance * direction[index]!;
      residual[index]! -= distance * product[index]!;
      error += residual[index]! ** 2 / diagonal[index]!;
    }
    for (let index = 0; index < size; index++) {
      direction[index] =
        residual[index]! / diagonal[index]! + (error / previous) * direction[index]!;
    }
  }
  return solution;
}

/**
 * The variance of each strength about the mean of all. Up to PROBES entrants get a solve each,
 * which is exact. Beyond that, entrants far apart in strength share one: they are nearly
 * independent, and random signs keep what is left from adding up.
 */
export function centredVariances(precision: Precision, strengths: Float64Array): Float64Array {
  const size = strengths.length;
  const order = [...strengths.keys()].sort((a, b) => strengths[a]! - strengths[b]!);
  const random = seededRandom(size);
  const signs = order.map(() => (random() < 0.5 ? -1 : 1));
  const variances = new Float64Array(size);
  for (let probe = 0; probe < Math.min(PROBES, size); probe++) {
    const sharers = order.filter((_, place) => place % PROBES === probe);
    const mean = sharers.reduce((sum, entrant) => sum + signs[entrant]!, 0) / size;
    const target = new Float64Array(size).fill(-mean);
    for (const entrant of sharers) target[entrant]! += signs[entrant]!;
    const solution = solve(precision, target);
    for (const entrant of sharers) {
      // Knowing everyone else's strength would leave this much, so an estimate cannot be less.
      const least = (1 - 1 / size) ** 2 / precision.diagonal[entrant]!;
      variances[entrant] = Math.max(least, solution[entrant]! * signs[entrant]!);
    }
  }
  return variances;
}
