import { EAST, NORTH, PAPER, SCISSORS, SOUTH, WEST, type Color } from "./critter";
import { Animal, forever } from "./lib/Animal";

const LAP = [SOUTH, WEST, NORTH, EAST].flatMap((way) => [way, way, way, way, way]);

export class Tiger extends Animal {
  constructor(color: Color) {
    super("T", color, forever([SCISSORS, PAPER]), forever(LAP));
  }
}
