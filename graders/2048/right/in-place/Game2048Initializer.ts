import type { Cell, GameBoard, Initializer } from "./board";

// Tries cells until one is free, and makes a cell of its own.
class RandomInitializer implements Initializer<number> {
  private roll(sides: number): number {
    return 1 + Math.floor(Math.random() * sides);
  }

  nextValue(board: GameBoard<number>): [Cell, number] | null {
    if (board.find((value) => value === null) === null) return null;
    for (;;) {
      const cell = { i: this.roll(4), j: this.roll(4) };
      if (board.get(cell) === null) return [cell, this.roll(100) <= 90 ? 2 : 4];
    }
  }
}

export const randomInitializer = new RandomInitializer();
