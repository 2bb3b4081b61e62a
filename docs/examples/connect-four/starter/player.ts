import type { Board } from "./board.js";

/** The column, from 0 to 6, where your next disc goes. */
export function chooseColumn(board: Board): number {
  throw new Error("chooseColumn is not written yet");
}
