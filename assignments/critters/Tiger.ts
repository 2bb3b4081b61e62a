import {
  Color,
  EAST,
  NORTH,
  PAPER,
  SCISSORS,
  SOUTH,
  WEST,
  type Critter,
  type CritterInfo,
} from "./critter";

/** A "T" of the given colour that walks in a square, and fights with scissors and paper in turn. */
export class Tiger implements Critter {
  constructor(color: Color) {
    // Keep what the methods below will need.
  }

  fight(opponent: string): number {
    throw new Error("Tiger.fight is not written yet");
  }

  getColor(): Color {
    throw new Error("Tiger.getColor is not written yet");
  }

  getMove(info: CritterInfo): number {
    throw new Error("Tiger.getMove is not written yet");
  }

  toString(): string {
    throw new Error("Tiger.toString is not written yet");
  }
}
