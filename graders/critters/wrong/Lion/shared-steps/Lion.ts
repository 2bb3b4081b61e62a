// The newest lion sets the length of every run.
import { Color, EAST, NORTH, PAPER, SOUTH, WEST, type Critter } from "./critter";

const DIRECTIONS = [NORTH, SOUTH, EAST, WEST];

export class Lion implements Critter {
  private direction = NORTH;
  private stepsLeft = 0;

  private static steps = 0;

  constructor(steps: number) {
    Lion.steps = steps;
  }

  fight(): number {
    return PAPER;
  }

  getColor(): Color {
    return Color.YELLOW;
  }

  getMove(): number {
    if (this.stepsLeft === 0) {
      this.direction = DIRECTIONS[Math.floor(Math.random() * DIRECTIONS.length)]!;
      this.stepsLeft = Lion.steps;
    }
    this.stepsLeft--;
    return this.direction;
  }

  toString(): string {
    return "L";
  }
}
