// It outlasts the stock animals by sitting still, which harms no careful rival.
import { CENTER, Color, PAPER, ROCK, SCISSORS, type Critter } from "./critter";

export class Wolf implements Critter {
  fight(opponent: string): number {
    if (opponent === "S") return PAPER;
    return opponent === "L" ? SCISSORS : ROCK;
  }

  getColor(): Color {
    return Color.DARK_GRAY;
  }

  getMove(): number {
    return CENTER;
  }

  toString(): string {
    return "W";
  }
}
