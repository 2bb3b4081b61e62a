import { Critter, type CritterInfo } from "../../../../assignments/critters/critter.js";

const { NORTH, EAST, SOUTH, WEST, CENTER } = Critter;

/** The order in which neighbours are listed. */
export const COMPASS = [NORTH, EAST, SOUTH, WEST];

/** A direction's place in COMPASS, 4 for CENTER, and -1 for anything else. */
export function sideOf(direction: unknown): number {
  if (direction === CENTER) return 4;
  if (direction === NORTH) return 0;
  if (direction === EAST) return 1;
  if (direction === SOUTH) return 2;
  return direction === WEST ? 3 : -1;
}

/** Cells are numbered row by row. Any side but the four of COMPASS stays put. */
export function cellBeside(cell: number, side: number, width: number, height: number): number {
  if (side === 0) return cell < width ? cell + width * (height - 1) : cell - width;
  if (side === 1) return (cell + 1) % width === 0 ? cell + 1 - width : cell + 1;
  if (side === 2) return (cell + width) % (width * height);
  if (side === 3) return cell % width === 0 ? cell + width - 1 : cell - 1;
  return cell;
}

/** What a critter is shown at one turn. `around` follows COMPASS. */
export class Senses implements CritterInfo {
  constructor(
    private readonly cell: number,
    private readonly width: number,
    private readonly height: number,
    private readonly around: ArrayLike<string>,
    private readonly own: string,
  ) {}

  getX(): number {
    return this.cell % this.width;
  }

  getY(): number {
    return Math.floor(this.cell / this.width);
  }

  getWidth(): number {
    return this.width;
  }

  getHeight(): number {
    return this.height;
  }

  getNeighbor(direction: number): string {
    const side = sideOf(direction);
    if (side < 0) refuseDirection(direction);
    return side < 4 ? this.around[side]! : this.own;
  }
}

export function refuseDirection(direction: unknown): never {
  const given = typeof direction === "string" ? `the text "${direction}"` : String(direction);
  throw new RangeError(
    `getNeighbor takes NORTH, SOUTH, EAST, WEST or CENTER, but was given ${given}`,
  );
}
