import { UserError } from "../errors.js";
import { headingKey, readSheet, type Sheet, type SheetRow } from "../text/sheet.js";
import { readWrittenTime } from "./written-time.js";

// As `headingKey` gives them. Where a roster has several identifiers, the earlier is preferred.
const ID_HEADINGS = [
  /^(id|identifier|identifiant|identificador|kennung)$/,
  /^(username|user|login|loginid|netid|benutzername|nomdutilisateur|nombredeusuario)$/,
  /^(sid|(student|user|sisuser|orgdefined)(id|number|no)|idnumber|matrikelnummer)$/,
  /^(sisloginid|integrationid)$/,
  /^(e?mail(address|adresse)?|adressedecourriel|courriel|(direccionde)?correo(electronico)?)$/,
];
const FULL_NAME = [
  "full name",
  "student name",
  "name",
  "student",
  "vollständiger name",
  "nom complet",
  "nombre completo",
  "navn",
  "namn",
  "naam",
  "nom",
  "nombre",
  "étudiant",
  "estudiante",
];
const FIRST_NAME = ["first name", "given name", "first", "vorname", "prénom", "nombre"];
const LAST_NAME = [
  "last name",
  "surname",
  "family name",
  "last",
  "nachname",
  "nom",
  "apellidos",
  "apellido(s)",
  "name",
];
const SUBMITTED = [
  "last modified (submission)",
  "zuletzt geändert (abgabe)",
  "dernière modification (travail remis)",
  "última modificación (entrega)",
];
const PARTICIPANT =
  /^(?:participante?|partecipante|teilnehmer(?:\W?in)?|deelnemer|delta[gk]\p{L}+)\s*(\d+)$/iu;
const NAME_KEYS = new Set([...FULL_NAME, ...FIRST_NAME, ...LAST_NAME].map(headingKey));

export interface RosterRow {
  line: number;
  /** One for each identifier column, and empty where the cell is. */
  ids: string[];
  name: string;
  /** The course system's own stand-in for a student, who is never missed. */
  isDummy: boolean;
  submittedAt?: string;
  /** The cell, when it holds a time that can't be read without guessing. */
  unclearTime?: string;
  markedLate: boolean;
  team?: string;
}

function isKnownHeading(key: string): boolean {
  return NAME_KEYS.has(key) || ID_HEADINGS.some((heading) => heading.test(key));
}

/** Reads a list of students, or any course system's exported gradebook. */
export function readRoster(path: string): RosterRow[] {
  return withoutRepeats(openRoster(path).rows, path);
}

/** Every student's row, repeats included, with the sheet that they came from. */
export function openRoster(path: string): { sheet: Sheet; rows: RosterRow[] } {
  const sheet = readSheet(path, {
    matches: (keys) => keys.some(isKnownHeading),
    needs: 'a column such as "ID", "Username", "Email" or "Name"',
  });
  const keys = sheet.header.cells.map(headingKey);
  const idColumns = ID_HEADINGS.flatMap((heading) =>
    keys.flatMap((key, at) => (heading.test(key) ? [at] : [])),
  );
  const rows = sheet.rows
    .map(rowReader(sheet, idColumns))
    // Canvas puts "Points Possible" where a name would be, in a row with no identifier.
    .filter(
      ({ ids, name }) =>
        ids.some(Boolean) ||
        (name &&
          sheet.column("SIS Login ID", "SIS User ID") === undefined &&
          !/^points possible$/i.test(name)),
    );
  if (rows.length === 0) throw new UserError(`${path} lists no students below its header.`);
  return { sheet, rows };
}

function rowReader(sheet: Sheet, idColumns: number[]): (row: SheetRow) => RosterRow {
  const [full, first, last, submitted, status, team] = [
    FULL_NAME,
    FIRST_NAME,
    LAST_NAME,
    SUBMITTED,
    ["status"],
    ["group", "gruppe", "groupe", "grupo"],
  ].map((headings) => sheet.column(...headings) ?? -1) as [
    number,
    number,
    number,
    number,
    number,
    number,
  ];
  // Beside a column of first names, a plain "Name" is the last name.
  const nameColumns = full < 0 || (first >= 0 && last >= 0) ? [first, last] : [full];
  return ({ line, cells }) => {
    const name = nameColumns
      .map((at) => cells[at] ?? "")
      .join(" ")
      .replace(/[\s\0]+/g, " ")
      .trim()
      .normalize("NFC");
    const time = cells[submitted] ?? "";
    const submittedAt = readWrittenTime(time);
    return {
      line,
      ids: idColumns.map((at) => cleanId(cells[at]!, `${sheet.name}, line ${line}`)),
      name,
      isDummy: /^(student, test|test student)$/i.test(name),
      submittedAt,
      unclearTime: !submittedAt && /\d/.test(time) ? time : undefined,
      markedLate: submitted >= 0 && /\blate\b/i.test(cells[status] ?? ""),
      team: cells[team] || undefined,
    };
  };
}

function cleanId(cell: string, where: string): string {
  if (/^\d[.,]\d+E\+\d+$/i.test(cell)) {
    throw new UserError(
      `${where}: a spreadsheet has rounded an id to ${cell}. Export the file again, or format that column as text.`,
    );
  }
  // Brightspace's "#", and the ways to tell a spreadsheet that digits are text.
  const id = cell.replace(/^[#']|^="(.*)"$/, "$1").replace(/^(\d+)\.0$/, "$1");
  return PARTICIPANT.exec(id)?.[1] ?? id.normalize("NFC");
}

/** A student in two sections is listed twice, but two students never share an id. */
function withoutRepeats(rows: RosterRow[], path: string): RosterRow[] {
  const seen = new Map<string, RosterRow>();
  for (const row of rows) {
    const column = row.ids.findIndex(Boolean);
    const id = row.ids[column] ?? row.name;
    const key = `${column} ${id.toLowerCase()}`;
    const earlier = seen.get(key);
    if (!earlier) seen.set(key, row);
    else if (headingKey(earlier.name) !== headingKey(row.name)) {
      throw new UserError(
        `${path}, lines ${earlier.line} and ${row.line}: ${earlier.name} and ${row.name} both have the id ${id}. Correct one of them.`,
      );
    }
  }
  return [...seen.values()];
}
