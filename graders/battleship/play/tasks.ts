import { deriveSeed, StudentFault, type Entrant, type Failure, type Task } from "gradebox";
import { Captain } from "../referee/captain.js";
import { fight } from "../referee/game.js";
import type { BattleRecord } from "../rules/battle.js";
import type { Cell, Ship } from "../rules/board.js";
import { Ocean } from "../rules/ocean.js";

/** The index of the player that broke a rule, and how. */
export interface Foul {
  culprit: number;
  failure: Failure;
}

function withCaptains<Output>(
  entrants: Entrant[],
  seed: number,
  play: (captains: Captain[]) => Output,
): Output | Foul {
  try {
    return play(
      entrants.map(
        (entrant, seat) => new Captain(entrant, { seed: deriveSeed(seed, seat), games: 1 }),
      ),
    );
  } catch (error) {
    if (!(error instanceof StudentFault)) throw error;
    return { culprit: entrants.indexOf(error.entrant as Entrant), failure: error.failure };
  }
}

/** A computer player's fleet, and every shot that it will fire at the target. */
export const planDuel: Task<
  { seed: number; target: Ship[] },
  { fleet: Ship[]; shots: Cell[] } | Foul
> = (entrants, { seed, target }) =>
  withCaptains(entrants, seed, (captains) => {
    const captain = captains[0]!;
    const ocean = new Ocean(target);
    captain.newGame();
    const fleet = captain.placeShips();
    captain.sink(ocean);
    return { fleet, shots: ocean.shots };
  });

export const recordBattle: Task<{ seed: number }, BattleRecord | Foul> = (entrants, { seed }) =>
  withCaptains(entrants, seed, ([first, second]) => fight([first!, second!]).record);
