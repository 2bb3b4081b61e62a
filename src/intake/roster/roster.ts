import { createHash } from "node:crypto";
import { UserError } from "../../base/errors.js";
import { readSheet, type Sheet, type SheetRow } from "../../base/sheets/sheet.js";
import { nameKey } from "../people/names.js";
import type { Person, PersonId } from "../people/person.js";
import type { HandInTime } from "../types.js";
import { columnsByHeading, isCanvasExport, isKnownHeading, type Columns } from "./columns.js";
import { readStatus, type MoodleStatus } from "./moodle-status.js";
import { handInTime, isLater, timeReader } from "./times.js";
import { gradeColumn, isWorksheetRow, participantIn, worksheetColumns } from "./worksheet.js";

// In the place of a group's name, Moodle may put a sentence on why the student cannot hand in.
const SENTENCE = /^(\S+\s+){5,}\S+\.$/;

/** One person in a roster or gradebook. */
export interface RosterRow extends Person, HandInTime {
  line: number;
  /** A student in two sections is listed twice. */
  places: SheetRow[];
  /** The course system's own stand-in for a student, who is never missed. */
  isDummy: boolean;
  status?: MoodleStatus;
  listedDue?: string;
  /** Moodle's extension for this student, or else their listed due date. */
  dueInSystem?: string;
  /** Why the student could not hand in. */
  hindrance?: string;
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
    .flatMap((row) => forEachLogin(row, columns))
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
  const times = rows.flatMap((row) => {
    const own = [row.submittedAt ?? row.submittedOn, row.dueInSystem].filter(Boolean);
    return own.length > 0 ? [row.id, ...own].join(" ") : [];
  });
  return createHash("sha256").update(times.sort().join("\n")).digest("hex").slice(0, 32);
}

function isWorksheetHeader(cells: string[], below: string[]): boolean {
  return (
    cells.slice(0, 5).every(Boolean) &&
    Math.abs(cells.length - below.length) <= 1 &&
    isWorksheetRow(below)
  );
}

/** Classroom 50's web export has one row for a whole group, whose name is no one member's. */
function forEachLogin(row: SheetRow, { logins = -1, name }: Columns): SheetRow[] {
  const members = row.cells[logins]?.match(/[^\s,;]+/g) ?? [];
  if (members.length < 2) return [row];
  const nameless = row.cells.map((cell, at) => (name.includes(at) ? "" : cell));
  return members.map((login) => ({ ...row, cells: nameless.with(logins, login) }));
}

function readRow(
  row: SheetRow,
  columns: Columns,
  readTime: (cell: string) => HandInTime,
  path: string,
  isWorksheet: boolean,
): RosterRow {
  const { line, cells } = row;
  const cell = (at: number | undefined): string => cells[at ?? -1] ?? "";
  const identifier = /\p{L}[\s,]+\p{L}/u.test(cell(columns.nameOrId)) ? cell(columns.nameOrId) : "";
  const name = (columns.name.map(cell).join(" ").trim() || identifier)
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
  const status = isMoodle ? readStatus(cell(columns.status)) : undefined;
  // The time on a reopened attempt is that of the reopening.
  const isReopened = status?.state === "reopened";
  const time = isReopened ? "" : cell(columns.submitted);
  const handedIn = readTime(time);
  const extension = readTime(status?.extension ?? "");
  const listedDue = readTime(cell(columns.due)).submittedAt;
  const isLate = status
    ? status.late !== undefined && time !== "-"
    : /\blate\b/i.test(cell(columns.status)) || /^(true|yes)$/i.test(cell(columns.late));
  const team = (isMoodle && cell(columns.team)) || undefined;
  const hindrance = team && SENTENCE.test(team) ? team : undefined;
  return {
    ...{ id: ids[0]?.value ?? name, name, ids, line, places: [row] },
    ...{ status, listedDue, hindrance },
    ...handedIn,
    ...(extension.timeProblem && { submittedAt: undefined, timeProblem: extension.timeProblem }),
    ...(isReopened && {
      timeProblem: "Moodle reopened the attempt, and no longer shows its time.",
    }),
    markedLate: (isLate && !isReopened && columns.submitted !== undefined) || undefined,
    dueInSystem: extension.submittedAt ?? listedDue,
    team: hindrance ? undefined : team,
    isDummy: /^(student, test|test student)$/i.test(name),
    repository: /^(?:https?:\/\/[^/]+\/[^/]+\/)?([^/]+)/.exec(cell(columns.repository))?.[1],
    isLocked: /^(no|nein|non|não|nee|nej|nei|nie|ne|ei|нет|いいえ|否)$/i.test(
      cell(columns.changeable),
    ),
    showsWork: status?.state === "submitted" || (status?.state !== "nothing" && /\d\d/.test(time)),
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
  earlier.places.push(...repeat.places);
  earlier.showsWork ||= repeat.showsWork;
  earlier.repository ??= repeat.repository;
  const [known, other] = [earlier, repeat].map((row) => row.submittedAt ?? row.submittedOn);
  // A time that cannot be read may be the latest.
  const isLatest = repeat.timeProblem || (other && (!known || isLater(other, known)));
  if (isLatest && !earlier.timeProblem) Object.assign(earlier, handInTime(repeat));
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
