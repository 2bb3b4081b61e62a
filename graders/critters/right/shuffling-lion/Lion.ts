import { Color, EAST, NORTH, PAPER, SOUTH, WEST, type Critter } from "./critter";

const DIRECTIONS = [NORTH, SOUTH, EAST, WEST];

function shuffled(items: number[]): number[] {
  const copy = structuredClone(items);
  for (let last = copy.length - 1; last > 0; last--) {
    const other = Math.floor(Math.random() * (last + 1));
    [copy[last], copy[other]] = [copy[other], copy[last]];
  }
  return copy;
}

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
      this.direction = shuffled(DIRECTIONS)[0]!;
      this.stepsLeft = this.steps;
    }
    this.stepsLeft--;
    return this.direction;
  }

  toString(): string {
    return "L";
  }
}
