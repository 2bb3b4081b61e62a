import { CENTER, Color, EAST, NORTH, PAPER, ROCK, SCISSORS, SOUTH, WEST } from "./critter";
import type { Critter, CritterInfo } from "./critter";

const SIDES = [NORTH, EAST, SOUTH, WEST];

export class Wolf implements Critter {
  fight(opponent: string): number {
    if (opponent === "S") return PAPER;
    return opponent === "L" ? SCISSORS : ROCK;
  }

  getColor(): Color {
    return Color.PINK;
  }

  getMove(info: CritterInfo): number {
    return SIDES[Math.floor(Math.random() * 4)];
  }

  toString(): string {
    return "W";
  }
}
