import type { Cell, Ship, ShotResult } from "./board.js";

/** One side's fleet, and the shots that it has taken. */
export class Ocean {
  readonly shots: Cell[] = [];
  readonly results: ShotResult[] = [];
  readonly #isShot: boolean[] = [];
  #sunk = 0;

  constructor(
    readonly fleet: Ship[],
    shots: readonly Cell[] = [],
  ) {
    for (const cell of shots) this.shoot(cell);
  }

  get afloat(): number {
    return this.fleet.length - this.#sunk;
  }

  isShot(cell: Cell): boolean {
    return this.#isShot[cell] === true;
  }

  shipAt(cell: Cell): Ship | undefined {
    return this.fleet.find(({ cells }) => cells.includes(cell));
  }

  hitsLeft({ cells }: Ship): number {
    return cells.filter((cell) => !this.isShot(cell)).length;
  }

  /** Takes a cell that has not been shot at. */
  shoot(cell: Cell): ShotResult {
    this.#isShot[cell] = true;
    const ship = this.shipAt(cell);
    let result: ShotResult = { outcome: ship ? "hit" : "miss" };
    if (ship && this.hitsLeft(ship) === 0) {
      result = { outcome: "sunk", ship: ship.name };
      this.#sunk++;
    }
    this.shots.push(cell);
    this.results.push(result);
    return result;
  }
}

export function describeResult(result: ShotResult): string {
  return result.outcome === "sunk" ? `sunk the ${result.ship}` : result.outcome;
}
