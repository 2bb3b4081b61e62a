import * as world from "./critter";

class Lion implements world.Critter {
  private left = this.steps;
  private direction = Lion.pick();

  constructor(private steps: number) {}

  private static pick(): number {
    const roll = Math.random();
    if (roll < 0.25) return world.WEST;
    if (roll < 0.5) return world.EAST;
    return roll < 0.75 ? world.SOUTH : world.NORTH;
  }

  fight(): number {
    return world.PAPER;
  }

  getColor(): world.Color {
    return world.Color.YELLOW;
  }

  getMove(): number {
    const move = this.direction;
    if (--this.left === 0) {
      this.left = this.steps;
      this.direction = Lion.pick();
    }
    return move;
  }

  toString(): string {
    return "L";
  }
}

export default Lion;
