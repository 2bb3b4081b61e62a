import { beside, box, styled, type TextStyle, type View } from "gradebox";
import type { Figure, Film } from "../world/film.js";

/** Which part of the world is on the screen, and how closely. */
export interface Lens {
  /** The cell at the top left. The picture wraps round, as the world does. */
  left: number;
  top: number;
  columns: number;
  rows: number;
  /** Cells that share one column, and one row. */
  across: number;
  down: number;
  /** Two columns to a cell make it about square, and hold an emoji. */
  cellWidth: 1 | 2;
}

const INVISIBLE = /[\p{C}\p{M}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/u;
const WIDE = /[\p{Emoji_Presentation}\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff01-\uff60]/u;
const RIVAL_BLUE = [46, 168, 255] as const;

export function wrap(value: number, size: number): number {
  return ((value % size) + size) % size;
}

/** A wolf is marked whatever it poses as, in ways that show without colour too. */
export function glyph(film: Film, figure: Figure, width: number): View {
  const { name, seat } = film.species[figure.species]!;
  const { character, color } = figure;
  const cannotShow = INVISIBLE.test(character) || (width === 1 && WIDE.test(character));
  const own = [color >> 16, (color >> 8) & 255, color & 255] as const;
  const style: TextStyle =
    seat === 1
      ? { background: RIVAL_BLUE, underline: true, bold: true }
      : { color: own, inverse: seat === 0, bold: true };
  return styled(box(cannotShow ? name[0]! : character, { width }), style);
}

/** Where several critters share a place on the screen, a wolf is shown before the others. */
export function drawMap(film: Film, figures: Figure[], lens: Lens): View {
  const { left, top, columns, rows, across, down, cellWidth } = lens;
  const lines = Array.from({ length: rows }, () => new Map<number, Figure>());
  for (const figure of figures) {
    const column = Math.floor(wrap(figure.x - left, film.width) / across);
    if (column < columns)
      lines[Math.floor(wrap(figure.y - top, film.height) / down)]?.set(column, figure);
  }
  return lines.map((line) => {
    const pieces: View[] = [];
    let next = 0;
    for (const [column, figure] of [...line].sort(([a], [b]) => a - b)) {
      pieces.push(" ".repeat((column - next) * cellWidth), glyph(film, figure, cellWidth));
      next = column + 1;
    }
    return beside([...pieces, " ".repeat((columns - next) * cellWidth)]);
  });
}
