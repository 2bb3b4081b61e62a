import { format, getFormatDateInfo } from "numfmt";

export interface WorkbookCell {
  /** The value, which for a formula is its last result. */
  v?: string | number | boolean | null;
  /** The formula. */
  f?: string | number | null;
}

/** Workbooks from old Macs count their days from 1904, and all others from 1900. */
const DAYS_TO_1904 = 1462;
const DATE_PART = "(?:d{1,2}|m{1,4}|y{2,4})";
/** A day, a month and a year at the start of a number format, as in "m/d/yy h:mm". */
const WHOLE_DATE = new RegExp(
  `^(\\[\\$[^\\]]*\\])?${DATE_PART}(\\\\?[-/.]${DATE_PART}){2}(?![dmy])`,
  "i",
);

/** A cell's text as its number format shows it, which is what a spreadsheet saves as CSV. */
export function cellText(cell: WorkbookCell, numberFormat = "General", is1904 = false): string {
  const { v: value, f: formula } = cell;
  // A program may write a formula without its result, and that must not pass for an empty cell.
  if (value === undefined || value === null) return formula ? `=${formula}` : "";
  if (typeof value === "string")
    return numberFormat.includes("@") ? format(numberFormat, value, { throws: false }) : value;
  if (typeof value === "boolean") return value ? "TRUE" : "FALSE";
  // A long id would be shown as 1.23457E+11, and so be lost.
  if (/^(general(_.)?|@)$/i.test(numberFormat)) return String(Number(value.toPrecision(15)));
  // The reader of "10/5/26" could not tell the day from the month, though the workbook can.
  const pattern = numberFormat.replace(WHOLE_DATE, "yyyy-mm-dd");
  const { year, month, day } = getFormatDateInfo(pattern);
  const shift = is1904 && (year || month || day) ? DAYS_TO_1904 : 0;
  return format(pattern, value + shift, { throws: false });
}
