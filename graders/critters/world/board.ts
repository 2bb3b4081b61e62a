import { FIRST_CLUSTER } from "./characters.js";
import { EMPTY, Move } from "./protocol.js";

export const NOBODY = -1;
export const MOVES = 5;

/** The cell that each move leads to from each cell, at `cell * MOVES + move`. */
export function torusSteps(width: number, height: number): Int32Array {
  const steps = new Int32Array(width * height * MOVES);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += MOVES) {
      steps[at + Move.North] = ((y + height - 1) % height) * width + x;
      steps[at + Move.East] = y * width + ((x + 1) % width);
      steps[at + Move.South] = ((y + 1) % height) * width + x;
      steps[at + Move.West] = y * width + ((x + width - 1) % width);
      steps[at + Move.Stay] = y * width + x;
    }
  }
  return steps;
}

/** Who is where. Critters are numbered species by species, and cells row by row. */
export class Board {
  readonly steps: Int32Array;
  // By cell.
  readonly occupant: Int32Array;
  readonly shown: Int32Array;
  // By critter.
  /** NOBODY once it is gone. */
  readonly cell: Int32Array;
  readonly species: Uint8Array;
  readonly character: Int32Array;
  readonly color: Int32Array;
  /** Its move in this round, once that is known. */
  readonly move: Uint8Array;
  /** With these, `characterOf` reads a number in `character` or `shown`. */
  readonly clusters: string[] = [];
  readonly #clusterCodes = new Map<string, number>();

  constructor(
    readonly width: number,
    readonly height: number,
    readonly critters: number,
  ) {
    this.steps = torusSteps(width, height);
    this.occupant = new Int32Array(width * height).fill(NOBODY);
    this.shown = new Int32Array(width * height).fill(EMPTY);
    this.cell = new Int32Array(critters).fill(NOBODY);
    this.species = new Uint8Array(critters);
    this.character = new Int32Array(critters);
    this.color = new Int32Array(critters);
    this.move = new Uint8Array(critters).fill(Move.Stay);
  }

  put(critter: number, cell: number): void {
    this.cell[critter] = cell;
    this.occupant[cell] = critter;
    this.shown[cell] = this.character[critter]!;
  }

  codeOf(cluster: string): number {
    if (!this.#clusterCodes.has(cluster))
      this.#clusterCodes.set(cluster, FIRST_CLUSTER + this.clusters.push(cluster) - 1);
    return this.#clusterCodes.get(cluster)!;
  }

  vacate(cell: number): void {
    this.occupant[cell] = NOBODY;
    this.shown[cell] = EMPTY;
  }
}
