import { keepsRoute } from "./hikes.js";
import { stockAnimal } from "./stock-animal.js";
import { NORTH, SCISSORS, WEST } from "./vocabulary.js";

const ROUTE = [NORTH, WEST];

export const bear = stockAnimal<[]>({
  name: "Bear",
  create: [],
  example: [],
  character: "B",
  color: () => [128, 128, 64],
  fights: { title: "always fights with SCISSORS", returns: () => SCISSORS },
  walks: {
    title: "walks NORTH, WEST, NORTH, WEST",
    points: 3,
    returns: ({ nth }) => ROUTE[nth % ROUTE.length],
    hint: "The very first move is NORTH. Keep a field that says which way is next.",
  },
  length: 24,
});

export const bearChecks = { ...bear.checks, ...keepsRoute(bear, [], ROUTE) };
