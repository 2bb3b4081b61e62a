import { CENTER, Color, EAST, NORTH, PAPER, ROCK, SCISSORS, SOUTH, WEST } from "./critter";
import type { Critter, CritterInfo } from "./critter";

const SIDES = [NORTH, EAST, SOUTH, WEST];

export default class Wolf implements Critter {
  fight(opponent: string): number {
    if (opponent === "S") return PAPER;
    return opponent === "L" ? SCISSORS : ROCK;
  }

  getColor(): Color {
    return Color.MAGENTA;
  }

  getMove(info: CritterInfo): number {
    return info.getNeighbor(EAST) === "W" ? CENTER : EAST;
  }

  toString(): string {
    return "W";
  }
}
