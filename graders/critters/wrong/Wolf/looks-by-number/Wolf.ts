// Asks for a neighbour by a constant's value.
import { CENTER, Color, EAST, NORTH, PAPER, ROCK, SCISSORS, SOUTH, WEST } from "./critter";
import type { Critter, CritterInfo } from "./critter";

const SIDES = [NORTH, EAST, SOUTH, WEST];

export class Wolf implements Critter {
  private age = 0;

  fight(opponent: string): number {
    if (opponent === "S") return PAPER;
    return opponent === "L" ? SCISSORS : ROCK;
  }

  getColor(): Color {
    return Color.GRAY;
  }

  getMove(info: CritterInfo): number {
    this.age++;
    return info.getNeighbor(-2) === "S" ? NORTH : CENTER;
  }

  toString(): string {
    return "W";
  }
}
