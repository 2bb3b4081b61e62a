// A fight sends it north again.
import { Color, NORTH, SCISSORS, WEST, type Critter } from "./critter";

const BROWN = new Color(128, 128, 64);

export class Bear implements Critter {
  private wentNorth = false;

  fight(): number {
    this.wentNorth = false;
    return SCISSORS;
  }

  getColor(): Color {
    return BROWN;
  }

  getMove(): number {
    this.wentNorth = !this.wentNorth;
    return this.wentNorth ? NORTH : WEST;
  }

  toString(): string {
    return "B";
  }
}
