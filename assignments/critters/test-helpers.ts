// For your own experiments and tests. It is not graded, and you need not hand it in.
import { CENTER, Critter, EAST, NORTH, SOUTH, WEST, type CritterInfo } from "./critter";

/** Where a critter stands, and the characters around it. */
export interface Scene {
  x?: number;
  y?: number;
  width?: number;
  height?: number;
  north?: string;
  south?: string;
  east?: string;
  west?: string;
  /** The critter's own character. */
  center?: string;
}

/** What `getMove` is given: infoOf({ x: 3, north: "L" }). Cells that you leave out are empty. */
export function infoOf(scene: Scene = {}): CritterInfo {
  const neighbors = new Map([
    [NORTH, scene.north],
    [SOUTH, scene.south],
    [EAST, scene.east],
    [WEST, scene.west],
    [CENTER, scene.center ?? "W"],
  ]);
  return {
    getX: () => scene.x ?? 0,
    getY: () => scene.y ?? 0,
    getWidth: () => scene.width ?? 60,
    getHeight: () => scene.height ?? 50,
    getNeighbor(direction) {
      if (neighbors.has(direction)) return neighbors.get(direction) ?? ".";
      throw new RangeError("getNeighbor takes one of the constants, such as NORTH, without quotes");
    },
  };
}

/** The name of a move or an attack, which prints better than its number. */
export function nameOf(constant: number): string {
  return Object.entries(Critter).find(([, value]) => value === constant)?.[0] ?? String(constant);
}
