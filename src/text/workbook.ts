import { stringify } from "csv-stringify/sync";
import readWorkbook from "read-excel-file/node";
import { messageOf, UserError } from "../errors.js";

/** Each sheet of an .xlsx workbook as CSV text, with a line for each of its rows. */
export async function sheetsAsCsv(bytes: Buffer, name: string): Promise<string[]> {
  const sheets = await readWorkbook(bytes).catch((error: unknown) => {
    throw new UserError(
      `${name} could not be read as an .xlsx workbook (${messageOf(error)}). Save it as "CSV UTF-8" and give that file.`,
    );
  });
  // A workbook's times have no zone, so they are written as wall-clock times.
  const date = (time: Date): string => time.toISOString().slice(0, 19);
  return sheets.map(({ data }) => stringify(data, { cast: { date, boolean: String } }));
}
