import type { RatedGame } from "../ratings/rate.js";

/** Two numbered entrants, in their seats. */
export type Pairing = readonly [number, number];

/** Gives the next round from the games of all rounds before it, or nothing when it is over. */
export type Schedule = (played: readonly RatedGame[]) => Pairing[];
