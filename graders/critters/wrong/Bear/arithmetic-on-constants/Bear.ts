// Finds the next move by subtraction from a sum worked out by hand.
import { Color, NORTH, SCISSORS, WEST, type Critter } from "./critter";

const BROWN = new Color(128, 128, 64);

export class Bear implements Critter {
  private last = WEST;

  fight(): number {
    return SCISSORS;
  }

  getColor(): Color {
    return BROWN;
  }

  getMove(): number {
    this.last = 17 - this.last;
    return this.last;
  }

  toString(): string {
    return "B";
  }
}
