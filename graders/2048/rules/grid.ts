import type { Direction } from "../../../assignments/2048/board.js";

export type { Direction };
export type Tile = number | null;
/** A board as plain data: its 16 cells, row by row. An index into it is a place. */
export type Grid = readonly Tile[];

export const WIDTH = 4;
export const DIRECTIONS: readonly Direction[] = ["LEFT", "RIGHT", "UP", "DOWN"];
export const LANES = [0, 1, 2, 3];
export const EMPTY: Grid = Array<Tile>(WIDTH * WIDTH).fill(null);
export const PLACES = [...EMPTY.keys()];

/** The places of one row or column, starting at the side that `direction` moves towards. */
export function lineOf(direction: Direction, lane: number): number[] {
  const isRow = direction === "LEFT" || direction === "RIGHT";
  const places = LANES.map((step) => (isRow ? lane * WIDTH + step : step * WIDTH + lane));
  return direction === "LEFT" || direction === "UP" ? places : places.reverse();
}

export function freePlaces(grid: Grid): number[] {
  return PLACES.filter((place) => grid[place] === null);
}

export function withTiles(grid: Grid, places: readonly number[], tiles: readonly Tile[]): Grid {
  const changed = [...grid];
  places.forEach((place, index) => (changed[place] = tiles[index] ?? null));
  return changed;
}

export function isSame(grid: readonly unknown[], other: readonly unknown[]): boolean {
  return PLACES.every((place) => grid[place] === other[place]);
}

export function rowsOf<Value>(grid: readonly Value[]): Value[][] {
  return LANES.map((row) => grid.slice(row * WIDTH, (row + 1) * WIDTH));
}

/** As the provided `boardOf` reads it. */
export function textOf(grid: Grid): string {
  return rowsOf(grid.map((tile) => tile ?? "."))
    .map((row) => row.join(" "))
    .join(" / ");
}

export function gridOf(text: string): Grid {
  return (text.match(/\d+|\./g) ?? []).map((tile) => (tile === "." ? null : Number(tile)));
}

/** Such as "(1, 4)" for the top right. */
export function cellName(place: number): string {
  return `(${Math.floor(place / WIDTH) + 1}, ${(place % WIDTH) + 1})`;
}
