import { Color, EAST, NORTH, PAPER, SCISSORS, SOUTH, WEST, type Critter } from "./critter";

const SIDES = [SOUTH, WEST, NORTH, EAST];
const SIDE_LENGTH = 5;

export class Tiger implements Critter {
  private moves = 0;
  private usedScissors = false;

  constructor(private readonly color: Color) {}

  fight(): number {
    this.usedScissors = !this.usedScissors;
    return this.usedScissors ? SCISSORS PAPER;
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
