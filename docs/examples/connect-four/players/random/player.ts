import { type Board, openColumns } from "../../starter/board.js";

export function chooseColumn(board: Board): number {
  const open = openColumns(board);
  return open[Math.floor(Math.random() * open.length)];
}
