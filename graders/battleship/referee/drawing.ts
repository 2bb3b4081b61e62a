// Boards as plain text, numbered as a student's code numbers them.
import {
  BOARD_SIZE,
  cellAt,
  isOnBoard,
  LINES,
  placesOf,
  type Cell,
  type Coordinate,
  type Placement,
} from "../rules/board.js";
import type { Ocean } from "../rules/ocean.js";

/** How far past an edge a marked place is still drawn. */
const MARGIN = 4;

const isNear = (line: number): boolean =>
  Number.isInteger(line) && line >= -MARGIN && line < BOARD_SIZE + MARGIN;

/** The marked places are put in brackets, and the picture grows to show those off the board. */
export function drawBoard(symbolAt: (cell: Cell) => string, marked: Coordinate[] = []): string {
  const marks = marked.filter(({ row, column }) => isNear(row) && isNear(column));
  const span = (lines: number[]): number[] => {
    const first = Math.min(...LINES, ...lines);
    return Array.from({ length: Math.max(...LINES, ...lines) - first + 1 }, (_, at) => first + at);
  };
  const columns = span(marks.map(({ column }) => column));
  const label = (line: number): string => String(line).padStart(2);
  const square = (row: number, column: number): string => {
    const isMarked = marks.some((mark) => mark.row === row && mark.column === column);
    if (!isOnBoard({ row, column })) return isMarked ? "[!]" : "   ";
    const symbol = symbolAt(cellAt({ row, column }));
    return isMarked ? `[${symbol}]` : ` ${symbol} `;
  };
  return [
    `column ${columns.map(label).join(" ")}`,
    ...span(marks.map(({ row }) => row)).map((row) =>
      `row ${label(row)} ${columns.map((column) => square(row, column)).join("")}`.trimEnd(),
    ),
  ].join("\n");
}

/** Each ship is drawn with its initial. */
export function drawPlacements(placements: Placement[], culprit?: Placement): string {
  const symbols = new Map<Cell, string>();
  for (const placement of placements) {
    for (const cell of placesOf(placement).filter(isOnBoard).map(cellAt))
      symbols.set(cell, symbols.has(cell) ? "!" : placement.ship.charAt(0));
  }
  const board = drawBoard((cell) => symbols.get(cell) ?? ".", culprit && placesOf(culprit));
  return culprit ? `${board}\n[ ] the ${culprit.ship}   ! where it cannot be` : board;
}

export function drawShots(ocean: Ocean, illegal?: Coordinate): string {
  const symbolAt = (cell: Cell): string => {
    const ship = ocean.shipAt(cell);
    if (ocean.isShot(cell)) return ship ? "X" : "o";
    return ship?.name.charAt(0) ?? ".";
  };
  const board = drawBoard(symbolAt, illegal && [illegal]);
  const mark = board.includes("[") ? "   [ ] the illegal shot" : "";
  return `${board}\nX hit   o miss   A B C S D ships not yet hit there${mark}`;
}
