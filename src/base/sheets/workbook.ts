// An .xlsx workbook as the CSV that a spreadsheet would save it as.
import { convertBinary } from "@borgar/xlsx-convert";
import { stringify } from "csv-stringify/sync";
import { cellText } from "./cell-text.js";
import { readableCopy } from "./workbook-zip.js";

type Workbook = Awaited<ReturnType<typeof convertBinary>>;

/** A few cells far apart, or one long text in many cells, would make a vast table. */
const MOST_CSV_MB = 50;

/** Each visible sheet as CSV text, with a line for each of its rows. An error's message is a clause. */
export async function sheetsAsCsv(bytes: Buffer): Promise<string[]> {
  const workbook = await convertBinary(await readableCopy(bytes), "", { cellFormulas: true });
  const is1904 = workbook.calculationProperties?.epoch === 1904;
  let room = MOST_CSV_MB * 2 ** 20;

  function rowsOf({ cells }: Workbook["sheets"][number]): string[][] {
    const rows: string[][] = [];
    for (const [address, cell] of Object.entries(cells)) {
      const text = cellText(cell, workbook.styles?.[cell.s ?? 0]?.numberFormat, is1904);
      if (text === "") continue;
      const [row, column] = placeOf(address);
      room -= text.length + Math.max(row - rows.length, 0);
      room -= Math.max(column + 1 - (rows[row]?.length ?? 0), 0);
      if (room < 0) throw new Error(`its cells come to over ${MOST_CSV_MB} MB`);
      (rows[row] ??= [])[column] = text;
    }
    return Array.from(rows, (row = []) => row);
  }
  return workbook.sheets.filter(({ hidden }) => !hidden).map((sheet) => stringify(rowsOf(sheet)));
}

/** The row and the column of an address such as "AB12", from 0. */
function placeOf(address: string): [row: number, column: number] {
  const [, letters, row] = /^([A-Z]{1,3})([1-9]\d{0,6})$/.exec(address) ?? [];
  if (!letters) throw new Error("a cell has no proper address");
  const column = [...letters].reduce((sum, letter) => sum * 26 + parseInt(letter, 36) - 9, 0);
  return [Number(row) - 1, column - 1];
}
