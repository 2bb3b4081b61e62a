import type { Rgb } from "../adapters/animals.js";
import { hike, keepsRoute } from "./hikes.js";
import { stockAnimal } from "./stock-animal.js";
import { colors, EAST, NORTH, PAPER, SCISSORS, SOUTH, WEST } from "./vocabulary.js";

const BLUE: Rgb = [0, 0, 255];
const SIDES = [SOUTH, WEST, NORTH, EAST];
const ROUTE = SIDES.flatMap((side) => [side, side, side, side, side]);

export const tiger = stockAnimal<[color: Rgb]>({
  name: "Tiger",
  create: [colors],
  example: [BLUE],
  character: "T",
  color: (given) => given,
  fights: {
    title: "fights with SCISSORS and PAPER in turn",
    returns: ({ nth }) => (nth % 2 === 0 ? SCISSORS : PAPER),
  },
  walks: {
    title: "walks 5 SOUTH, 5 WEST, 5 NORTH, 5 EAST, and round again",
    points: 3,
    returns: ({ nth }) => ROUTE[nth % ROUTE.length],
    hint: "Every side has exactly five moves, the first side and the second lap too. Do you count before or after choosing?",
  },
  length: 45,
});

/**
 * Whether the sides come in order, each within a move of five. A miscount may also leave a stray
 * move between two sides, or start on another side.
 */
function isRoughlySquare(moves: string[]): boolean {
  const turns = [...moves.keys()].filter((move) => moves[move] !== moves[move - 1]);
  const sides = turns
    .slice(0, -1)
    .map((start, index) => ({
      side: SIDES.map(String).indexOf(moves[start]!),
      length: turns[index + 1]! - start,
    }))
    .filter(({ length }) => length > 1);
  return (
    sides.length > SIDES.length &&
    sides.every(
      ({ side, length }, index) =>
        side === (sides[0]!.side + index) % SIDES.length && Math.abs(length - 5) <= 1,
    )
  );
}

const goesRound = tiger.apartFromColor((as) =>
  tiger.hiker.with(as).scenario("goes round a square, give or take a move on each side", {
    points: 5,
    after: [tiger.checks.walks],
    run(trial) {
      if (!isRoughlySquare(hike(trial, [BLUE], 2 * ROUTE.length)))
        trial.fail("It does not walk about five moves SOUTH, WEST, NORTH and EAST in turn.");
    },
  }),
);

export const tigerChecks = {
  ...tiger.checks,
  goesRound,
  ...keepsRoute(tiger, [BLUE], ROUTE),
};
