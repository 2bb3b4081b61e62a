// A 4 comes one time in eleven.
import type { Initializer } from "./board";

export const randomInitializer: Initializer<number> = {
  nextValue(board) {
    const free = board.filter((value) => value === null);
    if (free.length === 0) return null;
    const cell = free[Math.floor(Math.random() * free.length)];
    const tile = Math.floor(Math.random() * 11) === 0 ? 4 : 2;
    return [cell, tile];
  },
};
