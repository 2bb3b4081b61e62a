import { Color, type Critter, type CritterInfo } from "../../../../assignments/critters/critter.js";
import { CENTER, COMPASS, counter, EAST, SCISSORS, SOUTH } from "../lore.js";

/** Hunts in the guise of a Stone, and cuts the paper that this invites. It has no second trick. */
export class Wolf implements Critter {
  fight(opponent: string): number {
    return counter(opponent) ?? SCISSORS;
  }

  getColor(): Color {
    return Color.MAGENTA;
  }

  getMove(info: CritterInfo): number {
    for (const side of COMPASS) {
      const neighbor = info.getNeighbor(side);
      if (neighbor !== "." && counter(neighbor) === undefined) return side;
    }
    // It takes any "S" for one of its own, and leaves it alone.
    const way = Math.random() < 0.8 ? EAST : SOUTH;
    return info.getNeighbor(way) === "." ? way : CENTER;
  }

  toString(): string {
    return "S";
  }
}
