import { UserError } from "../../base/errors.js";
import type { CellEdit } from "../../base/sheets/sheet.js";
import { quoted } from "../../base/text/command-line.js";
import { plural } from "../../base/text/plural.js";
import { formatPoints } from "../../base/text/points.js";
import { namesAgree } from "../../intake/people/names.js";
import { pairUp, type Matching } from "../../intake/people/pair.js";
import { idOfKind, label } from "../../intake/people/person.js";
import { readRoster, type Roster, type RosterRow } from "../../intake/roster/roster.js";
import { feedbackColumns } from "../../intake/roster/worksheet.js";
import type { Book } from "../book-types.js";
import type { StoredStudent } from "../folder/stored-class.js";
import { DOUBT_KINDS } from "../marks/doubt-kinds.js";
import type { Scale } from "../marks/scale.js";
import { cellFor, contentOf, isSameFigure, REMARKS, type CellRemark } from "./cell.js";
import { decimalMark, findTarget, type TargetColumn } from "./systems.js";

export interface FillOptions {
  column?: string;
  allowUnmarked?: boolean;
}

export interface FilledGradebook {
  bytes: Buffer;
  /** The heading of the column that was filled. */
  heading: string;
  scale: Scale;
  summary: string;
  notes: { title: string; lines: string[] }[];
}

/** The instructor's own export with the marks in it. A Moodle worksheet loses its feedback columns. */
export async function fillGradebook(
  path: string,
  book: Book,
  options: FillOptions,
): Promise<FilledGradebook> {
  const gradebook = await readRoster(path, book.stored.students);
  const target = findTarget(gradebook, book.stored, options.column);
  const { edits, ...filled } = fillColumn(gradebook, target, book, options);
  return { ...filled, bytes: gradebook.sheet.rewrite(edits, feedbackColumns(gradebook.sheet)) };
}

/** The edits that put one assignment's marks into its column. */
export function fillColumn(
  { sheet, rows: everyRow }: Roster,
  target: TargetColumn,
  { stored, entries, course, deadlines }: Pick<Book, "stored" | "entries" | "course" | "deadlines">,
  options: FillOptions,
): Omit<FilledGradebook, "bytes"> & { edits: CellEdit[] } {
  const path = sheet.name;
  const rows = everyRow.filter(({ isDummy }) => !isDummy);
  const places = everyRow.flatMap((row) => row.places);
  const heading = sheet.header.cells[target.column]!;
  const pairing = pairUp(stored.students, rows);
  if (pairing.pairs.size === 0) {
    throw new UserError(
      `No row of ${path} matches a student, whose ids are like "${entries[0]?.student.id}". ` +
        "Check that it is this class's gradebook, or grade with a --roster that has both kinds of id.",
    );
  }
  const hasMarks = rows.some((row) =>
    row.places.some(({ cells }) => contentOf(cells[target.column]!) === "mark"),
  );
  if (hasMarks && !target.isCertain && !isOwnWorksheet(pairing)) {
    throw new UserError(
      `In ${path}, "${heading}" already holds marks, and its heading does not say "${stored.outline.title}". ` +
        `If it is the right column, add --column ${quoted(heading)}.`,
    );
  }

  const lines = new Map(Object.keys(REMARKS).map((kind) => [kind as CellRemark, [] as string[]]));
  const note = (kind: CellRemark, line: string): number => lines.get(kind)!.push(line);
  for (const line of sheet.notes) note("encoding", line);
  noteMatches(rows, pairing, note);

  const entryOf = new Map(entries.map((entry) => [entry.latest, entry]));
  const decimal = decimalMark(sheet);
  const edits: CellEdit[] = [];
  let filled = 0;
  for (const row of rows) {
    const pair = pairing.pairs.get(row);
    if (!pair || pair.rivals.length > 0) continue;
    const entry = entryOf.get(pair.seeker)!;
    const who = label(pair.by === "team" ? row : pair.seeker);
    for (const place of row.places) {
      const old = place.cells[target.column]!;
      const { value, remark } = cellFor(entry, row, old, target, {
        ...options,
        deadlines: course.lateRule ? deadlines : undefined,
      });
      const isEmpty = contentOf(old) === "nothing";
      const causes = entry.doubts.map(({ kind }) => DOUBT_KINDS[kind].remark).filter(Boolean);
      const subject = remark === "withheld" ? `${who}, ${causes.join(", ")}` : who;
      if (remark) note(remark, value !== undefined || isEmpty ? subject : `${subject}: ${old}`);
      if (value === undefined) continue;
      filled++;
      if (isSameFigure(old, value)) continue;
      const written = value.replace(".", decimal);
      if (contentOf(old) === "mark") note("replaced", `${who}: ${old} → ${written}`);
      edits.push({ row: place, column: target.column, value: written });
    }
  }

  const { outOf } = entries[0]!.mark;
  const isScaled = target.outOf !== undefined && target.outOf !== outOf && outOf > 0;
  const scaled = isScaled
    ? `, scaled from ${formatPoints(outOf)} points to its ${target.outOf}`
    : "";
  return {
    edits,
    heading,
    scale: { outOf: target.outOf ?? outOf, isCapped: target.system === "moodle" },
    summary: `${filled} of ${plural(places.length, "row")} filled in under "${heading}"${scaled}`,
    notes: [...lines].flatMap(([kind, own]) =>
      own.length > 0 ? [{ title: REMARKS[kind], lines: own }] : [],
    ),
  };
}

/** Moodle numbers participants afresh for each assignment, so the download's numbers identify it. */
function isOwnWorksheet({ pairs }: Matching<StoredStudent, RosterRow>): boolean {
  return [...pairs.values()].some(
    ({ seeker, by }) => by === "system id" && idOfKind(seeker, "moodle-folder") !== undefined,
  );
}

function noteMatches(
  rows: readonly RosterRow[],
  { pairs, unpaired }: Matching<StoredStudent, RosterRow>,
  note: (kind: CellRemark, line: string) => void,
): void {
  const describe = (row: RosterRow): string => `line ${row.line}: ${label(row)}`;
  const unclear = new Set<RosterRow>();
  for (const [student, fits] of unpaired) {
    for (const row of fits) unclear.add(row);
    if (fits.length === 0) note("noRow", label(student));
    else note("unclear", `${label(student)} could be ${fits.map(describe).join(" or ")}`);
  }
  for (const row of rows) {
    const pair = pairs.get(row);
    if (pair?.by === "name") note("byName", `${describe(row)} is ${label(pair.seeker)}`);
    if (pair?.by === "plain id" && !namesAgree(row, pair.seeker)) {
      note("otherName", `${describe(row)} is ${label(pair.seeker)}`);
    }
    if (pair?.rivals.length) note("unclear", `${describe(row)} also fits ${label(pair.seeker)}`);
    if (!pair && !unclear.has(row)) note("nobody", describe(row));
  }
}
