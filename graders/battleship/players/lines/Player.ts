import {
  berths,
  columnOf,
  neighbours,
  rowOf,
  sizeOf,
  type Cell,
  type ShotResult,
} from "../../rules/board.js";
import { BasePlayer } from "../base.js";

/** Hunts on one colour, follows hits that lie in a line, and leaves a ship once it is sunk. */
export class Player extends BasePlayer {
  private readonly color = Math.floor(Math.random() * 2);
  /** Hits that no sunk ship accounts for. */
  private readonly wounds = new Set<Cell>();

  protected choices(): Cell[] {
    const beside: Cell[] = [];
    const inLine: Cell[] = [];
    for (const wound of this.wounds) {
      const around = neighbours(wound);
      for (const cell of around.filter((each) => this.open.has(each))) {
        const opposite = 2 * wound - cell;
        (around.includes(opposite) && this.wounds.has(opposite) ? inLine : beside).push(cell);
      }
    }
    if (inLine.length > 0) return inLine;
    if (beside.length > 0) return beside;
    return [...this.open].filter((cell) => (rowOf(cell) + columnOf(cell)) % 2 === this.color);
  }

  protected override learn(cell: Cell, result: ShotResult): void {
    if (result.outcome !== "miss") this.wounds.add(cell);
    if (result.outcome !== "sunk") return;
    const wrecks = berths(sizeOf(result.ship)).filter(
      (berth) => berth.includes(cell) && berth.every((each) => this.wounds.has(each)),
    );
    // Where ships touch, the wreck may lie in several ways. Only what they share is certain.
    for (const each of wrecks[0] ?? [])
      if (wrecks.every((wreck) => wreck.includes(each))) this.wounds.delete(each);
  }
}
