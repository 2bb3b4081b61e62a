import type { Network } from "./network.js";
import { dot, solve, type Precision } from "./precision.js";

/** Bradley-Terry strengths in log-odds, about a mean of 0. */
export interface Fit {
  strengths: Float64Array;
  precision: Precision;
  /** How hard one win on each link pushes its two entrants apart. */
  pushes: Float64Array;
}

const MOST_STEPS = 200;
const LONGEST_STEP = 1.5;
const SLOWING = 0.6;

export function logistic(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

/** How much a gap in strength counts, once the chance of a win is averaged over doubt about it. */
export function attenuation(variance: number): number {
  return 1 / Math.sqrt(1 + (Math.PI / 8) * variance);
}

/**
 * Fits strengths that are drawn from a normal distribution with deviation `spread`, by expectation
 * propagation: each win is weighed against what all other games say of its two entrants, doubt
 * included. That finds the posterior mean. The plain maximum lies too close in, with intervals that
 * miss, when games are few or one-sided.
 */
export function fitStrengths(
  network: Network,
  spread: number,
  tolerance: number,
  start?: Fit,
): Fit {
  const { size, winners, losers, wins } = network;
  const prior = spread ** -2;
  const strengths = start?.strengths.slice() ?? new Float64Array(size);
  const pushes = start?.pushes.slice() ?? new Float64Array(wins.length);
  const links = start?.precision.links.slice() ?? wins.map((count) => count / 4);
  const diagonal = new Float64Array(size);
  const precision = { network, diagonal, links };
  const sumLinks = (): void => {
    diagonal.fill(prior);
    for (let link = 0; link < links.length; link++) {
      diagonal[winners[link]!]! += links[link]!;
      diagonal[losers[link]!]! += links[link]!;
    }
  };

  sumLinks();
  let pace = 1;
  let lastMove: Float64Array | undefined;
  for (let step = 0, change = Infinity; step < MOST_STEPS && change > tolerance; step++) {
    const gradient = strengths.map((strength) => -prior * strength);
    for (let link = 0; link < links.length; link++) {
      const winner = winners[link]!;
      const loser = losers[link]!;
      // The doubt and the gap between the two as they would be without this win.
      const own = links[link]! / Math.max(1, wins[link]!);
      const doubt = 1 / (diagonal[winner]! - own) + 1 / (diagonal[loser]! - own);
      const gap = strengths[winner]! - strengths[loser]! - doubt * pushes[link]!;
      const scale = attenuation(doubt);
      const surprise = logistic(-scale * gap);
      const curvature = scale * scale * surprise * (1 - surprise);
      const gain = 1 / (1 - curvature * doubt);
      pushes[link]! += gain * (scale * surprise - pushes[link]!);
      links[link]! += pace * (wins[link]! * gain * curvature - links[link]!);
      gradient[winner]! += wins[link]! * pushes[link]!;
      gradient[loser]! -= wins[link]! * pushes[link]!;
    }
    sumLinks();
    const move = solve(precision, gradient);
    // Many wins that all point one way overshoot together, which shows as a move that turns back.
    if (lastMove && dot(move, lastMove) < -dot(lastMove, lastMove) / 2) pace *= SLOWING;
    lastMove = move;
    change = move.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
    const fraction = Math.min(pace, LONGEST_STEP / change);
    for (let entrant = 0; entrant < size; entrant++)
      strengths[entrant]! += fraction * move[entrant]!;
  }
  return { strengths, precision, pushes };
}
