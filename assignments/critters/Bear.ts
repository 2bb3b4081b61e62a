import { Color, NORTH, SCISSORS, WEST, type Critter, type CritterInfo } from "./critter";

/** A brown "B" that fights with scissors and walks north, west, north, west, and so on. */
export class Bear implements Critter {
  fight(opponent: string): number {
    throw new Error("Bear.fight is not written yet");
  }

  getColor(): Color {
    throw new Error("Bear.getColor is not written yet");
  }

  getMove(info: CritterInfo): number {
    throw new Error("Bear.getMove is not written yet");
  }

  toString(): string {
    throw new Error("Bear.toString is not written yet");
  }
}
