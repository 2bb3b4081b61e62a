import { Color, NORTH, SCISSORS, WEST } from "./critter";
import { Animal, forever } from "./lib/Animal";

export class Bear extends Animal {
  constructor() {
    super("B", new Color(128, 128, 64), forever([SCISSORS]), forever([NORTH, WEST]));
  }
}
