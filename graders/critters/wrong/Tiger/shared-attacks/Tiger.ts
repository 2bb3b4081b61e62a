// All tigers share whose turn it is.
import { Color, EAST, NORTH, PAPER, SCISSORS, SOUTH, WEST, type Critter } from "./critter";

const SIDES = [SOUTH, WEST, NORTH, EAST];
const SIDE_LENGTH = 5;

export class Tiger implements Critter {
  private moves = 0;
  private static usedScissors = false;

  constructor(private readonly color: Color) {}

  fight(): number {
    Tiger.usedScissors = !Tiger.usedScissors;
    return Tiger.usedScissors ? SCISSORS : PAPER;
  }

  getColor(): Color {
    return this.color;
  }

  getMove(): number {
    return SIDES[Math.floor(this.moves++ / SIDE_LENGTH) % SIDES.length]!;
  }

  toString(): string {
    return "T";
  }
}
