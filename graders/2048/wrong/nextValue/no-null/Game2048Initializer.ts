// On a full board it offers undefined as a cell.
import type { Initializer } from "./board";

export const randomInitializer: Initializer<number> = {
  nextValue(board) {
    const free = board.filter((value) => value === null);
    const cell = free[Math.floor(Math.random() * free.length)];
    const tile = Math.random() < 0.1 ? 4 : 2;
    return [cell, tile];
  },
};
