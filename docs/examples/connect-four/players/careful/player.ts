import { type Board, openColumns, winningColumns } from "../../starter/board.js";

export function chooseColumn(board: Board): number {
  const urgent = [...winningColumns(board, "mine"), ...winningColumns(board, "theirs")];
  const open = openColumns(board);
  return urgent[0] ?? open[Math.floor(Math.random() * open.length)];
}
