import type { Rgb } from "../adapters/animals.js";
import { keepsRoute } from "./hikes.js";
import { stockAnimal } from "./stock-animal.js";
import { colors, EAST, NORTH, PAPER, SCISSORS, SOUTH, WEST } from "./vocabulary.js";

const BLUE: Rgb = [0, 0, 255];
const ROUTE = [SOUTH, WEST, NORTH, EAST].flatMap((side) => [side, side, side, side, side]);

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
    points: 6,
    returns: ({ nth }) => ROUTE[nth % ROUTE.length],
    hint: "Every side has exactly five moves, the first side and the second lap too. Do you count before or after choosing?",
  },
  length: 45,
});

export const tigerChecks = {
  ...tiger.checks,
  ...keepsRoute(tiger, [BLUE], ROUTE, 2),
};
