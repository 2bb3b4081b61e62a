// Legal fleets that bring out a shooter's faults in a few games, where random ones would take many.
import {
  berths,
  CELLS,
  FLEET,
  neighbours,
  pick,
  type Cell,
  type Ship,
  type ShotResult,
} from "../rules/board.js";
import { Ocean } from "../rules/ocean.js";

type Random = () => number;

export const EDGES = CELLS.filter((cell) => neighbours(cell).length < 4);

/** Puts each ship in turn where it scores best, given the cells taken before it. */
function bestFleet(random: Random, score: (berth: Cell[], taken: Set<Cell>) => number): Ship[] {
  const taken = new Set<Cell>();
  return FLEET.map(({ name, size }) => {
    const free = berths(size).filter((berth) => !berth.some((cell) => taken.has(cell)));
    const scores = free.map((berth) => score(berth, taken));
    const best = Math.max(...scores);
    const cells = pick(
      free.filter((_, index) => scores[index] === best),
      random,
    );
    for (const cell of cells) taken.add(cell);
    return { name, cells };
  });
}

/** A few fleets that between them have a ship on each of these cells. */
export function fleetsCovering(cells: Cell[], random: Random): Ship[][] {
  const left = new Set(cells);
  const fleets: Ship[][] = [];
  while (left.size > 0) {
    const fleet = bestFleet(random, (berth) => berth.filter((cell) => left.has(cell)).length);
    for (const cell of fleet.flatMap((ship) => ship.cells)) left.delete(cell);
    fleets.push(fleet);
  }
  return fleets;
}

/** Each ship touches earlier ones along as many cells as it can, up to `contact`. */
export function touchingFleet(contact: number, random: Random): Ship[] {
  return bestFleet(random, (berth, taken) => {
    const touching = berth.filter((cell) => neighbours(cell).some((next) => taken.has(next)));
    return touching.length > contact ? 0.5 : touching.length;
  });
}

/**
 * The unluckiest game that a player can have: a ship that has not been hit slips away from each
 * shot while there is room. Every result is true of the fleet as it lies at the end.
 */
export class ElusiveOcean extends Ocean {
  constructor(
    fleet: Ship[],
    private readonly random: Random,
  ) {
    super(fleet.map((ship) => ({ ...ship })));
  }

  override shoot(target: Cell): ShotResult {
    const ship = this.shipAt(target);
    if (ship && this.hitsLeft(ship) === ship.cells.length) {
      const others = this.fleet.flatMap((other) => (other === ship ? [] : other.cells));
      const isFree = CELLS.map((cell) => cell !== target && !this.isShot(cell));
      for (const cell of others) isFree[cell] = false;
      const hideouts = berths(ship.cells.length).filter((berth) =>
        berth.every((cell) => isFree[cell]),
      );
      if (hideouts.length > 0) ship.cells = pick(hideouts, this.random);
    }
    return super.shoot(target);
  }
}
