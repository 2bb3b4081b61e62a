// The newest tiger colours them all.
import { Color, EAST, NORTH, PAPER, SCISSORS, SOUTH, WEST, type Critter } from "./critter";

const SIDES = [SOUTH, WEST, NORTH, EAST];
const SIDE_LENGTH = 5;

export class Tiger implements Critter {
  private moves = 0;
  private usedScissors = false;

  private static color: Color;

  constructor(color: Color) {
    Tiger.color = color;
  }

  fight(): number {
    this.usedScissors = !this.usedScissors;
    return this.usedScissors ? SCISSORS : PAPER;
  }

  getColor(): Color {
    return Tiger.color;
  }

  getMove(): number {
    return SIDES[Math.floor(this.moves++ / SIDE_LENGTH) % SIDES.length]!;
  }

  toString(): string {
    return "T";
  }
}
