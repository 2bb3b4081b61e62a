// Always picks a direction other than the last.
import { Color, EAST, NORTH, PAPER, SOUTH, WEST, type Critter } from "./critter";

const DIRECTIONS = [NORTH, SOUTH, EAST, WEST];

export class Lion implements Critter {
  private direction = DIRECTIONS[Math.floor(Math.random() * DIRECTIONS.length)]!;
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
      const others = DIRECTIONS.filter((each) => each !== this.direction);
      this.direction = others[Math.floor(Math.random() * 3)]!;
      this.stepsLeft = this.steps;
    }
    this.stepsLeft--;
    return this.direction;
  }

  toString(): string {
    return "L";
  }
}
