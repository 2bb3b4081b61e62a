// One random number picks both, so only the first cells get a 4.
import type { Initializer } from "./board";

export const randomInitializer: Initializer<number> = {
  nextValue(board) {
    const free = board.filter((value) => value === null);
    if (free.length === 0) return null;
    const roll = Math.random();
    const cell = free[Math.floor(roll * free.length)];
    const tile = roll < 0.1 ? 4 : 2;
    return [cell, tile];
  },
};
