// Moodle's grading worksheet is translated, but keeps one order of columns in every language:
// identifier, [name, other ids], status, [opening, due and cut-off dates], [team], [marker], grade,
// maximum or scale, [workflow], whether the grade can be changed, time handed in, [online text],
// time graded, [feedback comments].
import type { Sheet } from "../../base/sheets/sheet.js";
import { teamKey } from "../people/names.js";
import { readWrittenTime } from "../written-time.js";
import type { Columns } from "./columns.js";
import { readStatus } from "./moodle-status.js";

const IDENTIFIER = /^(\p{L}[\p{L}\p{M}\s/:*·().-]*[\p{L}\p{M}).])[\s_]*(\d+)$/u;
const PARTICIPANT = /^(participante?|partecipante|teilnehmer(\W?in)?|deelnemer|delta[gk]\p{L}+)$/iu;
// A maximum such as "100.00", or the steps of a scale, as in "Fail   Pass   Merit".
const MAXIMUM = /^\d+[.,]\d\d$|^(?!.* - ).*\S(\s{2}|\n)/;
const TIME_OR_NONE = /^-?$|\d{4}.*\d\d|\d[:.]\d\d/;
const LEAST_COLUMNS = 7;

/** The number in "Participant 30571". `isWorksheet` allows the word in any language. */
export function participantIn(cell: string, isWorksheet: boolean): string | undefined {
  const [, word = "", number] = IDENTIFIER.exec(cell.normalize("NFC")) ?? [];
  return isWorksheet || PARTICIPANT.test(word) ? number : undefined;
}

/** Whether a row is a worksheet's, whatever its language. */
export function isWorksheetRow(cells: readonly string[]): boolean {
  return (
    cells.length >= LEAST_COLUMNS &&
    IDENTIFIER.test(cells[0]!.normalize("NFC")) &&
    cells.slice(3, -2).some((cell) => MAXIMUM.test(cell)) &&
    cells.slice(5).some((cell) => cell !== "" && TIME_OR_NONE.test(cell))
  );
}

/** The column of grades, if this is a worksheet. It comes just before the maximum grade. */
export function gradeColumn(sheet: Sheet): number | undefined {
  const named = sheet.column("Grade");
  if (named !== undefined && sheet.column("Maximum Grade", "Scale") !== undefined) return named;
  const rows = sheet.rows.map(({ cells }) => cells).filter(([id]) => participantIn(id!, true));
  const [first] = rows;
  if (!first || !(participantIn(first[0]!, false) || isWorksheetRow(first))) return undefined;
  const isFixed = first.map(
    (cell, at) => MAXIMUM.test(cell) && rows.every((cells) => cells[at] === cell),
  );
  const maximum = isFixed.findIndex((fixed, at) => fixed && !isFixed[at + 1]);
  return maximum > 1 ? maximum - 1 : undefined;
}

/** Adds what the order of columns shows to what the headings do. `names` are the download's. */
export function worksheetColumns(
  sheet: Sheet,
  grade: number,
  headed: Columns,
  names: readonly string[],
): Columns {
  const rows = sheet.rows.filter(({ cells }) => participantIn(cells[0]!, true));
  const cellsAt = (at: number): string[] => rows.map(({ cells }) => cells[at]!);
  const all = sheet.header.cells.map((_, at) => at);
  const folders = new Set(names.flatMap((name) => [name, name.split("-")[0]!]).map(teamKey));
  const team =
    headed.team ??
    [grade - 1, grade - 2].find(
      (at) => at >= 2 && cellsAt(at).some((cell) => cell && folders.has(teamKey(cell))),
    );
  const isDates = (at: number): boolean => cellsAt(at).every((cell) => !cell || isTime(cell));
  const opening = all
    .slice(2, grade - 2)
    .find((at) => [at, at + 1, at + 2].every(isDates) && cellsAt(at + 1).some(Boolean));
  const isSubmitted = (cell: string): boolean => readStatus(cell).state === "submitted";
  const status =
    headed.status ??
    all.slice(2, grade).find((at) => cellsAt(at).some(isSubmitted)) ??
    (opening ?? team ?? grade) - 1;
  const others = headed.ids.filter(({ at }) => at > 0);
  const email = all
    .slice(2, grade)
    .find((at) => cellsAt(at).some((cell) => /^\S+@\S+$/.test(cell)));
  if (email !== undefined && others.every(({ at }) => at !== email)) {
    others.push({ at: email, kind: "email" });
  }
  const holdsTimes = (at: number): boolean =>
    cellsAt(at).some(Boolean) && cellsAt(at).every((cell) => TIME_OR_NONE.test(cell));
  const submitted = headed.submitted ?? all.slice(grade + 2, -1).find(holdsTimes);
  return {
    ids: [{ at: 0, kind: "plain" }, ...others],
    // Under anonymous marking the status follows the identifier.
    name: headed.name.length > 0 || status <= 1 ? headed.name : [1],
    submitted,
    changeable: headed.changeable ?? (submitted && submitted - 1),
    status,
    due: sheet.column("Due date") ?? (opening && opening + 1),
    team,
  };
}

/** The columns after the time graded. Importing them would overwrite the comments in Moodle. */
export function feedbackColumns(sheet: Sheet): number[] {
  const grade = gradeColumn(sheet);
  if (grade === undefined) return [];
  const all = [...sheet.header.cells.keys()];
  const rows = sheet.rows.filter(({ cells }) => participantIn(cells[0]!, true));
  const holdsTimes = (at: number): boolean =>
    at > grade && rows.every(({ cells }) => cells[at] === "-" || isTime(cells[at]!));
  const graded = sheet.column("Last modified (grade)") ?? all.findLast(holdsTimes);
  return graded === undefined ? [] : all.slice(graded + 1);
}

function isTime(cell: string): boolean {
  return /\d{4}/.test(cell) && readWrittenTime(cell, "day first") !== undefined;
}
