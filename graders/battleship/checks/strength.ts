import { apartFrom, type Check, type GamesContext } from "gradebox";
import { player } from "../referee/captain.js";
import { CELLS, FLEET } from "../rules/board.js";
import { shotsPerGame } from "./random-games.js";
import { shootingChecks } from "./shooting.js";

/** Enough to settle each tier even for a good player that forfeits half its games. */
const MAX_GAMES = 5_000;
const FEWEST_SHOTS = FLEET.reduce((sum, { size }) => sum + size, 0);

const shotsPerFreshGame = (context: GamesContext): Iterable<number> => shotsPerGame(context, true);

const { finishes, startsAfresh, edges, touching, longGame } = shootingChecks;

interface Tier {
  points: number;
  zeroAt: number;
  atMost: number;
  /** In points. The tiers share their games, and a player is in doubt on only one at a time. */
  standardError: number;
  hint: string;
}

function tier(options: Tier): Check {
  return apartFrom({ startsAfresh }, (lost) =>
    player.strength(`needs at most ${options.atMost} shots a game`, {
      ...options,
      part: "strength",
      after: [finishes, edges, touching, longGame],
      games: lost.startsAfresh ? shotsPerFreshGame : shotsPerGame,
      range: [FEWEST_SHOTS, CELLS.length],
      maxGames: MAX_GAMES,
      describe: (mean) => `${Number(mean.toFixed(1))} shots a game`,
    }),
  );
}

const fair = tier({
  points: 15,
  // Shooting in reading order takes about 89 shots, and must earn nothing.
  zeroAt: 85,
  atMost: 75,
  standardError: 0.6,
  hint: "After a hit, try the cells next to it.",
});
const good = tier({
  points: 15,
  zeroAt: 75,
  atMost: 57,
  standardError: 0.52,
  hint: "Search only every other cell, follow two hits in a line, and stop once their ship is sunk.",
});
const expert = tier({
  points: 10,
  zeroAt: 57,
  atMost: 48,
  standardError: 0.45,
  hint: "For each cell, count the ways in which the ships still afloat could lie on it.",
});

export const strengthChecks = { fair, good, expert };
