import { Color, EAST, NORTH, PAPER, SOUTH, WEST, type Critter, type CritterInfo } from "./critter";

/** A yellow "L" that fights with paper, and walks `steps` moves in each random direction. */
export class Lion implements Critter {
  constructor(steps: number) {
    // Keep what the methods below will need.
  }

  fight(opponent: string): number {
    throw new Error("Lion.fight is not written yet");
  }

  getColor(): Color {
    throw new Error("Lion.getColor is not written yet");
  }

  getMove(info: CritterInfo): number {
    throw new Error("Lion.getMove is not written yet");
  }

  toString(): string {
    throw new Error("Lion.toString is not written yet");
  }
}
