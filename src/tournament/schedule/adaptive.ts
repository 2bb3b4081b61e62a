import { seededRandom } from "../../sandbox/values/random.js";
import { roughPosterior, type Belief } from "../ratings/posterior.js";
import { believe, MEAN_RATING, POINTS_PER_LOG_ODDS } from "../ratings/rate.js";
import type { Pairing, RatedGame, Schedule } from "../types.js";

/** An opponent is chosen from this many of the nearest. */
const CANDIDATES = 12;
/** Costs are counted in places down the order. One style can beat another, so rematches cost most. */
const REMATCH_COST = 12;
const SEAT_COST = 4;
/** Neighbours alone would leave the gaps between weak and strong groups almost unmeasured. */
const PAIR_BY_LOT_EVERY = 4;

interface PairingRecord {
  games: number;
  /** Games in seat 0 less games in seat 1. */
  lead: number;
  meetings: Map<number, number>;
}

/** A strength that an entrant might truly have. The less sure its rank, the further this strays. */
function plausibleStrength({ mean, variance }: Belief, random: () => number): number {
  const radius = Math.sqrt(-2 * variance * Math.log(1 - random()));
  return mean + radius * Math.cos(2 * Math.PI * random());
}

function bestOpponent(entrant: number, nearest: number[], records: PairingRecord[]): number {
  const { meetings, lead } = records[entrant]!;
  const costs = nearest.map((other, distance) => {
    const seatClash = Math.max(0, lead * records[other]!.lead);
    return distance + REMATCH_COST * (meetings.get(other) ?? 0) + SEAT_COST * seatClash;
  });
  return nearest[costs.indexOf(Math.min(...costs))]!;
}

function blankRecords(size: number): PairingRecord[] {
  return Array.from({ length: size }, () => ({ games: 0, lead: 0, meetings: new Map() }));
}

function book(a: number, b: number, records: PairingRecord[]): Pairing {
  return note(records[a]!.lead <= records[b]!.lead ? [a, b] : [b, a], records);
}

function note(seats: Pairing, records: PairingRecord[]): Pairing {
  seats.forEach((entrant, seat) => {
    const record = records[entrant]!;
    const opponent = seats[1 - seat]!;
    record.games++;
    record.lead += seat === 0 ? 1 : -1;
    record.meetings.set(opponent, (record.meetings.get(opponent) ?? 0) + 1);
  });
  return seats;
}

/** Brings everyone up to `target` games, against neighbours in `order`. */
function pairNeighbours(order: number[], target: number, records: PairingRecord[]): Pairing[] {
  const waiting = order.filter((entrant) => records[entrant]!.games < target);
  const pairings: Pairing[] = [];
  while (waiting.length > 0) {
    const entrant = waiting.pop()!;
    // The odd one out borrows an opponent, who is then a game ahead and sits out the next pairing.
    const others = waiting.length > 0 ? waiting : order.filter((e) => e !== entrant).reverse();
    const opponent = bestOpponent(entrant, others.slice(-CANDIDATES).reverse(), records);
    others.splice(others.lastIndexOf(opponent), 1);
    pairings.push(book(entrant, opponent, records));
  }
  return pairings;
}

/** Everyone plays `gamesEach` games, mostly against entrants who seem about as strong so far. */
export function adaptive(size: number, gamesEach: number, seed: number): Schedule {
  const random = seededRandom(seed);
  const records = blankRecords(size);
  let booked = 0;
  return (played) => {
    if (booked === gamesEach) return [];
    const beliefs = believe(size, played, roughPosterior);
    // Later games change the order less, so later rounds can be longer.
    const target = Math.min(gamesEach, booked + Math.max(2, booked >> 2));
    const round: Pairing[][] = [];
    while (booked < target) {
      const byLot = booked % PAIR_BY_LOT_EVERY === PAIR_BY_LOT_EVERY - 1;
      const draws = beliefs.map((belief) => (byLot ? random() : plausibleStrength(belief, random)));
      const order = [...draws.keys()].sort((a, b) => draws[a]! - draws[b]!);
      // Pairing starts from either end, since the last to be paired have no choice.
      if (random() < 0.5) order.reverse();
      round.push(pairNeighbours(order, ++booked, records));
    }
    return round.flat();
  };
}

/** The strength that an entrant's own games suggest, if its opponents' strengths are right. */
function performance(entrant: number, strengths: number[], played: readonly RatedGame[]): Belief {
  // Half a win and half a loss against an average player keep an unbeaten entrant finite.
  let [won, lost, opposition] = [0.5, 0.5, 0];
  for (const { seats, winner } of played.filter(({ forfeit }) => !forfeit)) {
    const share = winner === null ? 0.5 : Number(seats[winner] === entrant);
    won += share;
    lost += 1 - share;
    opposition += strengths[seats[seats[0] === entrant ? 1 : 0]]!;
  }
  return { mean: opposition / (won + lost) + Math.log(won / lost), variance: 1 / won + 1 / lost };
}

/** One more game for an entrant that joins a field which is rated already. `played` are its own. */
export function nextChallenge(
  entrant: number,
  opponents: readonly number[],
  ratings: readonly (number | undefined)[],
  played: readonly RatedGame[],
  seed: number,
): Pairing {
  const random = seededRandom(seed);
  const records = blankRecords(ratings.length);
  for (const { seats } of played) note(seats, records);
  const strengths = ratings.map((each = MEAN_RATING) => (each - MEAN_RATING) / POINTS_PER_LOG_ODDS);
  const own = plausibleStrength(performance(entrant, strengths, played), random);
  const byLot = played.length % PAIR_BY_LOT_EVERY === PAIR_BY_LOT_EVERY - 1;
  const nearest = opponents
    .map((other) => ({ other, lot: random(), gap: byLot ? 0 : Math.abs(strengths[other]! - own) }))
    .sort((a, b) => a.gap - b.gap || a.lot - b.lot)
    .map(({ other }) => other);
  const opponent = bestOpponent(entrant, nearest, records);
  return records[entrant]!.lead <= 0 ? [entrant, opponent] : [opponent, entrant];
}
