import { stringify } from "csv-stringify/sync";
import { printable } from "../text/printable.js";

/** CSV that Excel opens with names intact, and in which no text can act as a formula or on a terminal. */
export function formatCsv(rows: (string | number | null)[][]): string {
  return stringify(rows, { bom: true, escape_formulas: true, cast: { string: printable } });
}
