// The board. Read it, but don't change it: the checks always use their own copy.

/** Row `i` and column `j`, both from 1. There is one object for each cell, so `===` compares them. */
export type Cell = { readonly i: number; readonly j: number };

export type Direction = "UP" | "DOWN" | "LEFT" | "RIGHT";

/** A square of cells, each holding a value or null. Every array that it returns is yours to change. */
export interface GameBoard<T> {
  /** The number of rows, and of columns. */
  readonly width: number;
  /** Throws if there is no such cell. */
  getCell(i: number, j: number): Cell;
  getCellOrNull(i: number, j: number): Cell | null;
  /** Row by row, from the top left. */
  getAllCells(): Cell[];
  /** From left to right. */
  getRow(i: number): Cell[];
  /** From top to bottom. */
  getColumn(j: number): Cell[];
  /** Null past the edge. */
  getNeighbour(cell: Cell, direction: Direction): Cell | null;
  get(cell: Cell): T | null;
  /** Null empties the cell. */
  set(cell: Cell, value: T | null): void;
  /** The cells whose values pass the test. */
  filter(test: (value: T | null) => boolean): Cell[];
  /** The first cell whose value passes the test. */
  find(test: (value: T | null) => boolean): Cell | null;
  any(test: (value: T | null) => boolean): boolean;
  all(test: (value: T | null) => boolean): boolean;
}

export interface Initializer<T> {
  /** Offers a free cell and a value for it, or null for none. It leaves the board as it is. */
  nextValue(board: GameBoard<T>): [Cell, T] | null;
}

const WIDTH = 4;
const CELLS: Cell[] = Array.from({ length: WIDTH * WIDTH }, (_, index) =>
  Object.freeze({ i: Math.floor(index / WIDTH) + 1, j: (index % WIDTH) + 1 }),
);
const STEPS = { UP: [-1, 0], DOWN: [1, 0], LEFT: [0, -1], RIGHT: [0, 1] } as const;

function isOnBoard(position: number): boolean {
  return Number.isInteger(position) && position >= 1 && position <= WIDTH;
}

function indexAt(i: number, j: number): number {
  if (isOnBoard(i) && isOnBoard(j)) return (i - 1) * WIDTH + (j - 1);
  throw new RangeError(`There is no cell (${i}, ${j}). Rows and columns run from 1 to ${WIDTH}.`);
}

function indexOf(cell: Cell): number {
  const guess = cell?.i * WIDTH + cell?.j - WIDTH - 1;
  if (cell && CELLS[guess] === cell) return guess;
  if (cell?.i === undefined) throw new TypeError(`The board needs a cell, but was given ${cell}.`);
  return indexAt(cell.i, cell.j);
}

class Board<T> implements GameBoard<T> {
  readonly width = WIDTH;
  readonly #values: (T | null)[];

  constructor(values: (T | null)[]) {
    this.#values = values;
  }

  getCell(i: number, j: number): Cell {
    return CELLS[indexAt(i, j)]!;
  }

  getCellOrNull(i: number, j: number): Cell | null {
    return isOnBoard(i) && isOnBoard(j) ? this.getCell(i, j) : null;
  }

  getAllCells(): Cell[] {
    return CELLS.slice();
  }

  getRow(i: number): Cell[] {
    const first = indexAt(i, 1);
    return CELLS.slice(first, first + WIDTH);
  }

  getColumn(j: number): Cell[] {
    const top = indexAt(1, j);
    return [0, 1, 2, 3].map((row) => CELLS[top + row * WIDTH]!);
  }

  getNeighbour(cell: Cell, direction: Direction): Cell | null {
    const [down, right] = STEPS[direction];
    return this.getCellOrNull(cell.i + down, cell.j + right);
  }

  get(cell: Cell): T | null {
    return this.#values[indexOf(cell)] as T | null;
  }

  set(cell: Cell, value: T | null): void {
    this.#values[indexOf(cell)] = value;
  }

  filter(test: (value: T | null) => boolean): Cell[] {
    const values = this.#values;
    const passed: Cell[] = [];
    for (let index = 0; index < values.length; index++) {
      if (test(values[index] as T | null)) passed.push(CELLS[index]!);
    }
    return passed;
  }

  find(test: (value: T | null) => boolean): Cell | null {
    return CELLS.find((_, index) => test(this.#values[index] as T | null)) ?? null;
  }

  any(test: (value: T | null) => boolean): boolean {
    return this.#values.some((value) => test(value));
  }

  all(test: (value: T | null) => boolean): boolean {
    return this.#values.every((value) => test(value));
  }

  /** As `boardOf` reads it. Print a board with console.log(`${board}`). */
  toString(): string {
    const rowText = (i: number) =>
      this.getRow(i).map((cell) => (this.get(cell) === null ? "." : String(this.get(cell))));
    return [1, 2, 3, 4].map((i) => rowText(i).join(" ")).join(" / ");
  }
}

/** A board to try things on, from its rows: boardOf("2 2 . . / . . . . / . . 4 . / . . . ."). */
export function boardOf(rows: string): GameBoard<number> {
  const tiles = rows.match(/\d+|\./g) ?? [];
  if (tiles.length !== CELLS.length) {
    throw new Error(
      `A board has ${CELLS.length} numbers or dots, but "${rows}" has ${tiles.length}.`,
    );
  }
  return new Board(tiles.map((tile) => (tile === "." ? null : Number(tile))));
}
