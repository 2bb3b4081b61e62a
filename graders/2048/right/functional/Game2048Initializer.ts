import type { Initializer } from "./board";

// One random number serves for both: its whole part picks the cell, and its fraction the tile.
export const randomInitializer: Initializer<number> = {
  nextValue: (board) => {
    const free = board.getAllCells().filter((cell) => !board.get(cell));
    const roll = Math.random() * free.length;
    return board.all(Boolean) ? null : [free[Math.floor(roll)]!, roll % 1 >= 0.9 ? 4 : 2];
  },
};
