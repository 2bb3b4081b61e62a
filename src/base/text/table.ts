import stringWidth from "string-width";
import { isolated } from "./isolated.js";
import { printableLine } from "./printable.js";

/** Lines up rows for a terminal. Columns whose indexes are in `alignRight` hold numbers. */
export function formatTable(rows: readonly string[][], alignRight: readonly number[] = []): string {
  const cells = rows.map((row) => row.map((cell) => isolated(printableLine(cell))));
  const widths: number[] = [];
  for (const row of cells) {
    row.forEach((cell, column) => {
      widths[column] = Math.max(widths[column] ?? 0, stringWidth(cell));
    });
  }
  const pad = (cell: string, column: number): string => {
    const gap = " ".repeat(widths[column]! - stringWidth(cell));
    return alignRight.includes(column) ? gap + cell : cell + gap;
  };
  return cells.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}
