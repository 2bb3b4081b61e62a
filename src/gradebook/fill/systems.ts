import { UserError } from "../../base/errors.js";
import { headingKey, type Sheet, type SheetRow } from "../../base/sheets/sheet.js";
import { quoted } from "../../base/text/command-line.js";
import type { Roster } from "../../intake/roster/roster.js";
import { gradeColumn } from "../../intake/roster/worksheet.js";
import type { ClassIntake } from "../../intake/types.js";
import type { StoredClass } from "../folder/stored-class.js";

/** The column that takes the marks, and how its course system wants them. */
export interface TargetColumn {
  system?: ClassIntake["layout"];
  column: number;
  /** What the gradebook says the assignment is worth. */
  outOf?: number;
  /** It was asked for, bears the assignment's title, or was filled from this folder before. */
  isCertain: boolean;
}

interface System {
  name: ClassIntake["layout"];
  /** The columns that take marks. None means that the sheet is not this system's. */
  columns(sheet: Sheet): number[];
  /** The text that holds the column's maximum. */
  maximum(sheet: Sheet, students: SheetRow[], column: number): string | undefined;
}

function headed(pattern: RegExp): System["columns"] {
  return ({ header }) =>
    header.cells.flatMap((cell, at) => (pattern.test(cell.normalize("NFKC")) ? [at] : []));
}

// Headings are translated, so each system is known by what no translation changes.
const SYSTEMS: System[] = [
  {
    name: "blackboard",
    columns: headed(/\|\s*\d+$/),
    maximum: ({ header }, _, column) =>
      /\[[^[\]]*?(\d[\d.,]*)[^[\]]*\]\s*\|\s*\d+$/.exec(header.cells[column]!)?.[1],
  },
  {
    name: "brightspace",
    columns: headed(/points[\s_-]*grade\s*(<.*>)?$/i),
    maximum: ({ header }, _, column) =>
      /Max[\s_]*Points:\s*([\d.,]+)/i.exec(header.cells[column]!)?.[1],
  },
  {
    name: "canvas",
    columns: headed(/\(\d+\)$/),
    // "Points Possible" is the one row above the students with something in the place of a name.
    maximum: ({ rows }, [first], column) =>
      rows.find(({ line, cells }) => line < first!.line && cells[0] && cells[column])?.cells[
        column
      ],
  },
  {
    name: "moodle",
    columns: (sheet) => [gradeColumn(sheet) ?? []].flat(),
    maximum: (sheet, [first], column) => first!.cells[sheet.column("Maximum Grade") ?? column + 1],
  },
  {
    // Moodle's export of the whole gradebook, as in "Assignment: HW 1 (Real)". It has no maximum.
    name: "moodle",
    columns: headed(
      /^[^:]+: .+ \((?!percent|prozent|pourcent|porcent|lett|letra|note\)|feedback)[^()]+\)$/i,
    ),
    maximum: () => undefined,
  },
];

/** What may stand beside an assignment's title in the heading of its own column. */
const LABEL =
  /^(assignment|aufgabe|devoir|tarea|compito)?(hw|homework|assignment|lab|project|pset|problemset|exercise|p?[as]?)\d*$/;

/** What a term adds to the search for an assignment's column. */
interface TermColumn {
  /** The assignment's name in the term. */
  name: string;
  /** Throws the error for a column that is not certain. */
  refuse(cause: string, choices: string): never;
}

/** Finds the column: the one asked for, filled before, bearing the title, or the only one there is. */
export function findTarget(
  { sheet, rows }: Roster,
  { outline: { title }, written }: StoredClass,
  asked: string | undefined,
  term?: TermColumn,
): TargetColumn {
  const students = rows.flatMap((row) => row.places);
  const system = SYSTEMS.find((one) => one.columns(sheet).length > 0);
  const headings = sheet.header.cells;
  const offered = system?.columns(sheet) ?? [];
  const all = headings.map((_, at) => at);
  const bare = (at: number): string =>
    headings[at]!.replace(/\s*(\(\d+\)|(\[.*\])?\s*\|\s*\d+|points grade.*)$/i, "");
  const equalTo = (text: string, among: number[]): number[] =>
    among.filter((at) => [headings[at]!, bare(at)].map(headingKey).includes(headingKey(text)));
  const holding = (text: string): number[] =>
    offered.filter((at) => ` ${words(bare(at))} `.includes(` ${words(text)} `));

  const before = all.filter((at) => written?.columns?.includes(headings[at]!));
  const names = term ? [term.name, title] : [title];
  // "HW 1: Stacks" is the assignment, but "Stacks Quiz" is another.
  const isTitled = (at: number): boolean => {
    const heading = system?.name === "moodle" ? bare(at).replace(/\([^()]*\)$/, "") : bare(at);
    const whole = ` ${words(heading)} `;
    const rest = names.reduce((left, name) => left.replace(` ${words(name)} `, " "), whole);
    // A term's "hw2" is "HW 2: Lists", whatever the grader's title is.
    const label = headingKey(heading.split(/:|\s[-–]\s/)[0]!);
    if (term && /\d/.test(label) && label === headingKey(term.name)) return true;
    return rest !== whole && LABEL.test(rest.replaceAll(" ", ""));
  };
  const guesses =
    asked === undefined
      ? [before, ...names.map((name) => equalTo(name, offered)), offered.filter(isTitled)]
      : [all.filter((at) => headings[at] === asked), equalTo(asked, all), holding(asked)];
  const certain = guesses.find((guess) => guess.length > 0);
  const [column, rival] = certain ?? (asked === undefined && !term ? offered : []);
  if (column === undefined || rival !== undefined) {
    const choices = (offered.length > 0 ? offered : all)
      .map((at) => quoted(headings[at]!))
      .join(", ");
    const cause =
      asked === undefined
        ? "it is not clear which column takes the marks"
        : `"${asked}" does not name one column`;
    term?.refuse(cause, choices);
    throw new UserError(`In ${sheet.name}, ${cause}. Give --column with one of: ${choices}.`);
  }
  const maximum = offered.includes(column) ? system?.maximum(sheet, students, column) : undefined;
  const outOf = maximum ? readFigure(maximum) : 0;
  if (system?.name === "moodle" && /^\p{L}|\S\s{2}/u.test(maximum ?? "")) {
    throw new UserError(
      `In ${sheet.name}, the assignment is graded on a scale, so Moodle would import no number. Change its grade type to points, and export the worksheet again.`,
    );
  }
  if (!(outOf >= 0 && outOf < Infinity)) {
    throw new UserError(
      `In ${sheet.name}, "${headings[column]}" is out of "${maximum}", which is not a number. Export the gradebook again.`,
    );
  }
  // A column that is worth nothing, as for extra credit, takes the marks as they are.
  return {
    system: system?.name,
    column,
    outOf: outOf || undefined,
    isCertain: certain !== undefined,
  };
}

/** "hw1" has the words of "HW 1", but "HW 1b" does not. */
function words(text: string): string {
  return (text.toLowerCase().match(/\p{L}+|\p{N}[\p{L}\p{N}]*/gu) ?? []).join(" ");
}

/** "100.00", "100,00" or "1,000.00". Three digits after a mark are thousands, never decimals. */
export function readFigure(text: string): number {
  const thousands = /(?<=^[1-9]\d{0,2})[.,\s](?=\d{3}([.,]|$))/;
  return Number(text.normalize("NFKC").replace(thousands, "").replace(",", "."));
}

/** The decimal mark that the sheet's own figures use, or else the one that its separator implies. */
export function decimalMark({ rows, delimiter }: Sheet): string {
  for (const { cells } of rows) {
    const [, mark] = /^\d+([.,])\d\d?$/m.exec(cells.join("\n")) ?? [];
    if (mark) return mark;
  }
  return delimiter === ";" ? "," : ".";
}
