// A student's kit carries this file, so it speaks of places and holds no function to hand in.
import { DIRECTIONS, freePlaces, isSame, LANES, lineOf, withTiles } from "./grid.js";
import type { Direction, Grid, Tile } from "./grid.js";

export const WINNING_TILE = 2048;

/** For each position of a packed line, the one or two indexes whose values end up there. */
export function arrivals(line: readonly unknown[]): [number, number?][] {
  // One letter for each value, alike where the values are, so that a pattern finds the pairs.
  const taken = [...line.keys()].filter((index) => line[index] !== null);
  const letters = taken.map((index) => String.fromCharCode(65 + line.indexOf(line[index])));
  return Array.from(letters.join("").matchAll(/(.)\1?/gs), ({ 0: run, index }) =>
    run.length === 2 ? [taken[index]!, taken[index + 1]] : [taken[index]!],
  );
}

/** Games meet the same few thousand lines again and again. */
const packedLines = new Map<string, Tile[]>();

export function afterLineMove(grid: Grid, places: readonly number[]): Grid {
  const line = places.map((place) => grid[place] as Tile);
  const key = line.join();
  if (!packedLines.has(key)) {
    packedLines.set(
      key,
      arrivals(line).map((sources) => line[sources[0]]! * sources.length),
    );
  }
  return withTiles(grid, places, packedLines.get(key)!);
}

export function afterMove(grid: Grid, direction: Direction): Grid {
  return LANES.reduce((moved, lane) => afterLineMove(moved, lineOf(direction, lane)), grid);
}

export function isOver(grid: Grid): boolean {
  const isStuck = (direction: Direction): boolean => isSame(grid, afterMove(grid, direction));
  return freePlaces(grid).length === 0 && DIRECTIONS.every(isStuck);
}

export function largestTile(grid: Grid): number {
  return Math.max(...grid.map((tile) => tile ?? 0));
}

/** A merge scores the tile that it makes. This reads that off two boards, whoever's code moved them. */
export function pointsBetween(before: Grid, after: Grid): number {
  const worth = (grid: Grid): number =>
    grid.reduce<number>((sum, tile) => sum + (tile ? tile * Math.log2(tile) : 0), 0);
  return Math.max(0, Math.round(worth(after) - worth(before)));
}
