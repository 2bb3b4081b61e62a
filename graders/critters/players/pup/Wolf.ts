import { Color, type Critter } from "../../../../assignments/critters/critter.js";
import { ATTACKS, COMPASS, pick } from "../lore.js";

/** Does everything at random. */
export class Wolf implements Critter {
  fight(): number {
    return pick(ATTACKS);
  }

  getColor(): Color {
    return Color.PINK;
  }

  getMove(): number {
    return pick(COMPASS);
  }

  toString(): string {
    return "w";
  }
}
