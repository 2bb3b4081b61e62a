import { apartFrom, fc, type Trial } from "gradebox";
import type { movingBoard } from "../adapters/boards.js";
import { DIRECTIONS, EMPTY, lineOf, textOf, withTiles } from "../rules/grid.js";
import type { Direction, Grid, Tile } from "../rules/grid.js";
import { afterMove } from "../rules/moves.js";
import { moveValues } from "../subjects.js";
import {
  directions,
  EVERY_LINE,
  expectBoard,
  expectFlag,
  expectHonestFlags,
  smallGrids,
  STUCK,
} from "./boards.js";

type BoardTrial = Trial<ReturnType<typeof movingBoard>>;
type Move = [grid: Grid, direction: Direction];

function tryMove(
  trial: BoardTrial,
  ...[before, direction]: Move
): { after: Grid; returned: unknown } {
  const after = afterMove(before, direction);
  const [returned, actual] = trial.subject(textOf(before), direction);
  expectBoard(trial, { before, expected: after, actual });
  return { after, returned };
}

export function expectMove(trial: BoardTrial, ...move: Move): void {
  const { after, returned } = tryMove(trial, ...move);
  expectFlag(trial, returned, { before: move[0], after });
}

/** The same tiles in each of the 16 lines in turn. */
function inEveryLine(tiles: Tile[], around = EMPTY): Move[] {
  return EVERY_LINE.map(([direction, lane]) => [
    withTiles(around, lineOf(direction, lane), tiles),
    direction,
  ]);
}

const inEveryDirection = (grid: Grid): Move[] => DIRECTIONS.map((direction) => [grid, direction]);

const slides = moveValues.scenario("slides a tile to the given side", {
  points: 5,
  examples: inEveryLine([null, null, null, 2]),
  given: [fc.nat(15).map((place) => withTiles(EMPTY, [place], [2])), directions],
  runs: 5,
  run: tryMove,
  hint: "LEFT and RIGHT move rows, UP and DOWN columns, from 1 to board.width. RIGHT and DOWN need the cells reversed.",
});

const wholeBoard = moveValues.scenario("moves and merges every row or column", {
  points: 6,
  after: [slides],
  examples: [...inEveryLine([2, 2, 2]), ...inEveryDirection(EMPTY.map(() => 2))],
  given: [smallGrids, directions],
  runs: 20,
  run: tryMove,
  hint: "Move each line once, also after another has moved: ||, && and some() stop as soon as they know the answer.",
});

const FLAG_CASES = [
  ...inEveryDirection(EMPTY),
  ...inEveryLine([null, 2]),
  ...inEveryLine([2]).filter((_, index) => index % 4 === 0),
  ...inEveryDirection(STUCK),
  ...inEveryLine([32, 64, 128, 128], STUCK),
  ...inEveryDirection(EMPTY.map(() => 2)),
];

const reportsChange = apartFrom({ slides, wholeBoard }, (lost) => {
  const title = "returns true exactly when the board changed";
  const options = {
    points: 6,
    after: [slides, wholeBoard],
    hint: "The board changed if any one of its lines did, be it the first or the last.",
  };
  if (lost.slides || lost.wholeBoard) {
    const run = (trial: BoardTrial): void =>
      expectHonestFlags(trial, FLAG_CASES, ([grid, side]) => trial.subject(textOf(grid), side));
    return moveValues.scenario(title, { ...options, run });
  }
  return moveValues.scenario(title, {
    ...options,
    examples: FLAG_CASES,
    given: [smallGrids, directions],
    runs: 10,
    run: expectMove,
  });
});

export const moveBoardChecks = { slides, wholeBoard, reportsChange };
