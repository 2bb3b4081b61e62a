import { CENTER, Color, EAST, NORTH, PAPER, ROCK, SCISSORS, SOUTH, WEST } from "./critter";
import type { Critter, CritterInfo } from "./critter";

const SIDES = [NORTH, EAST, SOUTH, WEST];

export class Wolf implements Critter {
  fight(opponent: string): number {
    if (opponent === "S") return PAPER;
    return opponent === "L" ? SCISSORS : ROCK;
  }

  getColor(): Color {
    return Color.BLACK;
  }

  getMove(info: CritterInfo): number {
    const prey = SIDES.find((side) => "SBL".includes(info.getNeighbor(side)));
    return prey ?? CENTER;
  }

  toString(): string {
    return "W";
  }
}
