// Legal, but it walks blindly and never looks at its opponent.
import { Color, EAST, NORTH, ROCK, SOUTH, WEST, type Critter } from "./critter";

export class Wolf implements Critter {
  fight(): number {
    return ROCK;
  }

  getColor(): Color {
    return Color.GRAY;
  }

  getMove(): number {
    return [NORTH, EAST, SOUTH, WEST][Math.floor(Math.random() * 4)];
  }

  toString(): string {
    return "W";
  }
}
