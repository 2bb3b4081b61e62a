// Wins and blocks, but has no plan.
import { type Board, openColumns, winningColumns } from "./board.js";

export function chooseColumn(board: Board): number {
  const urgent = [...winningColumns(board, "mine"), ...winningColumns(board, "theirs")];
  return urgent[0] ?? openColumns(board)[0];
}
