import { deriveSeed, seededRandom, type Check, type CheckOptions, type Entrant } from "gradebox";
import { player } from "../referee/captain.js";
import { Gunnery } from "../referee/gunnery.js";
import { randomFleet, type Ship } from "../rules/board.js";
import { Ocean } from "../rules/ocean.js";
import { EDGES, ElusiveOcean, fleetsCovering, touchingFleet } from "./awkward-fleets.js";
import { carryOn } from "./carry-on.js";
import { placesWell } from "./placement.js";

interface ShootingOptions extends CheckOptions {
  fleets(random: () => number): Ship[][];
  /** The ships stay out of the way for as long as the shots leave them room. */
  elusive?: boolean;
}

/** More than all the shooting checks play together, to set their CPU time. */
const GAMES = 20;

const withGunnery = carryOn(
  (student, seed) => new Gunnery(student, { seed: deriveSeed(seed, "guest"), games: GAMES }),
);

function requireSinking(student: Entrant, gunnery: Gunnery, ocean: Ocean): void {
  const actual = gunnery.sink(ocean);
  if (actual === undefined) return;
  throw student.fault({
    reason: "Playing a game changed FLEET.",
    expected: "the same five ships, with the same sizes",
    actual,
    hint: "The next game needs FLEET too. Cross ships off a copy: FLEET.map((ship) => ({ ...ship })).",
  });
}

/** The placement checks fire no shots, so they cannot see what shooting does to the next fleet. */
function requireNoHarmToPlacing(student: Entrant, gunnery: Gunnery, seed: number): void {
  const fault = gunnery.takeLaterFault();
  if (!fault || !placesWell(student, deriveSeed(seed, "placing"))) return;
  throw student.fault({
    ...fault.failure,
    hint: "It happens only after a game has been played, so the shooting changes something that placeShips needs.",
  });
}

/** The player must sink each fleet in turn, with legal shots alone. */
export function sinksFleets(title: string, options: ShootingOptions): Check {
  const { fleets, elusive, ...checkOptions } = options;
  // Every student meets the same fleets, so they are made once.
  let made: { seed: number; fleets: Ship[][] } | undefined;
  return player.referee(title, {
    ...checkOptions,
    part: "shooting",
    run(student, seed) {
      if (made?.seed !== seed)
        made = { seed, fleets: fleets(seededRandom(deriveSeed(seed, "fleets"))) };
      const escapes = seededRandom(deriveSeed(seed, "escapes"));
      const oceans = made.fleets.map((fleet) =>
        elusive ? new ElusiveOcean(fleet, escapes) : new Ocean(fleet),
      );
      withGunnery(student, seed, (gunnery) => {
        for (const ocean of oceans) requireSinking(student, gunnery, ocean);
        requireNoHarmToPlacing(student, gunnery, seed);
      });
    },
  });
}

const finishes = sinksFleets("sinks a fleet with legal shots, one game after another", {
  points: 10,
  fleets: (random) => [randomFleet(random), randomFleet(random)],
  hint:
    "Note every cell that you shoot at, and look it up just before you shoot. Keep the notes in " +
    "a field: a static one, or a variable outside the class, still holds the last game's.",
});

const edges = sinksFleets("sinks ships on the edges and in the corners", {
  points: 5,
  needs: [finishes],
  fleets: (random) => fleetsCovering(EDGES, random),
  hint: "A cell on the edge has fewer than four neighbours. Rows and columns run from 0 to 9.",
});

const touching = sinksFleets("sinks ships that touch", {
  points: 6,
  needs: [edges],
  fleets: (random) => [5, 1, 2].map((contact) => touchingFleet(contact, random)),
  hint: "Hits in a line may belong to several ships, and a sunk ship's neighbour may hold another.",
});

const longGame = sinksFleets("keeps going when every guess is unlucky", {
  points: 5,
  needs: [touching],
  fleets: (random) => Array.from({ length: 4 }, () => randomFleet(random)),
  elusive: true,
  hint: "When your list or pattern of good cells runs out, any cell that you have not shot at will do.",
});

export const shootingChecks = { finishes, edges, touching, longGame };
