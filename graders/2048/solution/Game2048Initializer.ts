import type { Cell, GameBoard, Initializer } from "./board";

const TILES = [2, 2, 2, 2, 2, 2, 2, 2, 2, 4];

function pick<T>(options: readonly T[]): T {
  return options[Math.floor(Math.random() * options.length)]!;
}

export const randomInitializer: Initializer<number> = {
  nextValue(board: GameBoard<number>): [Cell, number] | null {
    const free = board.filter((value) => value === null);
    return free.length === 0 ? null : [pick(free), pick(TILES)];
  },
};
