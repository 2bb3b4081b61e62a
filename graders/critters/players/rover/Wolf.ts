import { Color, type Critter } from "../../../../assignments/critters/critter.js";
import { ATTACKS, COMPASS, counter, pick } from "../lore.js";

/** Knows how to beat each stock animal, but never looks where it is going. */
export class Wolf implements Critter {
  fight(opponent: string): number {
    return counter(opponent) ?? pick(ATTACKS);
  }

  getColor(): Color {
    return Color.ORANGE;
  }

  getMove(): number {
    return pick(COMPASS);
  }

  toString(): string {
    return "W";
  }
}
