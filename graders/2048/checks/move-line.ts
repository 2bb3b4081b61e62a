import { apartFrom, fc, type Trial } from "gradebox";
import type { movingLine } from "../adapters/boards.js";
import { EMPTY, LANES, lineOf, PLACES, textOf, withTiles } from "../rules/grid.js";
import type { Direction, Grid, Tile } from "../rules/grid.js";
import { afterLineMove } from "../rules/moves.js";
import { moveValuesInRowOrColumn } from "../subjects.js";
import {
  directions,
  EVERY_LINE,
  everyPattern,
  expectBoard,
  expectFlag,
  expectHonestFlags,
  lanes,
  smallGrids,
  tileFrom,
} from "./boards.js";

type LineTrial = Trial<ReturnType<typeof movingLine>>;
type Move = [grid: Grid, direction: Direction, lane: number];

function tryMove(
  trial: LineTrial,
  [before, direction, lane]: Move,
  { needsNull = false } = {},
): { after: Grid; returned: unknown; keptCells: boolean } {
  const after = afterLineMove(before, lineOf(direction, lane));
  const [returned, actual, keptCells] = trial.subject(textOf(before), direction, lane);
  // Whether an emptied cell holds null or undefined has a check of its own.
  const cells = needsNull ? actual : actual.map((cell) => cell ?? null);
  expectBoard(trial, { before, expected: after, actual: cells });
  return { after, returned, keptCells };
}

export function expectLineMove(trial: LineTrial, move: Move, needsNull = false): void {
  const { after, returned } = tryMove(trial, move, { needsNull });
  expectFlag(trial, returned, { before: move[0], after });
}

/** A board that holds nothing but one line. */
function alone(tiles: readonly Tile[], direction: Direction = "LEFT", lane = 0): Move {
  return [withTiles(EMPTY, lineOf(direction, lane), tiles), direction, lane];
}

const lines: fc.Arbitrary<Tile[]> = fc.tuple(...LANES.map(() => tileFrom([null, 2, 4, 8, 16])));

const slides = moveValuesInRowOrColumn.scenario("slides the tiles towards the first cell", {
  points: 3,
  examples: [[[null, 2]], [[2]], [[2, null, 4]], [[null, 2, null, 4]], [[null, 8, 4, 2]]],
  given: [fc.shuffledSubarray<Tile>([null, null, 2, 4, 8], { maxLength: 4 })],
  runs: 5,
  run: (trial, tiles) => void tryMove(trial, alone(tiles)),
  hint: "Write the packed values back from cells[0] on, and null in the cells that are left over.",
});

const writesNull = moveValuesInRowOrColumn.scenario("leaves null in the empty cells", {
  points: 1,
  after: [slides],
  run(trial) {
    for (const tiles of [[null, 2], [2, 2], [2, 2, 2, 2], [2, null, 4, 8], []]) {
      const [before, ...line] = alone(tiles);
      const [, actual] = trial.subject(textOf(before), ...line);
      if (actual.includes(undefined))
        expectBoard(trial, { before, expected: afterLineMove(before, lineOf(...line)), actual });
    }
    tryMove(trial, alone([null, 2]));
  },
});

const merges = moveValuesInRowOrColumn.scenario("merges two equal tiles into their sum", {
  points: 4,
  after: [slides],
  examples: [
    [[2, 2]],
    [[4, 4]],
    [[8, null, 8]],
    [[2, 2, 2]],
    [[2, 2, 4]],
    [[2, 2, 2, 2]],
    [[1024, 1024]],
    [[2048, 2048]],
  ],
  given: [lines],
  runs: 10,
  run: (trial, tiles) => void tryMove(trial, alone(tiles)),
  hint: "Let moveAndMergeEqual do the work, with a merge that doubles.",
});

/** Sixteen different tiles, of which any may be missing, so that nothing merges. */
const unmergeable: fc.Arbitrary<Grid> = fc.tuple(
  ...PLACES.map((place) => tileFrom([null, 2 ** (place + 1)])),
);

const anyLine = apartFrom({ merges }, (lost) =>
  moveValuesInRowOrColumn.scenario("moves any row or column, either way, and nothing else", {
    points: 4,
    after: [slides],
    examples: EVERY_LINE.map((line) => alone([null, 2, null, 4], ...line)),
    given: [lost.merges ? unmergeable : smallGrids, directions, lanes],
    runs: 15,
    run(trial, ...move) {
      if (tryMove(trial, move).keptCells) return;
      trial.fail({
        reason: "The list of cells was changed.",
        hint: "The list is readonly. Work on a copy.",
      });
    },
    hint: "Use the cells in the order given, and touch no others.",
  }),
);

const FLAG_CASES = [...everyPattern(4), [4, 2], [null, 4, 2], [16, 8, 4, 2]];

const reportsChange = apartFrom({ slides, writesNull, merges }, (lost) => {
  const title = "returns true exactly when the board changed";
  const options = {
    points: 5,
    after: [slides, writesNull, merges],
    hint: "Compare each cell's value before and after. Tiles can move without merging, and a line with gaps may be packed already.",
  };
  if (lost.slides || lost.merges) {
    const moves = FLAG_CASES.map((tiles) => alone(tiles));
    const run = (trial: LineTrial): void =>
      expectHonestFlags(trial, moves, ([grid, ...line]) => trial.subject(textOf(grid), ...line));
    return moveValuesInRowOrColumn.scenario(title, { ...options, run });
  }
  return moveValuesInRowOrColumn.scenario(title, {
    ...options,
    examples: FLAG_CASES.map((tiles) => [tiles]),
    given: [lines],
    runs: 5,
    run: (trial, tiles) => expectLineMove(trial, alone(tiles), !lost.writesNull),
  });
});

export const moveLineChecks = { slides, writesNull, merges, anyLine, reportsChange };
