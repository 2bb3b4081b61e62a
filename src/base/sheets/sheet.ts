import { readFileSync, statSync } from "node:fs";
import { parse, type Info } from "csv-parse/sync";
import { messageOf, UserError } from "../errors.js";
import { decodeFile, encodingNotes } from "../text/decode.js";

const DELIMITERS = [",", ";", "\t", "|"];
const MOST_BYTES = 50 * 1024 * 1024;
// Packed, and many times larger once it is read.
const MOST_WORKBOOK_BYTES = 10 * 1024 * 1024;
const HEADER_WITHIN_ROWS = 50;
const SAVE_AS_CSV = 'Save it as "CSV UTF-8" and give that file.';

export interface SheetRow {
  /** Where the row starts in the file, from 1. */
  line: number;
  /** Without the space around them, and at least as many as the header has. */
  cells: string[];
  /** The row as the file has it, with its line end. */
  raw: string;
}

export interface CellEdit {
  row: SheetRow;
  column: number;
  /** Written as it is, quoted if need be. The caller guards against formulas. */
  value: string;
}

export interface Sheet {
  /** What to call the file in messages. */
  name: string;
  /** How the file was read, where that is a guess. */
  notes: string[];
  delimiter: string;
  header: SheetRow;
  /** The rows below the header, without empty ones, totals and repeats of the header. */
  rows: SheetRow[];
  /** The index of the column with the first of these headings that the sheet has. */
  column(...headings: string[]): number | undefined;
  /** The file with these cells changed and any `dropped` columns gone, and all else as it was. */
  rewrite(edits: readonly CellEdit[], dropped?: readonly number[]): Buffer;
}

export interface HeaderRule {
  /** Whether a row is the header. `keys` are its cells after `headingKey`. */
  matches(keys: string[], cells: string[], below: string[]): boolean;
  /** Completes "has no header row with …". */
  needs: string;
  /** Whether a word such as "total" is somebody's id, so that its row is no sum. */
  isId?(text: string): boolean;
}

class NoHeaderError extends UserError {}

/** A heading without case, accents, spaces or punctuation: "SIS User-ID" is "sisuserid". */
export function headingKey(heading: string): string {
  return heading
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** Reads a CSV file, or the first visible sheet of an .xlsx workbook that has the header. */
export async function readSheet(path: string, rule: HeaderRule): Promise<Sheet> {
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found) throw new UserError(`There is no file ${path}.`);
  if (found.isDirectory()) throw new UserError(`${path} is a folder. Give a CSV file.`);
  if (found.size > MOST_BYTES)
    throw new UserError(`${path} is over 50 MB, the limit for a CSV file.`);
  const bytes = readFileSync(path);
  const isZip = bytes.toString("hex", 0, 4) === "504b0304";
  return isZip ? parseWorkbook(bytes, path, rule) : parseSheet(bytes, path, rule);
}

async function parseWorkbook(bytes: Buffer, name: string, rule: HeaderRule): Promise<Sheet> {
  if (bytes.length > MOST_WORKBOOK_BYTES) {
    throw new UserError(`${name} is over 10 MB, the limit for a workbook. ${SAVE_AS_CSV}`);
  }
  function rewrite(): never {
    throw new UserError(`${name} is a workbook, and only CSV can be filled in. ${SAVE_AS_CSV}`);
  }
  const { sheetsAsCsv } = await import("./workbook.js");
  const texts = await sheetsAsCsv(bytes).catch((error: unknown) => {
    throw new UserError(
      `${name} could not be read as an .xlsx workbook (${messageOf(error)}). ${SAVE_AS_CSV}`,
    );
  });
  for (const text of texts) {
    try {
      return { ...parseSheet(Buffer.from(`\ufeff${text}`), name, rule), rewrite };
    } catch (error) {
      if (!(error instanceof NoHeaderError)) throw error;
    }
  }
  throw new UserError(`${name} has no visible sheet with ${rule.needs}.`);
}

/** Reads CSV as people and spreadsheets save it. Rows above the header are passed over. */
export function parseSheet(bytes: Buffer, name: string, rule: HeaderRule): Sheet {
  if (bytes.toString("hex", 0, 4) === "d0cf11e0") {
    throw new UserError(`${name} is an .xls workbook, or has a password. ${SAVE_AS_CSV}`);
  }
  const file = decodeFile(bytes);
  const { delimiter, start } = findHeader(file.text, name, rule);
  const preamble = file.text.slice(0, start);
  const all = parseRows(file.text.slice(start), delimiter, 1 + countLines(preamble), name);
  const header = all[0]!;
  const keys = header.cells.map(headingKey);
  const rows = all.filter(
    ({ cells }) =>
      !isFiller(cells, rule) && keys.some((key, at) => key !== headingKey(cells[at] ?? "")),
  );
  for (const { cells } of rows) while (cells.length < keys.length) cells.push("");

  function column(...headings: string[]): number | undefined {
    return headings.map((heading) => keys.indexOf(headingKey(heading))).find((at) => at >= 0);
  }
  function rewrite(edits: readonly CellEdit[], dropped: readonly number[] = []): Buffer {
    if (file.text.includes("\ufffd") && !file.encode(file.text).equals(bytes)) {
      throw new UserError(`${name} has letters in an encoding that can't be kept. ${SAVE_AS_CSV}`);
    }
    const edited = new Map<SheetRow, string>();
    const change = (row: SheetRow, make: (cells: string[]) => string[]): unknown =>
      edited.set(row, editRow(edited.get(row) ?? row.raw, delimiter, make));
    for (const edit of edits) {
      change(edit.row, (cells) => withCell(cells, edit, delimiter));
    }
    for (const row of dropped.length > 0 ? all : []) {
      change(row, (cells) => cells.filter((_, at) => !dropped.includes(at)));
    }
    return file.encode(preamble + all.map((row) => edited.get(row) ?? row.raw).join(""));
  }
  return { name, notes: encodingNotes(name, file), delimiter, header, rows, column, rewrite };
}

/** A row with no letter or digit in it, or a spreadsheet's own sum of the rows above. */
function isFiller(cells: string[], { isId }: HeaderRule): boolean {
  const [first, ...rest] = cells.filter((cell) => headingKey(cell) !== "");
  if (first === undefined) return true;
  const isSum = /^(grand )?(totals?|average):?$/i.test(first);
  return isSum && !isId?.(first) && rest.every((cell) => !/^\p{L}/u.test(cell));
}

/** Tries lines one by one, so that a stray quote in a title cannot swallow the header. */
function findHeader(
  text: string,
  name: string,
  rule: HeaderRule,
): { delimiter: string; start: number } {
  const declared = /^"?sep=(.)/i.exec(text)?.[1];
  let tried = 0;
  for (const { 0: line, index: start } of text.matchAll(/[^\r\n]+/g)) {
    if (++tried > HEADER_WITHIN_ROWS) break;
    const [best] = (declared ? [declared] : DELIMITERS)
      .map((delimiter) => {
        const [cells = [], below = []] = firstRows(
          text.slice(start, start + line.length + 2000),
          delimiter,
        );
        return { delimiter, cells, below };
      })
      .sort((a, b) => b.cells.length - a.cells.length)
      .filter(({ cells, below }) => rule.matches(cells.map(headingKey), cells, below));
    if (best) return { delimiter: best.delimiter, start };
  }
  if (text.trim() === "") throw new NoHeaderError(`${name} is empty.`);
  throw new NoHeaderError(`${name} has no header row with ${rule.needs}.`);
}

const PARSING = {
  record_delimiter: ["\r\n", "\n", "\r"],
  relax_column_count: true,
  relax_quotes: true,
  trim: true,
};

function firstRows(text: string, delimiter: string): string[][] {
  const options = { delimiter, to: 2, skip_records_with_error: true, skip_empty_lines: true };
  return parse(text, { ...PARSING, ...options }).map((cells) => cells.map((cell) => cell.trim()));
}

function parseRows(text: string, delimiter: string, firstLine: number, name: string): SheetRow[] {
  const bytes = Buffer.from(text);
  const rows: SheetRow[] = [];
  let line = firstLine;
  let start = 0;
  function keep(cells: string[], { bytes: end }: Info): null {
    const raw = bytes.toString("utf8", start, end);
    rows.push({ line, cells: cells.map((cell) => cell.trim()), raw });
    line += countLines(raw);
    start = end;
    return null;
  }
  try {
    parse(bytes, { ...PARSING, delimiter, on_record: keep });
  } catch {
    throw new UserError(`${name}, line ${line}: a quotation mark is out of place or never closed.`);
  }
  if (start < bytes.length) rows.push({ line, cells: [], raw: bytes.toString("utf8", start) });
  return rows;
}

function countLines(text: string): number {
  return text.match(/\r\n?|\n/g)?.length ?? 0;
}

/** `make` gets the cells as the file spells them, with their quotation marks. */
function editRow(raw: string, delimiter: string, make: (cells: string[]) => string[]): string {
  const body = raw.replace(/(\r\n|\r|\n)$/, "");
  const mark = `\\u${delimiter.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const cell = new RegExp(`((?: *"(?:[^"]|"")*")?[^${mark}]*)${mark}`, "gy");
  const cells = [...(body + delimiter).matchAll(cell)].map((found) => found[1]!);
  return make(cells).join(delimiter) + raw.slice(body.length);
}

function withCell(cells: string[], { column, value }: CellEdit, delimiter: string): string[] {
  while (cells.length <= column) cells.push("");
  const quoted =
    cells[column]!.startsWith('"') || value.includes(delimiter) || /["\r\n]/.test(value);
  return cells.with(column, quoted ? `"${value.replaceAll('"', '""')}"` : value);
}
