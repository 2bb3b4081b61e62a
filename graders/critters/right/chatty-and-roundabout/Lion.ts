import { Color, EAST, NORTH, PAPER, SOUTH, WEST, type Critter } from "./critter";

const DIRECTIONS = [NORTH, SOUTH, EAST, WEST];

export class Lion implements Critter {
  private direction = NORTH;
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
      // Rolls a die until it shows one of the four directions.
      let roll = 5;
      while (roll > 3) roll = Math.floor(Math.random() * 6);
      console.log("rolled %d", roll, DIRECTIONS);
      this.direction = DIRECTIONS[roll];
      this.stepsLeft = this.steps;
    }
    this.stepsLeft--;
    return this.direction;
  }

  toString(): string {
    return "L";
  }
}
