// It returns true whatever happened.
import type { Cell, Direction, GameBoard, Initializer } from "./board";
import { moveAndMergeEqual } from "./Game2048Helper";

export function addNewValue(board: GameBoard<number>, initializer: Initializer<number>): void {
  const offer = initializer.nextValue(board);
  if (offer !== null) board.set(...offer);
}

export function moveValuesInRowOrColumn(board: GameBoard<number>, cells: readonly Cell[]): boolean {
  const before = cells.map((cell) => board.get(cell));
  const packed = moveAndMergeEqual(before, (value) => value * 2);
  cells.forEach((cell, index) => board.set(cell, packed[index] ?? null));
  return cells.some((cell, index) => board.get(cell) !== before[index]);
}

export function moveValues(board: GameBoard<number>, direction: Direction): boolean {
  let moved = true;
  for (let n = 1; n <= board.width; n++) {
    const cells =
      direction === "LEFT" || direction === "RIGHT" ? board.getRow(n) : board.getColumn(n);
    if (direction === "RIGHT" || direction === "DOWN") cells.reverse();
    if (moveValuesInRowOrColumn(board, cells)) moved = true;
  }
  return moved;
}
