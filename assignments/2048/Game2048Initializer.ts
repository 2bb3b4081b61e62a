import type { Cell, GameBoard, Initializer } from "./board";

export const randomInitializer: Initializer<number> = {
  /**
   * Offers a free cell, each equally likely, with a 2 (nine times in ten) or a 4. On a full board
   * it returns null. It only offers: the board stays as it is.
   */
  nextValue(board: GameBoard<number>): [Cell, number] | null {
    throw new Error("nextValue is not written yet");
  },
};
