import { show, type Trial } from "gradebox";
import type { Offer } from "../adapters/boards.js";
import type { Answer, asking, drawing } from "../adapters/offers.js";
import { cellName, EMPTY, freePlaces, gridOf, PLACES, textOf, withTiles } from "../rules/grid.js";
import type { Grid } from "../rules/grid.js";
import { nextValue } from "../subjects.js";
import { drawBoards, expectBoard, smallGrids, STUCK } from "./boards.js";

/** Uneven rows and gaps, so that picking a row first, or walking to the next free cell, shows. */
const LOPSIDED = ". . . . / 2 . 4 . / 4 8 2 4 / 2 4 8 .";
const THREE_FREE = ". . 8 16 / 4 8 16 2 / 8 16 2 4 / 16 2 4 .";
/** With this many tries for each free cell, a fair pick misses one with a chance below 1e-10. */
const TRIES_PER_CELL = 26;
const FAIR_PICK =
  "List the free cells, and take the one at Math.floor(Math.random() * free.length). " +
  "Rounding, sorting at random, or picking a row first is not fair.";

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

/** The offers from asking `times` times, all of them legal. */
export function legalOffers(
  trial: Trial<ReturnType<typeof asking>>,
  grid: Grid,
  times: number,
): number[] {
  const { answers, cells } = trial.subject(textOf(grid), times);
  const boards = { before: grid, expected: grid, actual: cells };
  expectBoard(
    trial,
    boards,
    "nextValue changed the board. It only offers, and addNewValue writes.",
  );
  if (answers.length === 0) trial.fail("nextValue gave no answer.");
  for (const answer of answers) expectOffer(trial, grid, answer);
  return answers as number[];
}

const offersFreeCell = nextValue.scenario(
  "offers a free cell with a 2 or a 4, and leaves the board alone",
  {
    points: 5,
    examples: [[EMPTY], ...PLACES.map((place): [Grid] => [withTiles(STUCK, [place], [null])])],
    given: [smallGrids.filter((grid) => grid.includes(null))],
    runs: 8,
    run: (trial, grid) => void legalOffers(trial, grid, 20),
    hint: "board.filter((value) => value === null) lists the free cells.",
  },
);

const nullWhenFull = nextValue.scenario("returns null on a full board", {
  points: 3,
  needs: [offersFreeCell],
  run(trial) {
    for (const grid of [STUCK, EMPTY.map(() => 2)]) legalOffers(trial, grid, 20);
  },
  hint: "See whether any cell is free before you pick one.",
});

const reachesEveryCell = nextValue.scenario("can offer any free cell", {
  points: 3,
  needs: [offersFreeCell],
  examples: [[withTiles(STUCK, [0, 1], [])], [withTiles(STUCK, [0, 15], [])], [EMPTY]],
  given: [smallGrids.filter((grid) => grid.includes(null))],
  runs: 5,
  run(trial, grid) {
    const free = freePlaces(grid);
    const times = TRIES_PER_CELL * free.length;
    const offered = new Set(legalOffers(trial, grid, times).map(placeIn));
    const missed = free.filter((place) => !offered.has(place)).map(cellName);
    if (missed.length === 0) return;
    const reason = `In ${times} tries, it never offered ${missed.join(", ")}.`;
    trial.fail({ reason, drawing: drawBoards({ board: grid }) });
  },
  hint: FAIR_PICK,
});

export const draws = nextValue.with<ReturnType<typeof drawing>>({ through: "offers.drawing" });

/** The options of a distribution over offers, in which offers of one name are one outcome. */
export function oddsBy(name: (offer: number) => string): {
  outcome(answer: Answer, rows: string): string;
  odds(rows: string): Record<string, number>;
  draw(rows: string): string;
} {
  return {
    outcome: (answer, rows) =>
      showAnswer(answer, typeof answer === "number" && isFree(rows, answer) ? name : describe),
    odds(rows) {
      const odds: Record<string, number> = {};
      for (const offer of freePlaces(gridOf(rows)).flatMap((place) => [2 * place, 2 * place + 1])) {
        odds[name(offer)] = (odds[name(offer)] ?? 0) + (tileIn(offer) === 2 ? 9 : 1);
      }
      return odds;
    },
    draw: (rows) => drawBoards({ board: gridOf(rows) }),
  };
}

const parsed = new Map<string, Grid>();

function isFree(rows: string, offer: number): boolean {
  if (!parsed.has(rows)) parsed.set(rows, gridOf(rows));
  return parsed.get(rows)![placeIn(offer)] === null;
}

export const byCell = oddsBy(cellOf);

const fairCells = draws.distribution("offers each free cell equally often", {
  points: 4,
  needs: [reachesEveryCell],
  cases: [[LOPSIDED]],
  ...byCell,
  within: 0.025,
  hint: FAIR_PICK,
});

const oneFourInTen = draws.distribution("offers a 4 one time in ten", {
  points: 4,
  needs: [offersFreeCell],
  // With one free cell, these many draws also expose a search that gives up too soon.
  cases: [[textOf(withTiles(STUCK, [9], [null]))]],
  ...oddsBy(tileOf),
  // One in eleven is 0.0091 below one in ten.
  within: 0.009,
  hint: "Math.random() < 0.1 is true one time in ten. With whole numbers, count how many can come up.",
});

const independent = nextValue.scenario("draws the cell and the tile afresh, and apart", {
  points: 2,
  needs: [reachesEveryCell],
  run(trial) {
    // The rarest of these, two 4s in a row, is missed with a chance below 1e-9.
    const [grid, times] = [gridOf(THREE_FREE), 2500];
    const offers = legalOffers(trial, grid, times);
    const possible = freePlaces(grid).flatMap((place) => [2 * place, 2 * place + 1]);
    const never = (what: string): never =>
      trial.fail({
        reason: `In ${times} tries, it never offered ${what}.`,
        drawing: drawBoards({ board: grid }),
      });
    for (const offer of possible) if (!offers.includes(offer)) never(describe(offer));
    for (const [first, second] of possible.flatMap((one) =>
      possible.map((other) => [one, other] as const),
    )) {
      for (const [part, name] of [
        [placeIn, cellOf],
        [tileIn, tileOf],
      ] as const) {
        const follows = (offer: number, at: number): boolean =>
          at > 0 && part(offer) === part(second) && part(offers[at - 1]!) === part(first);
        if (!offers.some(follows)) never(`${name(second)} right after ${name(first)}`);
      }
    }
  },
  hint: "Call Math.random() once for the cell and once for the tile, and keep nothing between calls.",
});

export const nextValueChecks = {
  offersFreeCell,
  nullWhenFull,
  reachesEveryCell,
  fairCells,
  oneFourInTen,
  independent,
};
