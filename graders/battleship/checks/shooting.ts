import {
  apartFrom,
  deriveSeed,
  seededRandom,
  StudentFault,
  type Check,
  type CheckOptions,
  type Entrant,
} from "gradebox";
import { player } from "../referee/captain.js";
import { Gunnery } from "../referee/gunnery.js";
import { randomFleet, type Ship } from "../rules/board.js";
import { Ocean } from "../rules/ocean.js";
import { EDGES, ElusiveOcean, fleetsCovering, touchingFleet } from "./awkward-fleets.js";
import { carryOn } from "./carry-on.js";
import { placesWell } from "./placement.js";
import { RUN_LENGTH, shotsPerGame } from "./random-games.js";

/** The games for which a sandbox has CPU time. */
const GAMES = 20;
/** A player that goes wrong in 3 games of 4 finishes one of this many with a chance of 99.98%. */
const FRESH_LOADS = 30;

/** Strength plays these games in any case, and they show a fault that a few games would miss. */
const IN_PROPORTION = { tries: 1, watches: { games: shotsPerGame, first: RUN_LENGTH } };

const withGunnery = carryOn(
  (student, seed) => new Gunnery(student, { seed: deriveSeed(seed, "guest"), games: GAMES }),
  (gunnery) => gunnery.games >= GAMES,
);

interface ShootingOptions extends CheckOptions {
  fleets(random: () => number): Ship[][];
  /** The ships stay out of the way for as long as the shots leave them room. */
  elusive?: boolean;
  /** Illegal shots cost their points elsewhere, so it is enough that one game is finished. */
  sparing?: boolean;
  /** Judges what the games have left behind. */
  afterwards?(student: Entrant, gunnery: Gunnery, seed: number): void;
}

function faultOf(play: () => void): StudentFault | undefined {
  try {
    play();
    return undefined;
  } catch (error) {
    if (error instanceof StudentFault) return error;
    throw error;
  }
}

function sinkSome(gunnery: Gunnery, oceans: Ocean[]): void {
  let unfinished = 0;
  for (const ocean of oceans) {
    const fault = faultOf(() => gunnery.sink(ocean));
    if (fault && (fault.isCostly || ++unfinished === oceans.length)) throw fault;
  }
}

/** With `fresh`, each game has a load of its own, and so nothing that an earlier one left. */
function sinking(title: string, options: ShootingOptions, fresh: boolean): Check {
  const { fleets, elusive, sparing, afterwards, ...checkOptions } = options;
  // Every student meets the same fleets, so they are made once.
  let made: { seed: number; fleets: Ship[][] } | undefined;
  return player.referee(title, {
    ...checkOptions,
    ...(!sparing && IN_PROPORTION),
    part: "shooting",
    run(student, seed) {
      if (made?.seed !== seed)
        made = { seed, fleets: fleets(seededRandom(deriveSeed(seed, "fleets"))) };
      const escapes = seededRandom(deriveSeed(seed, "escapes"));
      const oceans = made.fleets.map((fleet) =>
        elusive ? new ElusiveOcean(fleet, escapes) : new Ocean(fleet),
      );
      const play = (gunnery: Gunnery): void => {
        if (sparing) sinkSome(gunnery, oceans);
        else for (const ocean of oceans) gunnery.sink(ocean);
        afterwards?.(student, gunnery, seed);
      };
      if (!fresh) return withGunnery(student, seed, play);
      const gunnery = new Gunnery(student, { seed: deriveSeed(seed, "guest"), games: 1, fresh });
      play(gunnery);
      gunnery.close();
    },
  });
}

/** Loads the player and plays random fleets. It gives the games finished before any fault. */
function playAfterLoading(
  student: Entrant,
  seed: number,
  games: number,
): { finished: number; fault?: StudentFault } {
  const random = seededRandom(deriveSeed(seed, "fleets"));
  const gunnery = new Gunnery(student, { seed: deriveSeed(seed, "guest"), games: GAMES });
  let finished = 0;
  const fault = faultOf(() => {
    for (; finished < games; finished++) gunnery.sink(new Ocean(randomFleet(random)));
  });
  gunnery.close();
  return { finished, fault };
}

/** Judges the game that follows `earlier` finished ones after a load. */
function opens(earlier: number, title: string, options: CheckOptions): Check {
  return player.referee(title, {
    ...options,
    ...IN_PROPORTION,
    part: "shooting",
    run(student, seed) {
      for (let load = 1; ; load++) {
        const { finished, fault } = playAfterLoading(student, deriveSeed(seed, load), earlier + 1);
        if (!fault) return;
        if (finished === earlier || fault.isCostly || load === FRESH_LOADS) throw fault;
      }
    },
  });
}

const finishes = opens(0, "sinks a fleet with legal shots", { points: 7 });

const startsAfresh = opens(1, "starts each game afresh", {
  points: 3,
  after: [finishes],
  hint:
    "If the first game goes well and a later one never does, keep your notes in a field. A static " +
    "one, or a variable outside the class, still holds the last game's.",
});

/** The player must sink each fleet in turn, with legal shots alone. */
export function sinksFleets(title: string, options: ShootingOptions): Check {
  const after = [finishes, ...(options.after ?? [])];
  return apartFrom({ startsAfresh }, (lost) =>
    sinking(title, { ...options, after }, lost.startsAfresh),
  );
}

const edges = sinksFleets("sinks ships on the edges and in the corners", {
  points: 5,
  fleets: (random) => fleetsCovering(EDGES, random),
  hint: "A cell on the edge has fewer than four neighbours. Rows and columns run from 0 to 9.",
});

const touching = sinksFleets("sinks ships that touch", {
  points: 6,
  after: [edges],
  fleets: (random) => [5, 1, 2].map((contact) => touchingFleet(contact, random)),
  hint: "Hits in a line may belong to several ships, and a sunk ship's neighbour may hold another.",
});

const longGame = sinksFleets("keeps going when every guess is unlucky", {
  // No other games are this long, so luck may decide all of these points.
  points: 3,
  after: [edges, touching],
  fleets: (random) => Array.from({ length: 4 }, () => randomFleet(random)),
  elusive: true,
  hint: "When your list or pattern of good cells runs out, any cell that you have not shot at will do.",
});

function requireNoHarm(student: Entrant, gunnery: Gunnery, seed: number): void {
  if (gunnery.changedFleet !== undefined) {
    throw student.fault({
      reason: "Playing a game changed FLEET.",
      expected: "the same five ships, with the same sizes",
      actual: gunnery.changedFleet,
      hint: "The next game needs FLEET too. Cross ships off a copy: FLEET.map((ship) => ({ ...ship })).",
    });
  }
  // The placement checks fire no shots, so they cannot see what shooting does to the next fleet.
  const fault = gunnery.takeLaterFault();
  if (!fault || !placesWell(student, deriveSeed(seed, "placing"))) return;
  throw student.fault({
    ...fault.failure,
    hint: "It happens only after a game has been played, so the shooting changes something that placeShips needs.",
  });
}

const keepsFleet = apartFrom({ finishes, edges, touching, longGame }, (lost) => {
  const games = Object.values(lost).includes(true) ? 10 : 2;
  return sinksFleets("leaves FLEET, and all that placeShips needs, as it is", {
    points: 2,
    after: [edges, touching, longGame],
    sparing: true,
    fleets: (random) => Array.from({ length: games }, () => randomFleet(random)),
    afterwards: requireNoHarm,
  });
});

export const shootingChecks = { finishes, startsAfresh, edges, touching, longGame, keepsFleet };
