import type { Pairing, Schedule } from "../types.js";

/**
 * Seats the entrants in a ring. A lap pairs each with the one a fixed distance on, which gives
 * everyone one game in each seat.
 */
function* laps(size: number, gamesEach: number): Generator<Pairing[]> {
  const lap = (distance: number): Pairing[] =>
    Array.from({ length: size }, (_, entrant) => [entrant, (entrant + distance) % size]);
  // One game each. In an odd field, that takes one entrant twice.
  const halfLap = (): Pairing[] =>
    size % 2 === 0 ? lap(size / 2).slice(0, size / 2) : lap(1).filter(([from]) => from % 2 === 0);

  for (let cycle = 0; cycle * (size - 1) < gamesEach; cycle++) {
    const games = Math.min(size - 1, gamesEach - cycle * (size - 1));
    const seat = (pairings: Pairing[]): Pairing[] =>
      cycle % 2 === 0 ? pairings : pairings.map(([a, b]) => [b, a]);
    for (let done = 0; done + 2 <= games; done += 2) yield seat(lap((size - 1 - done) >> 1));
    if (games % 2 === 1) yield seat(halfLap());
  }
}

/**
 * Everyone meets everyone, as evenly as `gamesEach` allows. Rounds double, so that workers seldom
 * wait. They start at two games each, and again after an overrun, so that a hang is found cheaply.
 */
export function roundRobin(size: number, gamesEach: number): Schedule {
  const remaining = laps(size, gamesEach);
  return (played) => {
    const lastOverrun = played.findLastIndex(({ forfeit }) => forfeit?.overran);
    const wanted = Math.max(size, played.length - 1 - lastOverrun);
    const round: Pairing[][] = [];
    let games = 0;
    while (games < wanted) {
      const lap = remaining.next();
      if (lap.done) break;
      round.push(lap.value);
      games += lap.value.length;
    }
    return round.flat();
  };
}
