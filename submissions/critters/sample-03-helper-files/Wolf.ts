import { CENTER, Color, EAST, NORTH, PAPER, ROCK, SCISSORS, SOUTH, WEST } from "./critter";
import type { Critter, CritterInfo } from "./critter";

const SIDES = [NORTH, EAST, SOUTH, WEST];

export class Wolf implements Critter {
  fight(opponent: string): number {
    if (opponent === "S") return PAPER;
    return opponent === "L" ? SCISSORS : ROCK;
  }

  getColor(): Color {
    return Color.ORANGE;
  }

  getMove(info: CritterInfo): number {
    return SIDES.find((side) => info.getNeighbor(side) === "S") ?? CENTER;
  }

  toString(): string {
    return "L";
  }
}
