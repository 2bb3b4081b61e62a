import { Color, EAST, NORTH, PAPER, SOUTH, WEST } from "./critter";
import { Animal, forever } from "./lib/Animal.js";

function* wander(steps: number): Generator<number, never> {
  for (;;) {
    const way = [NORTH, EAST, SOUTH, WEST][Math.trunc(Math.random() * 4)];
    for (let step = 0; step < steps; step++) yield way;
  }
}

export class Lion extends Animal {
  constructor(steps: number) {
    super("L", Color.YELLOW, forever([PAPER]), wander(steps));
  }
}
