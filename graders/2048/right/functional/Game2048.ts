import type { Cell, Direction, GameBoard, Initializer } from "./board";
import { moveAndMergeEqual } from "./Game2048Helper";

type Board = GameBoard<number>;

const LINES: Record<Direction, (board: Board, n: number) => Cell[]> = {
  LEFT: (board, n) => board.getRow(n),
  RIGHT: (board, n) => board.getRow(n).reverse(),
  UP: (board, n) => board.getColumn(n),
  DOWN: (board, n) => board.getColumn(n).reverse(),
};

export const addNewValue = (board: Board, initializer: Initializer<number>): void =>
  [initializer.nextValue(board)].forEach((offer) => offer && board.set(...offer));

export const moveValuesInRowOrColumn = (board: Board, cells: readonly Cell[]): boolean => {
  const packed = moveAndMergeEqual(
    cells.map((cell) => board.get(cell)),
    (tile) => tile << 1,
  );
  const changes = cells
    .map((cell, at) => [cell, packed[at] ?? null] as const)
    .filter(([cell, tile]) => board.get(cell) !== tile);
  changes.forEach((change) => board.set(...change));
  return changes.length > 0;
};

export const moveValues = (board: Board, direction: Direction): boolean =>
  [4, 3, 2, 1]
    .map((n) => moveValuesInRowOrColumn(board, LINES[direction](board, n)))
    .includes(true);
