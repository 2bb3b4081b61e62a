import { stringify } from "csv-stringify/sync";

/** CSV that Excel opens with names intact, and in which no text can act as a formula. */
export function formatCsv(rows: (string | number | null)[][]): string {
  return stringify(rows, { bom: true, escape_formulas: true });
}
