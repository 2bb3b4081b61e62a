// Rounding halves the odds of the first and the last cell.
import type { Initializer } from "./board";

export const randomInitializer: Initializer<number> = {
  nextValue(board) {
    const free = board.filter((value) => value === null);
    if (free.length === 0) return null;
    const cell = free[Math.round(Math.random() * (free.length - 1))];
    const tile = Math.random() < 0.1 ? 4 : 2;
    return [cell, tile];
  },
};
