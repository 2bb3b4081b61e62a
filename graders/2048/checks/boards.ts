// Boards to try, and pictures of them for a failure.
import { fc, show, type Trial } from "gradebox";
import { DIRECTIONS, gridOf, isSame, LANES, PLACES, rowsOf, WIDTH } from "../rules/grid.js";
import type { Direction, Grid, Tile } from "../rules/grid.js";

/** Full, with no merge in any direction. */
export const STUCK = gridOf("2 4 8 16 / 4 8 16 2 / 8 16 2 4 / 16 2 4 8");

export const directions = fc.constantFrom(...DIRECTIONS);
export const lanes = fc.nat(WIDTH - 1);
export const EVERY_LINE = DIRECTIONS.flatMap((direction) =>
  LANES.map((lane): [Direction, number] => [direction, lane]),
);

/** One of `tiles`. It shrinks towards the first, and so do examples made of them. */
export function tileFrom(tiles: Tile[]): fc.Arbitrary<Tile> {
  return fc.noBias(fc.nat(tiles.length - 1)).map(
    (index) => tiles[index] as Tile,
    (tile) => tiles.indexOf(tile as Tile),
  );
}

export function gridsOf(tiles: Tile[]): fc.Arbitrary<Grid> {
  return fc.tuple(...PLACES.map(() => tileFrom(tiles)));
}

export const smallGrids = gridsOf([null, null, 2, 2, 4, 4, 8, 16]);
export const largeGrids = gridsOf([null, 32, 64, 128, 256, 512, 1024, 1024, 2048, 2048]);

/** Every arrangement of gaps and of equal and unequal tiles, those with the fewest tiles first. */
export function everyPattern(length: number): Tile[][] {
  if (length === 0) return [[]];
  const tilesIn = (line: Tile[]): number[] => line.filter((tile) => tile !== null);
  const choices = (line: Tile[]): Tile[] => [
    null,
    ...new Set(tilesIn(line)),
    2 * Math.max(1, ...tilesIn(line)),
  ];
  return everyPattern(length - 1)
    .flatMap((line) => choices(line).map((tile) => [...line, tile]))
    .sort((a, b) => tilesIn(a).length - tilesIn(b).length);
}

/** Boards side by side, each under its title. A student's may hold anything. */
export function drawBoards(boards: Record<string, readonly unknown[]>): string[] {
  return Object.entries(boards).map(([title, cells]) => {
    const texts = PLACES.map((at) => (cells[at] === null ? "." : show(cells[at]).slice(0, 9)));
    const width = Math.max(2, ...texts.map(({ length }) => length));
    const rows = rowsOf(texts).map((row) => row.map((text) => text.padStart(width)).join(" "));
    return [title, ...rows].join("\n");
  });
}

export function expectBoard(
  trial: Pick<Trial<unknown>, "fail">,
  boards: { before: Grid; expected: Grid; actual: readonly unknown[] },
  reason = "The board is wrong afterwards.",
): void {
  if (isSame(boards.expected, boards.actual)) return;
  const hint = boards.actual.includes(undefined)
    ? "An empty cell holds null. Reading past the end of an array gives undefined, which is not the same."
    : undefined;
  trial.fail({ reason, drawing: drawBoards(boards), hint });
}

/**
 * For code that moves wrongly: its result must still say whether it changed the board. A stub's
 * does too, so it must change some.
 */
export function expectHonestFlags<Move extends [Grid, ...unknown[]]>(
  trial: Pick<Trial<unknown>, "fail">,
  moves: Move[],
  play: (move: Move) => [returned: unknown, cells: unknown[], ...unknown[]],
): void {
  const results = moves.map((move) => {
    const [returned, cells] = play(move);
    // Writing undefined in an empty cell is the fault of the move, and no change.
    const after = cells.map((cell) => cell ?? null) as Grid;
    expectFlag(trial, returned, { before: move[0], after });
    return returned;
  });
  if (!results.includes(true)) trial.fail("It never changes the board.");
}

export function expectFlag(
  trial: Pick<Trial<unknown>, "fail">,
  returned: unknown,
  boards: { before: Grid; after: Grid },
): void {
  const changed = !isSame(boards.before, boards.after);
  if (returned === changed) return;
  trial.fail({
    reason: `The board ${changed ? "changed" : "did not change"}, so the result must be ${changed}.`,
    expected: show(changed),
    actual: show(returned),
    drawing: drawBoards(boards),
  });
}
