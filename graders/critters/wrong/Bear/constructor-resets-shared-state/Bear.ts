// The flag is static, which a lone bear hides by resetting it.
import { Color, NORTH, SCISSORS, WEST, type Critter } from "./critter";

const BROWN = new Color(128, 128, 64);

export class Bear implements Critter {
  private static wentNorth = false;

  constructor() {
    Bear.wentNorth = false;
  }

  fight(): number {
    return SCISSORS;
  }

  getColor(): Color {
    return BROWN;
  }

  getMove(): number {
    Bear.wentNorth = !Bear.wentNorth;
    return Bear.wentNorth ? NORTH : WEST;
  }

  toString(): string {
    return "B";
  }
}
