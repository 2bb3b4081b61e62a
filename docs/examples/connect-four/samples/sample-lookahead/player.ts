// Looks three moves ahead, and prefers the middle among equals.
import { type Board, drop, openColumns, swapSides, winningColumns } from "./board.js";

/** 1 if the move forces a win within `depth` more moves, -1 if it allows a forced loss, else 0. */
function worth(board: Board, column: number, depth: number): number {
  const next = swapSides(drop(board, column, "mine"));
  if (winningColumns(next, "mine").length > 0) return -1;
  const replies = openColumns(next);
  if (depth === 0 || replies.length === 0) return 0;
  return -Math.max(...replies.map((reply) => worth(next, reply, depth - 1)));
}

export function chooseColumn(board: Board): number {
  const urgent = [...winningColumns(board, "mine"), ...winningColumns(board, "theirs")];
  if (urgent.length > 0) return urgent[0];
  const scores = board.map((_, column) => 10 * worth(board, column, 1) - Math.abs(column - 3));
  return openColumns(board).sort((a, b) => scores[b] - scores[a])[0];
}
