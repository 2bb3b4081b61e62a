// Moodle's grading worksheet is translated, but keeps one order of columns in every language:
// identifier, [name, other ids], status, [team], [marker], grade, maximum, [workflow],
// whether the grade can be changed, time handed in, ….
import type { Sheet } from "../../text/sheet.js";
import { teamKey } from "../people/names.js";
import type { Columns } from "./columns.js";

const IDENTIFIER = /^(\p{L}[\p{L}\p{M}\s/:*·().-]*[\p{L}\p{M}).])[\s_]*(\d+)$/u;
const PARTICIPANT = /^(participante?|partecipante|teilnehmer(\W?in)?|deelnemer|delta[gk]\p{L}+)$/iu;
const MAXIMUM = /^\d+[.,]\d\d$/;
const TIME_OR_NONE = /^-?$|\d{4}.*\d\d|\d[:.]\d\d/;
const LEAST_COLUMNS = 7;

// A status goes on with " - 2 hours late" and the like.
const SUBMITTED = /^(submitted|zur bewertung abgegeben|remis pour|enviado para|consegnato per)/i;
const NOTHING =
  /^(no (submission|attempt|entrega)|keine abgabe|pas de travail|sin entrega|nessun|nenhum|geen|ingen)/i;
// In most languages a draft alone has a remark in brackets: "Draft (not submitted)".
const DRAFT = /^(draft|entwurf|brouillon|borrador|bozza|rascunho|concept|utkast)|^[^-]*[(（]/i;

/** The number in "Participant 30571". `isWorksheet` allows the word in any language. */
export function participantIn(cell: string, isWorksheet: boolean): string | undefined {
  const [, word = "", number] = IDENTIFIER.exec(cell.normalize("NFC")) ?? [];
  return isWorksheet || PARTICIPANT.test(word) ? number : undefined;
}

export function readStatus(cell: string): "draft" | "submitted" | "nothing" | undefined {
  if (NOTHING.test(cell)) return "nothing";
  if (SUBMITTED.test(cell)) return "submitted";
  return DRAFT.test(cell) ? "draft" : undefined;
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
  if (named !== undefined && sheet.column("Maximum Grade") !== undefined) return named;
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
  const status =
    headed.status ??
    all.slice(2, grade).find((at) => cellsAt(at).some((cell) => SUBMITTED.test(cell))) ??
    (team ?? grade) - 1;
  const others = headed.ids.filter(({ at }) => at > 0);
  const email = all
    .slice(2, grade)
    .find((at) => cellsAt(at).some((cell) => /^\S+@\S+$/.test(cell)));
  if (email !== undefined && others.every(({ at }) => at !== email)) {
    others.push({ at: email, kind: "email" });
  }
  const isTime = (at: number): boolean =>
    cellsAt(at).some(Boolean) && cellsAt(at).every((cell) => TIME_OR_NONE.test(cell));
  const submitted = headed.submitted ?? all.slice(grade + 2, -1).find(isTime);
  return {
    ids: [{ at: 0, kind: "plain" }, ...others],
    // Under anonymous marking the status follows the identifier.
    name: headed.name.length > 0 || status <= 1 ? headed.name : [1],
    submitted,
    changeable: headed.changeable ?? (submitted && submitted - 1),
    status,
    team,
  };
}
