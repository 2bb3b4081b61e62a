import type { Schedule, TournamentResult } from "../types.js";
import { adaptive } from "./adaptive.js";
import { roundRobin } from "./round-robin.js";

/** A round robin whenever there are games enough for everyone to meet. */
export function scheduleKind(size: number, gamesEach: number): TournamentResult["schedule"] {
  return gamesEach >= size - 1 ? "round-robin" : "adaptive";
}

export function chooseSchedule(size: number, gamesEach: number, seed: number): Schedule {
  return scheduleKind(size, gamesEach) === "round-robin"
    ? roundRobin(size, gamesEach)
    : adaptive(size, gamesEach, seed);
}
