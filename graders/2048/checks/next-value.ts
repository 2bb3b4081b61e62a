import { apartFrom, show, type Check, type CheckOptions, type Trial } from "gradebox";
import type { Offer } from "../adapters/boards.js";
import type { Answer, asking, drawing, Survey } from "../adapters/offers.js";
import { cellName, EMPTY, freePlaces, gridOf, PLACES, textOf, withTiles } from "../rules/grid.js";
import type { Grid } from "../rules/grid.js";
import { nextValue } from "../subjects.js";
import { drawBoards, expectBoard, smallGrids, STUCK } from "./boards.js";

type OfferTrial = Trial<ReturnType<typeof asking>>;
type Naming = (offer: number) => string;

/** Uneven rows and gaps, so that picking a row first, or walking to the next free cell, shows. */
const LOPSIDED = gridOf(". . . . / 2 . 4 . / 4 8 2 4 / 2 4 8 .");
/** With this many tries for each free cell, a fair pick misses one with a chance below 1e-10. */
const TRIES_PER_CELL = 26;
const FAIR_PICK =
  "List the free cells, and take the one at Math.floor(Math.random() * free.length). " +
  "Rounding, sorting at random, or picking a row first is not fair.";

const freeing = (...places: number[]): Grid => withTiles(STUCK, places, []);
const offersOn = (grid: Grid): number[] =>
  freePlaces(grid).flatMap((place) => [2 * place, 2 * place + 1]);
const placeIn = (offer: number): number => offer >> 1;
const tileIn = (offer: number): number => (offer & 1 ? 4 : 2);
const cellOf = (offer: number): string => `cell ${cellName(placeIn(offer))}`;
const tileOf = (offer: number): string => `a ${tileIn(offer)}`;
const describe = (offer: number): string => `${tileOf(offer)} in ${cellOf(offer)}`;

export function offerIn(answer: Answer): Offer {
  return typeof answer === "number" ? [placeIn(answer), tileIn(answer)] : null;
}

function showAnswer(answer: Answer, name = describe): string {
  return typeof answer === "number" ? name(answer) : show(answer?.[0]);
}

export function expectOffer(trial: Pick<Trial<unknown>, "fail">, grid: Grid, answer: Answer): void {
  const isOffer = typeof answer === "number";
  if (isOffer ? grid[placeIn(answer)] === null : answer?.[0] === null && !grid.includes(null))
    return;
  const isFull = !grid.includes(null);
  const problem = isOffer
    ? "That cell is not free."
    : "That is not a cell of the board with a 2 or a 4.";
  trial.fail({
    reason: isFull ? "The board is full, so there is nothing to offer." : problem,
    expected: isFull ? "null" : "[a free cell, 2 or 4]",
    actual: showAnswer(answer),
    drawing: drawBoards({ board: grid }),
  });
}

/** Asks `times` times, and fails unless every answer is legal. */
function survey(trial: OfferTrial, grid: Grid, times: number): Survey<number> {
  const surveyed = trial.subject(textOf(grid), times);
  if (surveyed.answers.length === 0) trial.fail("nextValue gave no answer.");
  for (const answer of surveyed.answers) expectOffer(trial, grid, answer);
  return surveyed as Survey<number>;
}

function never(trial: OfferTrial, grid: Grid, times: number, what: string): never {
  const reason = `In ${times} tries, it never offered ${what}.`;
  return trial.fail({ reason, drawing: drawBoards({ board: grid }) });
}

export function expectEveryCell(trial: OfferTrial, grid: Grid): void {
  const free = freePlaces(grid);
  const times = TRIES_PER_CELL * free.length;
  const offered = survey(trial, grid, times).answers.map(placeIn);
  const missed = free.filter((place) => !offered.includes(place));
  if (missed.length > 0) never(trial, grid, times, missed.map(cellName).join(", "));
}

/** Any offer may follow any other, where offers of one name count as one. */
function expectEveryPair(trial: OfferTrial, grid: Grid, times: number, name: Naming): void {
  const { answers, followers } = survey(trial, grid, times);
  const pair = (first: number, second: number): string =>
    `${name(second)} right after ${name(first)}`;
  const seen = answers.flatMap((first, at) =>
    answers.filter((second) => followers[at]! & (1 << second)).map((second) => pair(first, second)),
  );
  const wanted = offersOn(grid).flatMap((first) =>
    offersOn(grid).map((second) => pair(first, second)),
  );
  const missed = wanted.find((each) => !seen.includes(each));
  if (missed) never(trial, grid, times, missed);
}

export const openGrids = smallGrids.filter((grid) => grid.includes(null));

const offersFreeCell = nextValue.scenario("offers a free cell with a 2 or a 4", {
  points: 3,
  examples: [[EMPTY], ...PLACES.map((place): [Grid] => [freeing(place)])],
  given: [openGrids],
  runs: 4,
  run: (trial, grid) => void survey(trial, grid, 10),
  hint: "board.filter((value) => value === null) lists the free cells.",
});

/** A stub returns null on a full board too, and leaves every board alone. */
function expectSomeOffer(trial: OfferTrial): void {
  const [answer] = trial.subject(textOf(EMPTY), 1).answers;
  const isNothing = typeof answer !== "number" && (answer?.[0] ?? null) === null;
  if (isNothing) trial.fail("It offers nothing, even on an empty board.");
}

const leavesBoard = nextValue.scenario("leaves the board alone", {
  points: 2,
  after: [offersFreeCell],
  run(trial) {
    const reason = "nextValue changed the board. It only offers, and addNewValue writes.";
    for (const grid of [EMPTY, LOPSIDED, freeing(5)]) {
      const { cells } = trial.subject(textOf(grid), 60);
      expectBoard(trial, { before: grid, expected: grid, actual: cells }, reason);
    }
    expectSomeOffer(trial);
  },
});

const nullWhenFull = nextValue.scenario("returns null on a full board", {
  points: 3,
  after: [offersFreeCell],
  run(trial) {
    for (const grid of [STUCK, EMPTY.map(() => 2)]) {
      const { cells } = survey(trial, grid, 1);
      expectBoard(
        trial,
        { before: grid, expected: grid, actual: cells },
        "A full board must stay as it is.",
      );
    }
    expectSomeOffer(trial);
  },
  hint: "See whether any cell is free before you pick one.",
});

const reachesEveryCell = nextValue.scenario("can offer any free cell", {
  points: 3,
  after: [offersFreeCell],
  examples: [[freeing(0, 1)], [freeing(0, 15)], [EMPTY]],
  given: [openGrids],
  runs: 1,
  run: expectEveryCell,
  hint: FAIR_PICK,
});

const draws = nextValue.with<ReturnType<typeof drawing>>({ through: "offers.drawing" });

/** Judges offers on one board, so that these checks share their draws. Offers of one name are one outcome. */
function oddsCheck(title: string, name: Naming, options: CheckOptions & { within: number }): Check {
  const odds: Record<string, number> = {};
  for (const offer of offersOn(LOPSIDED)) {
    odds[name(offer)] = (odds[name(offer)] ?? 0) + (tileIn(offer) === 2 ? 9 : 1);
  }
  const isLegal = (answer: Answer): boolean =>
    typeof answer === "number" && (name === tileOf || LOPSIDED[placeIn(answer)] === null);
  return draws.distribution(title, {
    ...options,
    cases: [[textOf(LOPSIDED)]],
    odds,
    outcome: (answer) => showAnswer(answer, isLegal(answer) ? name : describe),
    draw: () => drawBoards({ board: LOPSIDED }),
  });
}

const oneFourInTen = oddsCheck("offers a 4 one time in ten", tileOf, {
  points: 4,
  after: [offersFreeCell],
  // One in eleven is 0.0091 below one in ten.
  within: 0.009,
  hint: "Math.random() < 0.1 is true one time in ten. With whole numbers, count how many can come up.",
});

const drawsAfresh = apartFrom({ oneFourInTen }, (lost) =>
  nextValue.scenario("draws afresh each time, and never gives up", {
    points: 2,
    after: [offersFreeCell, reachesEveryCell],
    run(trial) {
      // A right solution misses a pair, even two 4s in a row, with a chance below 1e-9.
      expectEveryPair(trial, freeing(0, 1, 15), 300, cellOf);
      if (lost.oneFourInTen) survey(trial, freeing(9), 6000);
      else expectEveryPair(trial, freeing(9), 6000, tileOf);
    },
    hint: "Keep nothing between calls, and return null only when no cell is free.",
  }),
);

const fairCells = oddsCheck("offers each free cell equally often", cellOf, {
  points: 4,
  after: [offersFreeCell, reachesEveryCell],
  within: 0.017,
  hint: FAIR_PICK,
});

const unrelated = oddsCheck("is as likely to offer a 4 in one cell as in another", describe, {
  points: 1,
  after: [oneFourInTen, fairCells],
  within: 0.017,
  hint: "Call Math.random() once for the cell, and once more for the tile.",
});

export const nextValueChecks = {
  offersFreeCell,
  leavesBoard,
  nullWhenFull,
  reachesEveryCell,
  oneFourInTen,
  drawsAfresh,
  fairCells,
  unrelated,
};
