// A finished critter, to read before you write your own. It is provided, and not graded.
import { CENTER, Color, ROCK, type Critter, type CritterInfo } from "./critter";

export class Stone implements Critter {
  fight(opponent: string): number {
    return ROCK;
  }

  getColor(): Color {
    return Color.GRAY;
  }

  getMove(info: CritterInfo): number {
    return CENTER;
  }

  toString(): string {
    return "S";
  }
}
