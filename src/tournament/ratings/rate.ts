import type { RatedGame } from "../types.js";
import { bisect } from "./bisect.js";
import { attenuation, logistic } from "./fit.js";
import { networkOf, type Network } from "./network.js";
import { posterior, USUAL_SPREAD, type Belief, type Posterior } from "./posterior.js";

export interface Rating {
  rating: number;
  low: number;
  high: number;
}

export const MEAN_RATING = 1500;
/** Elo's scale: 400 points ahead is ten wins to one. */
export const POINTS_PER_LOG_ODDS = 400 / Math.LN10;
const DEVIATIONS_FOR_95_PERCENT = 1.96;

/** The belief after losing to each of `winners`, whose own strengths stay as they are. */
function afterLosses(before: Belief, winners: readonly Belief[]): Belief {
  if (winners.length === 0) return before;
  const chancesAt = (strength: number): number[] =>
    winners.map(({ mean, variance }) => logistic(attenuation(variance) * (strength - mean)));
  const pull = (strength: number): number =>
    chancesAt(strength).reduce(
      (sum, each) => sum + each,
      (strength - before.mean) / before.variance,
    );
  const mean = bisect(pull, before.mean - before.variance * winners.length, before.mean);
  const information = chancesAt(mean).reduce((sum, chance) => sum + chance * (1 - chance), 0);
  return { mean, variance: 1 / (1 / before.variance + information) };
}

/**
 * Finished games rate everyone. A forfeit then counts as a loss for its author and as nothing for
 * the opponent: meeting a broken entrant is luck, and so is having lost to it before it broke.
 */
export function believe(
  size: number,
  games: readonly RatedGame[],
  estimate: (network: Network) => Posterior,
): Belief[] {
  const finished = games.filter((game) => !game.forfeit);
  const finishers = [...new Set(finished.flatMap((game) => game.seats))].sort((a, b) => a - b);
  const places = new Map(finishers.map((entrant, place) => [entrant, place]));
  const results = finished.map(({ seats, winner }): RatedGame => {
    return { seats: [places.get(seats[0])!, places.get(seats[1])!], winner };
  });
  const { beliefs, spread } =
    results.length > 0
      ? estimate(networkOf(finishers.length, results))
      : { beliefs: [], spread: USUAL_SPREAD };

  const forfeitedTo = Array.from({ length: size }, (): number[] => []);
  for (const { seats, forfeit } of games) {
    if (forfeit) forfeitedTo[seats[forfeit.seat]]!.push(seats[1 - forfeit.seat]!);
  }
  // One that only ever forfeits starts from the bottom, so that it ends below all who can play.
  const bottom = beliefs.reduce((least, { mean }) => Math.min(least, mean), 0);
  const earned = forfeitedTo.map((winners, entrant): Belief => {
    const place = places.get(entrant);
    if (place !== undefined) return beliefs[place]!;
    return { mean: winners.length > 0 ? bottom : 0, variance: spread ** 2 };
  });
  return forfeitedTo.map((winners, entrant) => {
    const opponents = winners.sort((a, b) => a - b).map((winner) => earned[winner]!);
    return afterLosses(earned[entrant]!, opponents);
  });
}

/** A rating and its 95% interval for each of `size` entrants, from all games at once. */
export function rate(size: number, games: readonly RatedGame[]): Rating[] {
  const points = (logOdds: number): number => MEAN_RATING + POINTS_PER_LOG_ODDS * logOdds;
  return believe(size, games, posterior).map(({ mean, variance, interval }) => {
    const margin = DEVIATIONS_FOR_95_PERCENT * Math.sqrt(variance);
    const [low, high] = interval ?? [mean - margin, mean + margin];
    return {
      rating: Math.round(points(mean)),
      low: Math.floor(points(low)),
      high: Math.ceil(points(high)),
    };
  });
}
