// Looks only for its own win.
import { type Board, openColumns, winningColumns } from "./board.js";

export function chooseColumn(board: Board): number {
  const urgent = winningColumns(board, "mine");
  if (urgent.length > 0) return urgent[0];
  const open = openColumns(board).sort((a, b) => Math.abs(a - 3) - Math.abs(b - 3));
  return open[0];
}
