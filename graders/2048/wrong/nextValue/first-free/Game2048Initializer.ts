// It always offers the first free cell.
import type { Initializer } from "./board";

export const randomInitializer: Initializer<number> = {
  nextValue(board) {
    const free = board.filter((value) => value === null);
    if (free.length === 0) return null;
    const cell = free[0];
    const tile = Math.random() < 0.1 ? 4 : 2;
    return [cell, tile];
  },
};
