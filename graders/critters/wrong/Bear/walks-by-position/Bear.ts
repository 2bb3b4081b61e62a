import { Color, NORTH, SCISSORS, WEST, type Critter, type CritterInfo } from "./critter";

// Half of all Bears start on a cell from which this goes west first.
export class Bear implements Critter {
  fight(): number {
    return SCISSORS;
  }

  getColor(): Color {
    return new Color(128, 128, 64);
  }

  getMove(info: CritterInfo): number {
    return (info.getX() + info.getY()) % 2 === 0 ? NORTH : WEST;
  }

  toString(): string {
    return "B";
  }
}
