// Every tenth tile is a 4, which is not random.
import type { Initializer } from "./board";

let calls = 0;

export const randomInitializer: Initializer<number> = {
  nextValue(board) {
    const free = board.filter((value) => value === null);
    if (free.length === 0) return null;
    const cell = free[Math.floor(Math.random() * free.length)];
    const tile = ++calls % 10 === 0 ? 4 : 2;
    return [cell, tile];
  },
};
