import { apartFrom, deriveSeed, seededRandom, type Check, type GamesContext } from "gradebox";
import { player } from "../referee/captain.js";
import { Gunnery } from "../referee/gunnery.js";
import { CELLS, FLEET, randomFleet } from "../rules/board.js";
import { Ocean } from "../rules/ocean.js";
import { shootingChecks } from "./shooting.js";

/** Games in one sandbox. A new one costs more than a game, as the player's code starts cold. */
const RUN_LENGTH = 100;
/** Enough to show that a player is about 1.5 shots short of a tier. */
const MAX_GAMES = 1_500;
const FEWEST_SHOTS = FLEET.reduce((sum, { size }) => sum + size, 0);

/** The shots that it takes to sink each of an endless series of uniformly drawn fleets. */
function* shotsPerGame({ student, seed }: GamesContext, fresh = false): Generator<number, never> {
  const random = seededRandom(deriveSeed(seed, "fleets"));
  for (let run = 0; ; run++) {
    const gunnery = new Gunnery(student, {
      seed: deriveSeed(seed, "guest", run),
      games: RUN_LENGTH,
      fresh,
    });
    for (let game = 0; game < RUN_LENGTH; game++) {
      const ocean = new Ocean(randomFleet(random));
      gunnery.sink(ocean);
      yield ocean.shots.length;
    }
    gunnery.close();
  }
}

const shotsPerFreshGame = (context: GamesContext): Iterable<number> => shotsPerGame(context, true);

const { finishes, startsAfresh, edges, touching, longGame } = shootingChecks;

function tier(atMost: number, points: number, needs: Check, hint: string): Check {
  return apartFrom({ startsAfresh }, (lost) =>
    player.strength(`needs at most ${atMost} shots a game`, {
      part: "strength",
      points,
      needs: [needs],
      after: [edges, touching, longGame],
      hint,
      games: lost.startsAfresh ? shotsPerFreshGame : shotsPerGame,
      range: [FEWEST_SHOTS, CELLS.length],
      atMost,
      maxGames: MAX_GAMES,
      describe: (mean) => `${Number(mean.toFixed(1))} shots a game`,
    }),
  );
}

const fair = tier(75, 15, finishes, "After a hit, try the cells next to it.");
const good = tier(
  57,
  15,
  fair,
  "Search only every other cell, follow two hits in a line, and stop once their ship is sunk.",
);
const expert = tier(
  48,
  10,
  good,
  "For each cell, count the ways in which the ships still afloat could lie on it.",
);

export const strengthChecks = { fair, good, expert };
