import { headingKey, type Sheet } from "../../base/sheets/sheet.js";
import type { IdKind } from "../people/person.js";

/** Where a roster keeps each thing. */
export interface Columns {
  ids: { at: number; kind: IdKind }[];
  /** The name's parts, in order. */
  name: number[];
  submitted?: number;
  status?: number;
  /** A column of yes and no that says whether the work was late. */
  late?: number;
  /** In a Moodle worksheet, each student's due date. */
  due?: number;
  team?: number;
  changeable?: number;
  /** The name of the student's repository, or a link into it. It is cloned under that name. */
  repository?: number;
  /** GitHub Classroom's identifier, which is a student's name in some courses and an id in others. */
  nameOrId?: number;
  /** Classroom 50's list of the logins that share a row. */
  logins?: number;
}

// As `headingKey` gives them. Where a roster has several identifiers, the earlier is preferred.
const ID_HEADINGS: [RegExp, IdKind][] = [
  [/^(id|identifier|identifiant|identificador|kennung)$/, "plain"],
  [/^(username|login|loginid|netid|benutzername|nomdutilisateur|nombredeusuario)$/, "login"],
  [/^user(id|number|no)?$/, "plain"],
  [/^(sid|(student|sisuser|orgdefined)(id|number|no)|idnumber|matrikelnummer)$/, "number"],
  [/^sisloginid$/, "login"],
  [/^integrationid$/, "number"],
  [
    /^(e?mail(address|adresse)?|adressedecourriel|courriel|(direccionde)?correo(electronico)?)$/,
    "email",
  ],
  [/^(github(user(name)?|login|handle|account|name)?|usernames)$/, "github"],
  [/^rosteridentifier$/, "plain"],
];
const FULL_NAME = [
  ...["full name", "student name", "name", "student", "vollständiger name", "nom complet"],
  ...["nombre completo", "navn", "namn", "naam", "nom", "nombre", "étudiant", "estudiante"],
];
const FIRST_NAME = ["first name", "given name", "first", "vorname", "prénom", "nombre"];
const LAST_NAME = [
  ...["last name", "surname", "family name", "last", "nachname", "nom", "apellidos"],
  ...["apellido(s)", "name"],
];
const SUBMITTED = [
  "last modified (submission)",
  "zuletzt geändert (abgabe)",
  "dernière modification (travail remis)",
  "última modificación (entrega)",
  ...["submitted at", "submitted on", "submission timestamp", "submission time", "time submitted"],
  ...["submission date", "date submitted", "submitted date", "submitted time", "submit time"],
  ...["submission date/time", "handed in", "handed in at", "hand-in time", "turned in"],
  ...["turned in at", "submitted", "timestamp", "datetime"],
];
const NAME_KEYS = new Set([...FULL_NAME, ...FIRST_NAME, ...LAST_NAME].map(headingKey));

export function isKnownHeading(key: string): boolean {
  return NAME_KEYS.has(key) || ID_HEADINGS.some(([heading]) => heading.test(key));
}

export function isCanvasExport(sheet: Sheet): boolean {
  return sheet.column("SIS Login ID", "SIS User ID") !== undefined;
}

/** A column headed "Submitted" may hold only yes and no, beside another that has the times. */
function timeColumn(sheet: Sheet): number | undefined {
  const headed = SUBMITTED.flatMap((heading) => sheet.column(heading) ?? []);
  return headed.find((at) => sheet.rows.some(({ cells }) => /\d\d/.test(cells[at]!))) ?? headed[0];
}

export function columnsByHeading(sheet: Sheet): Columns {
  const keys = sheet.header.cells.map(headingKey);
  const isCanvas = isCanvasExport(sheet);
  const ids = ID_HEADINGS.flatMap(([heading, kind]) =>
    keys.flatMap((key, at) =>
      heading.test(key) ? [{ at, kind: isCanvas && key === "id" ? "canvas" : kind }] : [],
    ),
  );
  // The "username" of Classroom 50 is a login at GitHub, and not at the university.
  const username = ids.find(({ at }) => keys[at] === "username");
  if (username && keys.includes("submittedby")) username.kind = "github";
  // In a GitHub Classroom roster, "name" is whatever the student calls their GitHub account.
  const isClassroom = keys.includes("githubid") && keys.includes("identifier");
  const [full, first, last] = [FULL_NAME, FIRST_NAME, LAST_NAME].map((headings) =>
    sheet.column(...headings),
  );
  // Beside a column of first names, a plain "Name" is the last name.
  const isSplit = full === undefined || (first !== undefined && last !== undefined);
  return {
    ids,
    name: (isClassroom ? [] : isSplit ? [first, last] : [full]).filter((at) => at !== undefined),
    nameOrId: sheet.column(isClassroom ? "identifier" : "roster identifier"),
    logins: sheet.column("usernames"),
    late: sheet.column("late"),
    submitted: timeColumn(sheet),
    repository: sheet.column("student repository name", "review url", "commit"),
    status: sheet.column("status"),
    changeable: sheet.column("Grade can be changed"),
    team: sheet.column("group", "gruppe", "groupe", "grupo", "gruppo", "groep"),
  };
}
