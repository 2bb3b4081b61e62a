// Blocks even when it could win.
import { type Board, drop, openColumns, winningColumns } from "./board.js";

export function chooseColumn(board: Board): number {
  const urgent = [...winningColumns(board, "theirs"), ...winningColumns(board, "mine")];
  if (urgent.length > 0) return urgent[0];
  const open = openColumns(board).sort((a, b) => Math.abs(a - 3) - Math.abs(b - 3));
  const isSafe = (column: number): boolean =>
    winningColumns(drop(board, column, "mine"), "theirs").length === 0;
  return open.find(isSafe) ?? open[0];
}
