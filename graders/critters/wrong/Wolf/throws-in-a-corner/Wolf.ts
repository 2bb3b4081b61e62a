// Reads past the last row of its map, but only in the last column.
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
    const map = Array.from({ length: info.getHeight() }, () => [CENTER]);
    const isLastColumn = info.getX() === info.getWidth() - 1;
    return map[info.getY() + (isLastColumn ? 1 : 0)]![0]!;
  }

  toString(): string {
    return "W";
  }
}
