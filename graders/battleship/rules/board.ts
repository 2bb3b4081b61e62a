import {
  BOARD_SIZE,
  FLEET,
  type Coordinate,
  type Placement,
  type ShipName,
} from "../../../assignments/battleship/battleship.js";

export * from "../../../assignments/battleship/battleship.js";

/** A place on the board, numbered along the rows from 0. */
export type Cell = number;
export type Orientation = Placement["orientation"];

export interface Ship {
  name: ShipName;
  /** From left to right, or from top to bottom. */
  cells: Cell[];
}

export const LINES = Array.from({ length: BOARD_SIZE }, (_, index) => index);
export const CELLS: Cell[] = Array.from({ length: BOARD_SIZE ** 2 }, (_, cell) => cell);

export const rowOf = (cell: Cell): number => Math.floor(cell / BOARD_SIZE);
export const columnOf = (cell: Cell): number => cell % BOARD_SIZE;
export const cellAt = ({ row, column }: Coordinate): Cell => row * BOARD_SIZE + column;

export function coordinateOf(cell: Cell): Coordinate {
  return { row: rowOf(cell), column: columnOf(cell) };
}

export function isOnBoard({ row, column }: Coordinate): boolean {
  return row >= 0 && row < BOARD_SIZE && column >= 0 && column < BOARD_SIZE;
}

/** The cell so many rows down and columns right, unless that is off the board. */
export function stepFrom(cell: Cell, down: number, right: number): Cell | undefined {
  const place = { row: rowOf(cell) + down, column: columnOf(cell) + right };
  return isOnBoard(place) ? cellAt(place) : undefined;
}

export function neighbours(cell: Cell): Cell[] {
  return [
    stepFrom(cell, -1, 0),
    stepFrom(cell, 0, 1),
    stepFrom(cell, 1, 0),
    stepFrom(cell, 0, -1),
  ].filter((each) => each !== undefined);
}

/** A cell as people call it out, from A1 to J10. The letter is the column. */
export function cellName(cell: Cell): string {
  return `${columnLetter(columnOf(cell))}${rowOf(cell) + 1}`;
}

export function columnLetter(column: number): string {
  return String.fromCharCode("A".charCodeAt(0) + column);
}

export function sizeOf(name: ShipName): number {
  return FLEET.find((ship) => ship.name === name)!.size;
}

/** The places that a placement takes, whether or not they are on the board. */
export function placesOf({ ship, start, orientation }: Placement): Coordinate[] {
  const [down, right] = orientation === "vertical" ? [1, 0] : [0, 1];
  return LINES.slice(0, sizeOf(ship)).map((step) => ({
    row: start.row + step * down,
    column: start.column + step * right,
  }));
}

export function placementOf({ name, cells }: Ship): Placement {
  const orientation = cells[1]! - cells[0]! === 1 ? "horizontal" : "vertical";
  return { ship: name, start: coordinateOf(cells[0]!), orientation };
}

const berthsBySize = new Map<number, Cell[][]>();

/** Every stretch of cells in which a ship of this size could lie on an empty board. */
export function berths(size: number): readonly Cell[][] {
  let found = berthsBySize.get(size);
  if (!found) {
    const steps = LINES.slice(0, size);
    const across = CELLS.filter((cell) => columnOf(cell) + size <= BOARD_SIZE);
    const down = CELLS.filter((cell) => rowOf(cell) + size <= BOARD_SIZE);
    found = [
      ...across.map((cell) => steps.map((step) => cell + step)),
      ...down.map((cell) => steps.map((step) => cell + step * BOARD_SIZE)),
    ];
    berthsBySize.set(size, found);
  }
  return found;
}

export function pick<Item>(items: readonly Item[], random: () => number): Item {
  return items[Math.floor(random() * items.length)]!;
}

/** Every legal fleet is equally likely, since a clash starts the whole fleet over. */
export function randomFleet(random: () => number): Ship[] {
  for (;;) {
    const fleet = FLEET.map(({ name, size }) => ({ name, cells: pick(berths(size), random) }));
    const taken = fleet.flatMap(({ cells }) => cells);
    if (new Set(taken).size === taken.length) return fleet;
  }
}
