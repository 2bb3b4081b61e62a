import {
  berths,
  CELLS,
  columnOf,
  FLEET,
  rowOf,
  type Cell,
  type ShotResult,
} from "../../rules/board.js";
import { BasePlayer } from "../base.js";

/** How much likelier a berth is for each hit in it that no other ship explains. */
const HIT_WEIGHT = 30;
/** Staying on one colour of a chessboard leaves fewer gaps to search for the last small ship. */
const COLOR_BONUS = 1.2;

/** Keeps every berth that each ship could still have, and shoots where a ship is likeliest. */
export class Player extends BasePlayer {
  private readonly color = Math.floor(Math.random() * 2);
  private readonly ships = FLEET.map(({ name, size }) => ({
    name,
    isSunk: false,
    berths: berths(size),
  }));
  /** What each cell multiplies a berth's weight by. */
  private readonly factors = new Float64Array(CELLS.length).fill(1);
  private readonly wounds = new Set<Cell>();

  protected choices(): Cell[] {
    const chances = new Float64Array(CELLS.length);
    for (const ship of this.ships) if (!ship.isSunk) this.addChances(ship.berths, chances);
    const open = [...this.open];
    const isHunting = this.wounds.size === 0;
    const scores = open.map((cell) => {
      const isFavoured = isHunting && (rowOf(cell) + columnOf(cell)) % 2 === this.color;
      return chances[cell]! * (isFavoured ? COLOR_BONUS : 1);
    });
    const best = Math.max(...scores);
    return open.filter((_, index) => scores[index]! > best - 1e-9);
  }

  private addChances(possible: readonly Cell[][], chances: Float64Array): void {
    const weights = possible.map((berth) =>
      berth.reduce((weight, cell) => weight * this.factors[cell]!, 1),
    );
    const total = weights.reduce((sum, weight) => sum + weight, 0);
    possible.forEach((berth, index) => {
      for (const cell of berth) chances[cell]! += weights[index]! / total;
    });
  }

  protected override learn(cell: Cell, result: ShotResult): void {
    if (result.outcome !== "miss") {
      this.wounds.add(cell);
      this.factors[cell] = HIT_WEIGHT;
    }
    const isCovered = (berth: Cell[]): boolean => berth.every((each) => !this.open.has(each));
    for (const ship of this.ships.filter(({ isSunk }) => !isSunk)) {
      ship.isSunk = result.outcome === "sunk" && result.ship === ship.name;
      ship.berths = ship.berths.filter((berth) => {
        if (ship.isSunk) return berth.includes(cell) && isCovered(berth);
        return !berth.includes(cell) || (result.outcome === "hit" && !isCovered(berth));
      });
    }
    while (this.settleWreck());
  }

  /** Finds a hit that can only be a sunk ship's, and rules it out for the other ships. */
  private settleWreck(): boolean {
    for (const cell of this.wounds) {
      const holds = (berth: Cell[]): boolean => berth.includes(cell);
      const owner = this.ships.find((ship) => ship.isSunk && ship.berths.every(holds));
      if (!owner) continue;
      this.wounds.delete(cell);
      for (const ship of this.ships)
        if (ship !== owner) ship.berths = ship.berths.filter((berth) => !holds(berth));
      return true;
    }
    return false;
  }
}
