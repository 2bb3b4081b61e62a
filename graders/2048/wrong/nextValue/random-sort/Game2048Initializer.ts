// Sorting with a random comparison is no fair shuffle.
import type { Initializer } from "./board";

export const randomInitializer: Initializer<number> = {
  nextValue(board) {
    const free = board.filter((value) => value === null);
    if (free.length === 0) return null;
    const cell = free.sort(() => Math.random() - 0.5)[0];
    const tile = Math.random() < 0.1 ? 4 : 2;
    return [cell, tile];
  },
};
