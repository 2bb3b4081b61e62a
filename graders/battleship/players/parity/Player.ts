import { columnOf, rowOf, type Cell } from "../../rules/board.js";
import { Player as Hunter } from "../hunt/Player.js";

/** Hunts on one colour of a chessboard, since every ship lies on both. */
export class Player extends Hunter {
  private readonly color = Math.floor(Math.random() * 2);

  protected override choices(): Cell[] {
    const targets = super.choices();
    if (targets.length > 0) return targets;
    return [...this.open].filter((cell) => (rowOf(cell) + columnOf(cell)) % 2 === this.color);
  }
}
