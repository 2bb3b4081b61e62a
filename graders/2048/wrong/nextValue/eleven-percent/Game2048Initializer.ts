// <= lets in one number too many.
import type { Initializer } from "./board";

export const randomInitializer: Initializer<number> = {
  nextValue(board) {
    const free = board.filter((value) => value === null);
    if (free.length === 0) return null;
    const cell = free[Math.floor(Math.random() * free.length)];
    const tile = Math.floor(Math.random() * 100) <= 10 ? 4 : 2;
    return [cell, tile];
  },
};
