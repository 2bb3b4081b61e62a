// Answers a neighbour with an attack.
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
    return info.getNeighbor(NORTH) === "S" ? PAPER : CENTER;
  }

  toString(): string {
    return "W";
  }
}
