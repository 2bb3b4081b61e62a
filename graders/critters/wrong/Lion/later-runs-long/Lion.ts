// Every run after the first is one move too long.
import { Color, EAST, NORTH, PAPER, SOUTH, WEST, type Critter } from "./critter";

const DIRECTIONS = [NORTH, SOUTH, EAST, WEST];

export class Lion implements Critter {
  private direction = DIRECTIONS[Math.floor(Math.random() * DIRECTIONS.length)]!;
  private stepsLeft = 0;

  constructor(private readonly steps: number) {
    this.stepsLeft = steps;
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
      this.stepsLeft = this.steps + 1;
    }
    this.stepsLeft--;
    return this.direction;
  }

  toString(): string {
    return "L";
  }
}
