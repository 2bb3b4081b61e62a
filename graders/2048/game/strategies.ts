import { DIRECTIONS, freePlaces, type Direction, type Grid } from "../rules/grid.js";
import { afterMove } from "../rules/moves.js";

/** The four directions, best first. The first that changes the board is the move. */
type Strategy = (grid: Grid, random: () => number) => readonly Direction[];

const TO_CORNER: Direction[] = ["LEFT", "UP", "RIGHT", "DOWN"];

function bestFirst(
  directions: readonly Direction[],
  worth: (direction: Direction) => number,
): Direction[] {
  return directions
    .map((direction) => ({ direction, worth: worth(direction) }))
    .sort((a, b) => b.worth - a.worth)
    .map(({ direction }) => direction);
}

export const STRATEGIES = {
  random: (_grid, random) => bestFirst(DIRECTIONS, random),
  corner: () => TO_CORNER,
  greedy: (grid) =>
    bestFirst(TO_CORNER, (direction) => freePlaces(afterMove(grid, direction)).length),
} satisfies Record<string, Strategy>;

export type StrategyName = keyof typeof STRATEGIES;
