// The first two games of the shooting checks, and which of two rules a fault in them breaks.
import { deriveSeed, seededRandom, StudentFault, type Entrant } from "gradebox";
import { Gunnery } from "../referee/gunnery.js";
import { randomFleet } from "../rules/board.js";
import { Ocean } from "../rules/ocean.js";
import { carryOn } from "./carry-on.js";

/** More than all the shooting checks play together, to set their CPU time. */
const GAMES = 20;
/** A fault that comes in one game of five shows in this many with a chance of 99.9%. */
const FRESH_LOADS = 30;

export const withGunnery = carryOn(
  (student, seed) => new Gunnery(student, { seed: deriveSeed(seed, "guest"), games: GAMES }),
);

export interface Opening {
  /** It came in the first game after a load. */
  first?: StudentFault;
  /** No game was finished after another, or only such games went wrong. */
  later?: StudentFault;
}

export function faultOf(play: () => void): StudentFault | undefined {
  try {
    play();
    return undefined;
  } catch (error) {
    if (error instanceof StudentFault) return error;
    throw error;
  }
}

function playOpening(student: Entrant, seed: number): Opening {
  const random = seededRandom(deriveSeed(seed, "fleets"));
  let finished = 0;
  const playInARow = (gunnery: Gunnery, games: number): void => {
    for (; finished < games; finished++) gunnery.sink(new Ocean(randomFleet(random)));
  };
  const fault = faultOf(() => withGunnery(student, seed, (gunnery) => playInARow(gunnery, 2)));
  if (!fault) return {};

  // A fault that comes now and then may have come in the second game by chance.
  let first = finished === 0 ? fault : undefined;
  let goesOn = false;
  for (let load = 0; load < FRESH_LOADS; load++) {
    if (first && (goesOn || first.event.kind === "overran")) break;
    const games = first ? 2 : 1;
    finished = 0;
    const again = faultOf(() => {
      const gunnery = new Gunnery(student, { seed: deriveSeed(seed, "guest", load), games });
      try {
        playInARow(gunnery, games);
      } finally {
        gunnery.close();
      }
    });
    if (finished === 0) first ??= again;
    if (again?.event.kind === "overran") break;
    goesOn ||= finished === 2;
  }
  return { first, later: goesOn ? undefined : fault };
}

const openings = new WeakMap<Entrant, Opening>();

/** Two checks judge these games, so they are played once. */
export function openingOf(student: Entrant, seed: number): Opening {
  if (!openings.has(student)) openings.set(student, playOpening(student, seed));
  return openings.get(student)!;
}
