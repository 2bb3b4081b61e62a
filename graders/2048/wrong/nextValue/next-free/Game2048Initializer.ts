// From a random cell it walks to the next free one, which favours those behind tiles.
import type { Initializer } from "./board";

export const randomInitializer: Initializer<number> = {
  nextValue(board) {
    const free = board.filter((value) => value === null);
    if (free.length === 0) return null;
    const start = Math.floor(Math.random() * 16);
    const cell = free.find(({ i, j }) => (i - 1) * 4 + j - 1 >= start) ?? free[0];
    const tile = Math.random() < 0.1 ? 4 : 2;
    return [cell, tile];
  },
};
