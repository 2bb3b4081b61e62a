import {
  deriveSeed,
  equal,
  show,
  StudentFault,
  type Check,
  type CheckOptions,
  type Entrant,
} from "gradebox";
import { Captain, player } from "../referee/captain.js";
import { drawBoard, drawPlacements } from "../referee/drawing.js";
import { placeShipsOf } from "../referee/gunnery.js";
import { ORIENTATIONS } from "../referee/orders.js";
import { CELLS, coordinateOf, placementOf, type Ship } from "../rules/board.js";
import { carryOn } from "./carry-on.js";

/**
 * A search for a cell or an orientation stops once all have been seen. If each comes up in at
 * least 1 game in 1,000, one of the 102 goes unseen with a chance under 102 × 0.999^20000 = 2e-7.
 */
const PATIENCE = 20_000;
/** A placer whose favourite fleet comes up in 9 games of 10 looks fixed with a chance of 1e-9. */
const SAME_FLEETS = 200;

/** A placer that gives this many illegal fleets in a row has too few legal ones to be judged by. */
const MOST_SPARED = 100;

/** One try of a check of legal fleets. A placer that is wrong in 1 game of 15 fails half its tries. */
const GAMES_A_TRY = 10;

const withCaptain = carryOn((student, seed) => new Captain(student, { seed, games: PATIENCE }));

function check(
  title: string,
  options: CheckOptions & { tries?: number },
  judge: (captain: Captain, seed: number) => void,
): Check {
  return player.referee(title, {
    ...options,
    part: "placement",
    run: (student, seed) => withCaptain(student, seed, (captain) => judge(captain, seed)),
  });
}

/** A fleet for each game. Up to `spared` games in a row may go wrong, and give none. */
function* fleetsOf(captain: Captain, games: number, spared = 0): Generator<Ship[]> {
  for (let game = 0, wrong = 0; game < games; game++) {
    try {
      captain.newGame();
      const fleet = placeShipsOf(captain);
      wrong = 0;
      yield fleet;
    } catch (error) {
      if (!(error instanceof StudentFault) || error.isCostly || ++wrong > spared) throw error;
    }
  }
}

/** The fleet of the first game after loading, time and again. That is what a tournament sees. */
function* firstFleetsOf(student: Entrant, seed: number, games: number): Generator<Ship[]> {
  for (let game = 0; game < games; game++) {
    const captain = new Captain(student, { seed: deriveSeed(seed, game), games: 1 });
    const fleets = [...fleetsOf(captain, 1, MOST_SPARED)];
    captain.close();
    yield* fleets;
  }
}

/** Whether `placeShips` is sound for game after game in which nobody shoots. */
export function placesWell(student: Entrant, seed: number): boolean {
  const games = 1_000;
  const captain = new Captain(student, { seed, games });
  try {
    Array.from(fleetsOf(captain, games));
    return true;
  } catch (error) {
    if (error instanceof StudentFault) return false;
    throw error;
  } finally {
    captain.close();
  }
}

export function legalFleets(title: string, games: number, points: number, after: Check[]): Check {
  return check(
    title,
    {
      points,
      after,
      tries: games / GAMES_A_TRY,
      hint:
        "Test every cell of a ship against the edges and against the ships before it. " +
        "Start each game with an empty board: a variable outside the class lasts from game to game.",
    },
    (captain) => void Array.from(fleetsOf(captain, GAMES_A_TRY)),
  );
}

function requireVariety(student: Entrant, fleets: Iterable<Ship[]>, reason: string): void {
  let first: Ship[] | undefined;
  for (const fleet of fleets) if (!equal((first ??= fleet), fleet)) return;
  throw student.fault({
    reason,
    expected: "a fleet that changes from game to game",
    actual: `this one, ${SAME_FLEETS} times`,
    drawing: first && drawPlacements(first.map(placementOf)),
  });
}

const legal = legalFleets("puts each ship on the board once, with no overlap", 300, 12, []);

/** An illegal fleet costs its points in `legal`, so these checks judge the legal ones. */
function ofLegalFleets(
  title: string,
  options: CheckOptions,
  judge: (captain: Captain, seed: number) => void,
): Check {
  return check(title, { ...options, after: [legal, ...(options.after ?? [])] }, judge);
}

const varies = ofLegalFleets(
  "places at random in every game",
  {
    points: 4,
    hint: "Call Math.random() for each game. Code outside the class runs only once, when the file loads.",
  },
  (captain, seed) => {
    const inARow = fleetsOf(captain, SAME_FLEETS, MOST_SPARED);
    requireVariety(captain.entrant, inARow, "Every new Player places its ships in the same way.");
    const firsts = firstFleetsOf(captain.entrant, seed, SAME_FLEETS);
    requireVariety(
      captain.entrant,
      firsts,
      "The first game after loading always has the same fleet.",
    );
  },
);

const bothWays = ofLegalFleets(
  "uses both orientations",
  {
    points: 3,
    after: [varies],
    hint: "Draw each ship's orientation at random, for example with Math.random() < 0.5.",
  },
  (captain) => {
    const unseen = new Set(ORIENTATIONS);
    let last: Ship[] = [];
    for (last of fleetsOf(captain, PATIENCE, MOST_SPARED)) {
      for (const ship of last) unseen.delete(placementOf(ship).orientation);
      if (unseen.size === 0) return;
    }
    throw captain.entrant.fault({
      reason: `In ${PATIENCE.toLocaleString("en")} games, no ship was ${[...unseen].join()}.`,
      expected: "both orientations",
      actual: `only ${show(placementOf(last[0]!).orientation)}, as here`,
      drawing: drawPlacements(last.map(placementOf)),
    });
  },
);

const everyCell = ofLegalFleets(
  "uses every cell, sooner or later",
  {
    points: 5,
    after: [varies],
    hint: "A ship of size 3 can start anywhere from 0 to 7 along its length, and from 0 to 9 across it.",
  },
  (captain) => {
    const unused = new Set(CELLS);
    for (const fleet of fleetsOf(captain, PATIENCE, MOST_SPARED)) {
      for (const { cells } of fleet) for (const cell of cells) unused.delete(cell);
      if (unused.size === 0) return;
    }
    const board = drawBoard(
      (cell) => (unused.has(cell) ? "?" : "."),
      [...unused].map(coordinateOf),
    );
    throw captain.entrant.fault({
      reason: `In ${PATIENCE.toLocaleString("en")} games, some cells never held a ship.`,
      expected: `all ${CELLS.length} cells used`,
      actual: `${CELLS.length - unused.size} cells used`,
      drawing: `${board}\n[?] never used`,
    });
  },
);

const keepsFleet = ofLegalFleets(
  "leaves FLEET as it is",
  {
    points: 2,
    hint: "The next game needs FLEET too. Work on a copy: FLEET.map((ship) => ({ ...ship })).",
  },
  (captain) => {
    fleetsOf(captain, MOST_SPARED + 1, MOST_SPARED).next();
    const actual = captain.mendFleet();
    if (actual === undefined) return;
    throw captain.entrant.fault({
      reason: "Placing the ships changed FLEET.",
      calls: ["new Player().placeShips()", "FLEET"],
      expected: "the same five ships, with the same sizes",
      actual,
    });
  },
);

export const placementChecks = { legal, varies, bothWays, everyCell, keepsFleet };
