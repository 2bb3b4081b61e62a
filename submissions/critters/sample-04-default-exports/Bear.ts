import { Color, NORTH, SCISSORS, WEST, type Critter } from "./critter";

const BROWN = new Color(128, 128, 64);

export default class implements Critter {
  private next = NORTH;

  fight(): number {
    return SCISSORS;
  }

  getColor(): Color {
    return BROWN;
  }

  getMove(): number {
    const move = this.next;
    this.next = move === NORTH ? WEST : NORTH;
    return move;
  }

  toString(): string {
    return "B";
  }
}
