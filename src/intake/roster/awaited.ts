import { headingKey } from "../../base/sheets/sheet.js";
import type { Roster, RosterRow } from "./roster.js";

const COLUMN_ID = /\s*(\[.*\])?\s*\|\s*\d+$/;
const AWAITED = /^needs (grading|marking)/i;

/**
 * The rows, with work shown for those of whom Blackboard's gradebook says "Needs Grading": in the
 * column with the download's title, or else in any, since it may be this assignment's.
 */
export function withAwaitedWork({ sheet, rows }: Roster, title = ""): RosterRow[] {
  const { cells: headings } = sheet.header;
  const marked = [...headings.keys()].filter((at) => COLUMN_ID.test(headings[at]!));
  const titled = marked.filter(
    (at) => headingKey(headings[at]!.replace(COLUMN_ID, "")) === headingKey(title),
  );
  const columns = titled.length > 0 ? titled : marked;
  return rows.map((row) =>
    row.places.some(({ cells }) => columns.some((at) => AWAITED.test(cells[at]!)))
      ? { ...row, showsWork: true }
      : row,
  );
}
