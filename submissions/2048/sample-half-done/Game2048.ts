import type { Cell, Direction, GameBoard, Initializer } from "./board";
import { moveAndMergeEqual } from "./Game2048Helper";

/** Asks `initializer` once, and writes what it offers on the board. On null, it does nothing. */
export function addNewValue(board: GameBoard<number>, initializer: Initializer<number>): void {
  throw new Error("addNewValue is not written yet");
}

/**
 * Packs the tiles of one row or column towards `cells[0]`, where two equal tiles become their sum.
 * Returns true exactly when the board changed.
 */
export function moveValuesInRowOrColumn(board: GameBoard<number>, cells: readonly Cell[]): boolean {
  throw new Error("moveValuesInRowOrColumn is not written yet");
}

/** Packs every row or column towards that side. Returns true exactly when the board changed. */
export function moveValues(board: GameBoard<number>, direction: Direction): boolean {
  throw new Error("moveValues is not written yet");
}
