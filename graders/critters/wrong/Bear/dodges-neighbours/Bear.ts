// Waits when the way north is taken.
import { CENTER, Color, NORTH, SCISSORS, WEST, type Critter, type CritterInfo } from "./critter";

const BROWN = new Color(128, 128, 64);

export class Bear implements Critter {
  private wentNorth = false;

  fight(): number {
    return SCISSORS;
  }

  getColor(): Color {
    return BROWN;
  }

  getMove(info: CritterInfo): number {
    if (info.getNeighbor(NORTH) !== ".") return CENTER;
    this.wentNorth = !this.wentNorth;
    return this.wentNorth ? NORTH : WEST;
  }

  toString(): string {
    return "B";
  }
}
