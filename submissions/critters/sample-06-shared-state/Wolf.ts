import { CENTER, Color, EAST, NORTH, PAPER, ROCK, SCISSORS, SOUTH, WEST } from "./critter";
import type { Critter, CritterInfo } from "./critter";

const SIDES = [NORTH, EAST, SOUTH, WEST];

export class Wolf implements Critter {
  fight(opponent: string): number {
    return [ROCK, PAPER, SCISSORS][Math.floor(Math.random() * 3)];
  }

  getColor(): Color {
    return Color.GRAY;
  }

  getMove(info: CritterInfo): number {
    return SIDES.find((side) => info.getNeighbor(side) === "S") ?? CENTER;
  }

  toString(): string {
    return "?";
  }
}
