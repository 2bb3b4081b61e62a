// A cell in a crowded row is likelier than one in an empty row.
import type { Initializer } from "./board";

export const randomInitializer: Initializer<number> = {
  nextValue(board) {
    const free = board.filter((value) => value === null);
    if (free.length === 0) return null;
    const pick = (options) => options[Math.floor(Math.random() * options.length)];
    const row = pick([...new Set(free.map(({ i }) => i))]);
    const cell = pick(free.filter(({ i }) => i === row));
    const tile = Math.random() < 0.1 ? 4 : 2;
    return [cell, tile];
  },
};
