import { beside, box, styled, type TextStyle, type View } from "gradebox";
import {
  cellAt,
  columnLetter,
  columnOf,
  LINES,
  rowOf,
  type Cell,
  type Ship,
} from "../../rules/board.js";
import type { Ocean } from "../../rules/ocean.js";

/** A board with its frame. */
export const PANEL_WIDTH = 37;

/** Each kind has a symbol of its own, so that colour is never needed. */
export interface Square {
  symbol: string;
  style: TextStyle;
  isMarked?: boolean;
}

export const WATER: Square = { symbol: "·", style: { color: "cyan", dim: true } };
const MISS: Square = { symbol: "o", style: { color: "cyan" } };
const HIT: Square = { symbol: "X", style: { color: "red", bold: true, inverse: true } };
const SINKING: Square = { ...HIT, symbol: "#" };
const AIM: TextStyle = { color: "magenta", bold: true };

export function shipSquare({ name }: Pick<Ship, "name">): Square {
  return { symbol: name.charAt(0), style: { color: [70, 130, 190], inverse: true } };
}

export function oceanSquare(ocean: Ocean, cell: Cell, showsShips: boolean): Square {
  const ship = ocean.shipAt(cell);
  const result = ocean.results[ocean.shots.indexOf(cell)];
  if (result) return { miss: MISS, hit: HIT, sunk: SINKING }[result.outcome];
  return ship && showsShips ? shipSquare(ship) : WATER;
}

function squareView(square: Square, cell: Cell, aim: Cell | undefined): View {
  const { symbol, style, isMarked } = square;
  if (cell === aim) return styled(`[${symbol}]`, { ...AIM, inverse: true });
  if (aim !== undefined && square === WATER) {
    if (rowOf(cell) === rowOf(aim)) return styled("───", { color: AIM.color });
    if (columnOf(cell) === columnOf(aim)) return styled(" │ ", { color: AIM.color });
  }
  return styled(isMarked ? `[${symbol}]` : ` ${symbol} `, style);
}

/** With `aim`, a crosshair runs through that cell. */
export function boardView(title: string, squareAt: (cell: Cell) => Square, aim?: Cell): View {
  const label = (text: string, isAimed: boolean): View =>
    styled(text, isAimed ? AIM : { dim: true });
  const letters = LINES.map((column) =>
    label(` ${columnLetter(column)} `, aim !== undefined && columnOf(aim) === column),
  );
  const rows = LINES.map((row) =>
    beside([
      label(`${row + 1} `.padStart(3), aim !== undefined && rowOf(aim) === row),
      ...LINES.map((column) => cellAt({ row, column })).map((cell) =>
        squareView(squareAt(cell), cell, aim),
      ),
    ]),
  );
  return box([beside(["   ", ...letters]), rows], { border: true, title });
}
