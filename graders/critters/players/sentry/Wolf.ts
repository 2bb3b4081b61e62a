import { Color, type Critter, type CritterInfo } from "../../../../assignments/critters/critter.js";
import { ATTACKS, CENTER, COMPASS, counter, pick } from "../lore.js";

/** Keeps its post, and strikes only at a sure thing. It believes whatever it sees. */
export class Wolf implements Critter {
  fight(opponent: string): number {
    return counter(opponent) ?? pick(ATTACKS);
  }

  getColor(): Color {
    return Color.CYAN;
  }

  getMove(info: CritterInfo): number {
    for (const side of COMPASS) {
      const neighbor = info.getNeighbor(side);
      if (neighbor !== "T" && counter(neighbor) !== undefined) return side;
    }
    return CENTER;
  }

  toString(): string {
    return "W";
  }
}
