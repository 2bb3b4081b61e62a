// Its colour leaves the range after round 765.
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
    return new Color(Math.floor(this.age / 3), 0, 0);
  }

  getMove(info: CritterInfo): number {
    this.age++;
    return SIDES.find((side) => info.getNeighbor(side) === "S") ?? CENTER;
  }

  toString(): string {
    return "W";
  }
}
