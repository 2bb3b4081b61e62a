import { UserError } from "../errors.js";
import { openRoster, type RosterRow } from "../intake/roster.js";
import { plural } from "../text/plural.js";
import { formatPoints } from "../text/points.js";
import type { CellEdit } from "../text/sheet.js";
import { label, MATCHES, nameKey, studentFinder, type Found } from "./find-student.js";
import { decimalMark, findTarget, type Target } from "./systems.js";
import type { Book, Mark, StoredStudent } from "./types.js";

export interface FilledGradebook {
  bytes: Buffer;
  summary: string;
  notes: { title: string; lines: string[] }[];
}

const NOTES = {
  nobody: "Gradebook rows that match nobody, left as they were",
  unclear: "Gradebook rows that could not be told apart, left as they were",
  noRow: "Students with no row in the gradebook",
  incomplete: "Left as they were, because there is no full score",
  unmarked: "Left as they were until the rubric is marked, or --allow-unmarked is given",
  excused: "Excused, which this gradebook's file cannot say. Excuse them in the course system",
  capped: "Lowered to the maximum, because Moodle skips a grade above it",
  byName: "Matched by name alone",
};

/** The instructor's own export with the marks in it, and not another byte changed. */
export function fillGradebook(
  path: string,
  book: Book,
  options: { column?: string; allowUnmarked?: boolean },
): FilledGradebook {
  const { sheet, rows } = openRoster(path);
  const cellsAt = new Map(sheet.rows.map((row) => [row.line, row]));
  const students = rows.map(({ line }) => cellsAt.get(line)!);
  const target = findTarget(sheet, students, book.stored.outline.title, options.column);
  const lines = new Map<keyof typeof NOTES, string[]>();
  const note = (kind: keyof typeof NOTES, line: string): void => {
    lines
      .set(kind, lines.get(kind) ?? [])
      .get(kind)!
      .push(line);
  };

  const matches = matchRows(
    rows.filter(({ isDummy }) => !isDummy),
    book,
    target,
    note,
  );
  if (matches.size === 0) {
    throw new UserError(
      `No row of ${path} matches a student, whose ids are like "${book.entries[0]?.student.id}". ` +
        "Check that it is this class's gradebook, or grade with a --roster that has both kinds of id.",
    );
  }
  const decimal = decimalMark(sheet);
  const edits: CellEdit[] = [];
  for (const { student, mark } of book.entries) {
    const own = matches.get(student) ?? [];
    const { value, remark } = cellFor(mark, target, options.allowUnmarked === true);
    if (own.length === 0) note("noRow", label(student));
    else if (remark) note(remark, label(student));
    if (value === undefined) continue;
    for (const { line } of own) {
      edits.push({
        row: cellsAt.get(line)!,
        column: target.column,
        value: value.replace(".", decimal),
      });
    }
  }

  const outOf = book.entries[0]!.mark.outOf;
  const isScaled = target.outOf !== undefined && target.outOf !== outOf && outOf > 0;
  const scaled = isScaled
    ? `, scaled from ${formatPoints(outOf)} points to its ${target.outOf}`
    : "";
  return {
    bytes: sheet.rewrite(edits),
    summary: `${edits.length} of ${plural(rows.length, "row")} filled in under "${sheet.header.cells[target.column]}"${scaled}`,
    notes: [...lines].map(([kind, own]) => ({ title: NOTES[kind], lines: own })),
  };
}

function cellFor(
  mark: Mark,
  { system, outOf = mark.outOf }: Target,
  allowUnmarked: boolean,
): { value?: string; remark?: keyof typeof NOTES } {
  if (mark.status === "excused")
    return system === "canvas" ? { value: "EX" } : { remark: "excused" };
  if (mark.soFar === null) return { remark: "incomplete" };
  if (mark.status === "unmarked" && !allowUnmarked) return { remark: "unmarked" };
  const points = mark.outOf > 0 ? (mark.soFar / mark.outOf) * outOf : mark.soFar;
  if (system === "moodle" && points > outOf)
    return { value: formatPoints(outOf), remark: "capped" };
  return { value: formatPoints(points, outOf) };
}

/** Each student's rows. There are several only where one person is listed twice. */
function matchRows(
  rows: RosterRow[],
  { stored }: Book,
  target: Target,
  note: (kind: keyof typeof NOTES, line: string) => void,
): Map<StoredStudent, RosterRow[]> {
  const find = studentFinder(stored.students);
  // A download and a gradebook from one system share their ids, so there a name proves nothing.
  const sharesIds = target.system === stored.layout;
  const describe = ({ line, ids, name }: RosterRow): string =>
    `line ${line}: ${label({ id: ids.find(Boolean) ?? name, name })}`;
  const claims = new Map<StoredStudent, { row: RosterRow; by: Found<unknown>["by"] }[]>();
  for (const row of rows) {
    const byMainId = sharesIds ? find(row.ids.slice(0, 1)) : undefined;
    const found = byMainId ?? find(row.ids, sharesIds ? "" : row.name);
    const [student, rival] = found?.students ?? [];
    if (!found || !student) note("nobody", describe(row));
    else if (rival)
      note("unclear", `${describe(row)} could be ${found.students.map(label).join(" or ")}`);
    else claims.set(student, [...(claims.get(student) ?? []), { row, by: found.by }]);
  }

  const matches = new Map<StoredStudent, RosterRow[]>();
  for (const [student, own] of claims) {
    const surest = MATCHES.find((way) => own.some(({ by }) => by === way));
    const best = own.filter(({ by }) => by === surest).map(({ row }) => row);
    for (const { row, by } of own) if (by !== surest) note("nobody", describe(row));
    const people = new Set(best.map(({ ids, name }) => `${ids.join()} ${nameKey(name)}`));
    if (people.size > 1) {
      note("unclear", `${best.map(describe).join(" and ")} both fit ${label(student)}`);
      continue;
    }
    if (surest === "name") note("byName", `${describe(best[0]!)} is ${label(student)}`);
    matches.set(student, best);
  }
  return matches;
}
