import { deriveSeed, equal, show, StudentFault, type Check, type Entrant } from "gradebox";
import { Captain, player } from "../referee/captain.js";
import { drawBoard, drawPlacements } from "../referee/drawing.js";
import { placeShipsOf } from "../referee/gunnery.js";
import { ORIENTATIONS } from "../referee/orders.js";
import { CELLS, coordinateOf, placementOf, type Ship } from "../rules/board.js";

/**
 * A search for a cell or an orientation stops once all have been seen. If each comes up in at
 * least 1 game in 1,000, one of the 102 goes unseen with a chance under 102 × 0.999^20000 = 2e-7.
 */
const PATIENCE = 20_000;
/** A placer whose favourite fleet comes up in 9 games of 10 looks fixed with a chance of 1e-9. */
const SAME_FLEETS = 200;

const part = "placement";

/** The fleets of one game after another. FLEET is mended between them, as it has its own check. */
function* fleetsOf(student: Entrant, seed: number, games: number): Generator<Ship[]> {
  const captain = new Captain(student, { seed, games });
  for (let game = 0; game < games; game++) {
    captain.newGame();
    yield placeShipsOf(captain);
    captain.mendFleet();
  }
}

/** The fleet of the first game after loading, time and again. That is what a tournament sees. */
function* firstFleetsOf(student: Entrant, seed: number, games: number): Generator<Ship[]> {
  for (let game = 0; game < games; game++) {
    const captain = new Captain(student, { seed: deriveSeed(seed, game), games: 1 });
    captain.newGame();
    const fleet = placeShipsOf(captain);
    captain.close();
    yield fleet;
  }
}

/** Whether `placeShips` is sound for game after game in which nobody shoots. */
export function placesWell(student: Entrant, seed: number): boolean {
  try {
    Array.from(fleetsOf(student, seed, 1_000));
    return true;
  } catch (error) {
    if (error instanceof StudentFault) return false;
    throw error;
  }
}

export function legalFleets(title: string, games: number, points: number, needs: Check[]): Check {
  return player.referee(title, {
    part,
    points,
    needs,
    hint:
      "Test every cell of a ship against the edges and against the ships before it. " +
      "Start each game with an empty board: a variable outside the class lasts from game to game.",
    run: (student, seed) => void Array.from(fleetsOf(student, seed, games)),
  });
}

function requireVariety(student: Entrant, fleets: Iterable<Ship[]>, reason: string): void {
  let first: Ship[] | undefined;
  for (const fleet of fleets) if (!equal((first ??= fleet), fleet)) return;
  throw student.fault({
    reason,
    expected: "a fleet that changes from game to game",
    actual: `this one, ${SAME_FLEETS} times`,
    drawing: drawPlacements(first!.map(placementOf)),
  });
}

const legal = legalFleets("puts each ship on the board once, with no overlap", 200, 12, []);

const varies = player.referee("places at random in every game", {
  part,
  points: 4,
  needs: [legal],
  hint: "Call Math.random() for each game. Code outside the class runs only once, when the file loads.",
  run(student, seed) {
    const inARow = fleetsOf(student, seed, SAME_FLEETS);
    requireVariety(student, inARow, "Every new Player places its ships in the same way.");
    const firsts = firstFleetsOf(student, seed, SAME_FLEETS);
    requireVariety(student, firsts, "The first game after loading always has the same fleet.");
  },
});

const bothWays = player.referee("uses both orientations", {
  part,
  points: 3,
  needs: [varies],
  hint: "Draw each ship's orientation at random, for example with Math.random() < 0.5.",
  run(student, seed) {
    const unseen = new Set(ORIENTATIONS);
    let last: Ship[] = [];
    for (last of fleetsOf(student, seed, PATIENCE)) {
      for (const ship of last) unseen.delete(placementOf(ship).orientation);
      if (unseen.size === 0) return;
    }
    throw student.fault({
      reason: `In ${PATIENCE.toLocaleString("en")} games, no ship was ${[...unseen].join()}.`,
      expected: "both orientations",
      actual: `only ${show(placementOf(last[0]!).orientation)}, as here`,
      drawing: drawPlacements(last.map(placementOf)),
    });
  },
});

const everyCell = player.referee("uses every cell, sooner or later", {
  part,
  points: 5,
  needs: [varies],
  hint: "A ship of size 3 can start anywhere from 0 to 7 along its length, and from 0 to 9 across it.",
  run(student, seed) {
    const unused = new Set(CELLS);
    for (const fleet of fleetsOf(student, seed, PATIENCE)) {
      for (const { cells } of fleet) for (const cell of cells) unused.delete(cell);
      if (unused.size === 0) return;
    }
    const board = drawBoard(
      (cell) => (unused.has(cell) ? "?" : "."),
      [...unused].map(coordinateOf),
    );
    throw student.fault({
      reason: `In ${PATIENCE.toLocaleString("en")} games, some cells never held a ship.`,
      expected: `all ${CELLS.length} cells used`,
      actual: `${CELLS.length - unused.size} cells used`,
      drawing: `${board}\n[?] never used`,
    });
  },
});

const keepsFleet = player.referee("leaves FLEET as it is", {
  part,
  points: 2,
  needs: [legal],
  hint: "The next game needs FLEET too. Work on a copy: FLEET.map((ship) => ({ ...ship })).",
  run(student, seed) {
    const captain = new Captain(student, { seed, games: 1 });
    captain.newGame();
    placeShipsOf(captain);
    const actual = captain.mendFleet();
    if (actual === undefined) return;
    throw student.fault({
      reason: "Placing the ships changed FLEET.",
      calls: ["new Player().placeShips()", "FLEET"],
      expected: "the same five ships, with the same sizes",
      actual,
    });
  },
});

export const placementChecks = { legal, varies, bothWays, everyCell, keepsFleet };
