// Has no answer to a character that it does not know.
import { CENTER, Color, EAST, NORTH, PAPER, ROCK, SCISSORS, SOUTH, WEST } from "./critter";
import type { Critter, CritterInfo } from "./critter";

const SIDES = [NORTH, EAST, SOUTH, WEST];

export class Wolf implements Critter {
  private age = 0;

  fight(opponent: string): number {
    return { S: PAPER, B: ROCK, L: SCISSORS, T: ROCK, W: ROCK }[opponent]!;
  }

  getColor(): Color {
    return Color.GRAY;
  }

  getMove(info: CritterInfo): number {
    this.age++;
    return SIDES.find((side) => info.getNeighbor(side) === "S") ?? CENTER;
  }

  toString(): string {
    return "W";
  }
}
