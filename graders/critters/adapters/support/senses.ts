import {
  CENTER,
  EAST,
  NORTH,
  SOUTH,
  WEST,
  type CritterInfo,
} from "../../../../assignments/critters/critter.js";

export interface Place {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** The order in which neighbours are listed. */
export const COMPASS = [NORTH, EAST, SOUTH, WEST];

/** What a critter is shown at one turn. `neighbors` follows COMPASS, and ends with the critter itself. */
export class Senses implements CritterInfo {
  readonly #place: Place;
  readonly #neighbors: ArrayLike<string>;

  constructor(place: Place, neighbors: ArrayLike<string>) {
    this.#place = place;
    this.#neighbors = neighbors;
  }

  getX(): number {
    return this.#place.x;
  }

  getY(): number {
    return this.#place.y;
  }

  getWidth(): number {
    return this.#place.width;
  }

  getHeight(): number {
    return this.#place.height;
  }

  getNeighbor(direction: number): string {
    const side = direction === CENTER ? COMPASS.length : COMPASS.indexOf(direction);
    if (side >= 0) return this.#neighbors[side]!;
    throw new RangeError(
      `getNeighbor takes NORTH, SOUTH, EAST, WEST or CENTER, but was given ${String(direction)}`,
    );
  }
}

/** Where a move leads. Anything that is no direction stays put. */
export function after({ x, y, width, height }: Place, move: unknown): Place {
  const right = move === EAST ? 1 : move === WEST ? -1 : 0;
  const down = move === SOUTH ? 1 : move === NORTH ? -1 : 0;
  return { x: (x + right + width) % width, y: (y + down + height) % height, width, height };
}
