import {
  CENTER,
  Color,
  EAST,
  NORTH,
  PAPER,
  ROCK,
  SCISSORS,
  SOUTH,
  WEST,
  type Critter,
  type CritterInfo,
} from "./critter";

/** Your own design. Make it survive. */
export class Wolf implements Critter {
  fight(opponent: string): number {
    throw new Error("Wolf.fight is not written yet");
  }

  getColor(): Color {
    throw new Error("Wolf.getColor is not written yet");
  }

  getMove(info: CritterInfo): number {
    throw new Error("Wolf.getMove is not written yet");
  }

  toString(): string {
    throw new Error("Wolf.toString is not written yet");
  }
}
