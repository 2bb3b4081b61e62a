// All lions share one direction.
import { Color, EAST, NORTH, PAPER, SOUTH, WEST, type Critter } from "./critter";

const DIRECTIONS = [NORTH, SOUTH, EAST, WEST];

export class Lion implements Critter {
  private static direction = NORTH;
  private stepsLeft = 0;

  constructor(private readonly steps: number) {}

  fight(): number {
    return PAPER;
  }

  getColor(): Color {
    return Color.YELLOW;
  }

  getMove(): number {
    if (this.stepsLeft === 0) {
      Lion.direction = DIRECTIONS[Math.floor(Math.random() * DIRECTIONS.length)]!;
      this.stepsLeft = this.steps;
    }
    this.stepsLeft--;
    return Lion.direction;
  }

  toString(): string {
    return "L";
  }
}
