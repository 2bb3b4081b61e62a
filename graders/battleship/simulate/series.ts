import {
  deriveSeed,
  failureText,
  printable,
  StudentFault,
  UserError,
  type Facts,
  type Task,
} from "gradebox";
import { Captain } from "../referee/captain.js";
import { factsOf } from "../referee/facts.js";
import { fight } from "../referee/game.js";
import { otherSeat, SEATS, type BattleRecord, type Pair, type Seat } from "../rules/battle.js";

export interface SeriesPlan {
  seed: number;
  names: Pair<string>;
  /** The index of the first game, and how many to play. */
  from: number;
  games: number;
  /** Games with an index below this keep their shots. */
  recordBelow: number;
}

/** Players are numbered as on the command line, whichever of them shot first. */
export interface Outcome {
  first: Seat;
  winner: Seat;
  /** What each player needed to sink the other's fleet. The loser shoots on, to find out. */
  shots: Pair<number>;
  /** Of the game as it stood when it was won. */
  facts: Pair<Facts>;
  /** Its seat 0 is the player who shot first. */
  record?: BattleRecord;
}

function playOne(captains: Pair<Captain>, first: Seat, isRecorded: boolean): Outcome {
  const seated: Pair<Captain> = [captains[first], captains[otherSeat(first)]];
  const battle = fight(seated);
  const winner = battle.winner === 0 ? first : otherSeat(first);
  const record = isRecorded ? battle.record : undefined;
  const facts: Pair<Facts> = [factsOf(battle, first), factsOf(battle, otherSeat(first))];
  const shots = captains.map((captain) => {
    const target = battle.oceans[captain === seated[0] ? 1 : 0];
    captain.sink(target);
    return target.shots.length;
  });
  return { first, winner, shots: shots as Pair<number>, facts, record };
}

/** Plays a run of games in one pair of sandboxes. The first shot alternates. */
export const playSeries: Task<SeriesPlan, Outcome[]> = (entrants, plan) => {
  const { seed, names, from, games, recordBelow } = plan;
  let game = from;
  try {
    const captains = SEATS.map(
      (seat) => new Captain(entrants[seat]!, { seed: deriveSeed(seed, from, seat), games }),
    ) as Pair<Captain>;
    const outcomes: Outcome[] = [];
    for (; game < from + games; game++)
      outcomes.push(playOne(captains, SEATS[game % 2]!, game < recordBelow));
    return outcomes;
  } catch (error) {
    if (!(error instanceof StudentFault)) throw error;
    const name = names[error.entrant === entrants[0] ? 0 : 1];
    const account = failureText(error.failure);
    throw new UserError(
      printable(`${name} broke in game ${game + 1} of seed ${seed}.\n${account}`),
    );
  }
};
