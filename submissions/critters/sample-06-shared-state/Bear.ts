import { Color, NORTH, SCISSORS, WEST, type Critter } from "./critter";

let wentNorth = false;
const BROWN = new Color(128, 128, 64);

export class Bear implements Critter {
  fight(): number {
    return SCISSORS;
  }

  getColor(): Color {
    return BROWN;
  }

  getMove(): number {
    wentNorth = !wentNorth;
    return wentNorth ? NORTH : WEST;
  }

  toString(): string {
    return "B";
  }
}
