import { createHash } from "node:crypto";
import { UserError } from "../../errors.js";
import { readSheet, type Sheet, type SheetRow } from "../../text/sheet.js";
import { nameKey } from "../people/names.js";
import type { Person, PersonId } from "../people/person.js";
import { columnsByHeading, isCanvasExport, isKnownHeading, type Columns } from "./columns.js";
import { isLater, timeReader } from "./times.js";
import {
  gradeColumn,
  isWorksheetRow,
  participantIn,
  readStatus,
  worksheetColumns,
} from "./worksheet.js";

/** One person in a roster or gradebook. */
export interface RosterRow extends Person {
  line: number;
  /** A student in two sections is listed twice. */
  places: SheetRow[];
  /** The course system's own stand-in for a student, who is never missed. */
  isDummy: boolean;
  submittedAt?: string;
  /** The cell, when it holds a time that can't be read without guessing. */
  unclearTime?: string;
  markedLate: boolean;
  isDraft: boolean;
  /** Moodle takes no grade for it, as when it is locked or overridden in the gradebook. */
  isLocked: boolean;
  /** By its status or its time, the row says that there is work. */
  showsWork: boolean;
  repository?: string;
}

export interface Roster {
  sheet: Sheet;
  rows: RosterRow[];
}

/**
 * Reads a list of students, or any course system's exported gradebook. Who is `expected` in it
 * settles what the sheet leaves open: a column of teams, or a student whose id is "total".
 */
export async function readRoster(path: string, expected: readonly Person[]): Promise<Roster> {
  const ids = new Set(expected.map(({ id }) => id));
  const sheet = await readSheet(path, {
    matches: (keys, cells, below) =>
      keys.some(isKnownHeading) || (!/\d/.test(cells[0] ?? "") && isWorksheetHeader(cells, below)),
    needs: 'a column such as "ID", "Username", "Email" or "Name", and is no Moodle worksheet',
    isId: (text) => ids.has(text),
  });
  const grade = gradeColumn(sheet);
  const headed = columnsByHeading(sheet);
  const names = expected.map(({ name, team }) => team ?? name);
  const columns = grade === undefined ? headed : worksheetColumns(sheet, grade, headed, names);
  const readTime = timeReader(sheet.rows.map(({ cells }) => cells[columns.submitted ?? -1] ?? ""));
  const rows = sheet.rows
    .map((row) => readRow(row, columns, readTime, sheet.name, grade !== undefined))
    // Canvas puts "Points Possible" where a name would be, in a row with no identifier.
    .filter(
      ({ ids, name }) =>
        ids.length > 0 || (name && !isCanvasExport(sheet) && !/^points possible$/i.test(name)),
    )
    .map((row): RosterRow => {
      // Decisions may know somebody only by their name, where a list has no id of the course's.
      const isNameOnly = row.name && row.ids.every(({ kind }) => kind === "github");
      return isNameOnly ? { ...row, ids: [...row.ids, { kind: "plain", value: row.name }] } : row;
    });
  if (rows.length === 0) throw new UserError(`${path} lists no students below its header.`);
  return { sheet, rows: withoutRepeats(rows, path) };
}

/** The same for rows in any order, and whatever the other columns hold. */
export function hashOfTimes({ rows }: Roster): string {
  const times = rows.flatMap(({ id, submittedAt }) => (submittedAt ? `${id} ${submittedAt}` : []));
  return createHash("sha256").update(times.sort().join("\n")).digest("hex").slice(0, 32);
}

function isWorksheetHeader(cells: string[], below: string[]): boolean {
  return (
    cells.slice(0, 5).every(Boolean) &&
    Math.abs(cells.length - below.length) <= 1 &&
    isWorksheetRow(below)
  );
}

function readRow(
  row: SheetRow,
  columns: Columns,
  readTime: (cell: string) => string | undefined,
  path: string,
  isWorksheet: boolean,
): RosterRow {
  const { line, cells } = row;
  const cell = (at: number | undefined): string => cells[at ?? -1] ?? "";
  const name = columns.name
    .map(cell)
    .join(" ")
    .replace(/[\s\0]+/g, " ")
    .trim()
    .normalize("NFC");
  const ids = columns.ids.flatMap(({ at, kind }): PersonId[] => {
    const value = cleanId(cell(at), `${path}, line ${line}`);
    const participant = kind === "plain" && participantIn(value, isWorksheet && at === 0);
    if (participant) {
      // Where the word is unknown, this may be a list of one's own, with ids like "student7".
      const asWritten: PersonId[] = participantIn(value, false) ? [] : [{ kind, value }];
      return [{ kind: "moodle-participant", value: participant }, ...asWritten];
    }
    return value ? [{ kind, value }] : [];
  });
  const isMoodle = ids[0]?.kind === "moodle-participant";
  const time = cell(columns.submitted);
  const submittedAt = readTime(time);
  const status = isMoodle ? readStatus(cell(columns.status)) : undefined;
  return {
    ...{ id: ids[0]?.value ?? name, name, ids, line, places: [row] },
    team: (isMoodle && cell(columns.team)) || undefined,
    isDummy: /^(student, test|test student)$/i.test(name),
    submittedAt,
    repository: cell(columns.repository) || undefined,
    unclearTime: !submittedAt && /\d\d/.test(time) ? time : undefined,
    markedLate: columns.submitted !== undefined && /\blate\b/i.test(cell(columns.status)),
    isDraft: status === "draft",
    isLocked: /^(no|nein|non|não|nee|nej|nei|nie|ne|ei|нет|いいえ|否)$/i.test(
      cell(columns.changeable),
    ),
    showsWork: status === "submitted" || (status !== "nothing" && /\d\d/.test(time)),
  };
}

function cleanId(cell: string, where: string): string {
  if (/^\d[.,]\d+E\+\d+$/i.test(cell)) {
    throw new UserError(
      `${where}: a spreadsheet has rounded an id to ${cell}. Export the file again, or format that column as text.`,
    );
  }
  // Brightspace's "#", and the ways to tell a spreadsheet that digits are text.
  return cell
    .replace(/^[#']|^="(.*)"$/, "$1")
    .replace(/^(\d+)\.0$/, "$1")
    .normalize("NFC");
}

/** A form lists a student once for each hand-in, and the latest counts. */
function addRepeat(earlier: RosterRow, repeat: RosterRow): void {
  const { places, submittedAt, unclearTime, showsWork } = repeat;
  earlier.places.push(...places);
  earlier.showsWork ||= showsWork;
  earlier.unclearTime ??= unclearTime;
  if (submittedAt && (!earlier.submittedAt || isLater(submittedAt, earlier.submittedAt))) {
    earlier.submittedAt = submittedAt;
  }
}

/** A student in two sections is listed twice, but two students never share an id. */
function withoutRepeats(rows: RosterRow[], path: string): RosterRow[] {
  const seen = new Map<string, RosterRow>();
  for (const row of rows) {
    // With nothing but a name, two rows may be two people.
    const key = row.id === row.name ? `line ${row.line}` : `${row.ids[0]!.kind} ${row.id}`;
    const earlier = seen.get(key.toLowerCase());
    if (!earlier) seen.set(key.toLowerCase(), row);
    else if (nameKey(earlier.name) === nameKey(row.name)) addRepeat(earlier, row);
    else {
      throw new UserError(
        `${path}, lines ${earlier.line} and ${row.line}: ${earlier.name} and ${row.name} both have the id ${row.id}. Correct one of them.`,
      );
    }
  }
  return [...seen.values()];
}
