// After 100 misses it takes the board for full.
import type { Initializer } from "./board";

export const randomInitializer: Initializer<number> = {
  nextValue(board) {
    const free = board.filter((value) => value === null);
    if (free.length === 0) return null;
    const tries = Array.from(
      { length: 100 },
      () => board.getAllCells()[Math.floor(Math.random() * 16)],
    );
    const cell = tries.find((each) => free.includes(each));
    if (!cell) return null;
    const tile = Math.random() < 0.1 ? 4 : 2;
    return [cell, tile];
  },
};
