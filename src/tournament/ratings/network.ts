import type { RatedGame } from "../types.js";

/** Who has beaten whom. Only pairs that met have links, so it grows with the games alone. */
export interface Network {
  size: number;
  winners: Int32Array;
  losers: Int32Array;
  /** A draw is half a win each way. */
  wins: Float64Array;
}

/** Links are sorted, so that the order of the results cannot change how ratings are rounded. */
export function networkOf(size: number, results: readonly RatedGame[]): Network {
  const wins = new Map<number, number>();
  const add = (winner: number, loser: number, count: number): void => {
    const key = winner * size + loser;
    wins.set(key, (wins.get(key) ?? 0) + count);
  };
  for (const { seats, winner } of results) {
    if (winner !== 1) add(seats[0], seats[1], winner === null ? 0.5 : 1);
    if (winner !== 0) add(seats[1], seats[0], winner === null ? 0.5 : 1);
  }
  const keys = [...Float64Array.from(wins.keys()).sort()];
  return {
    size,
    winners: new Int32Array(keys.map((key) => Math.floor(key / size))),
    losers: new Int32Array(keys.map((key) => key % size)),
    wins: new Float64Array(keys.map((key) => wins.get(key)!)),
  };
}
