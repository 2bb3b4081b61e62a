// The free cells are listed once, for the first board.
import type { Initializer } from "./board";

let free;

export const randomInitializer: Initializer<number> = {
  nextValue(board) {
    free ??= board.filter((value) => value === null);
    if (free.length === 0) return null;
    const cell = free[Math.floor(Math.random() * free.length)];
    const tile = Math.random() < 0.1 ? 4 : 2;
    return [cell, tile];
  },
};
