import { UserError } from "../../base/errors.js";
import { groupBy } from "../../base/group-by.js";
import { headingKey, readSheet, type Sheet } from "../../base/sheets/sheet.js";
import type { RubricItem } from "../../grading/assignment/types.js";
import { Directory, whyNotFound } from "../../intake/people/directory.js";
import { nameKey, namesAgree, teamKey } from "../../intake/people/names.js";
import { label } from "../../intake/people/person.js";
import type { Book, BookEntry } from "../book-types.js";
import { itemHeading } from "./sheet.js";

const ID_HEADINGS = ["id", "student id", "student"];
const PROBLEMS_SHOWN = 20;

export interface MarkedRow {
  entry: BookEntry;
  /** Empty cells are left out. Null takes an earlier mark back. */
  marks: { item: string; points: number | null }[];
  comment: string;
}

/** Reads one marker's file. Any fault refuses all of it, with every fault's line. */
export async function readMarkedSheet(
  path: string,
  book: Book,
  departed: readonly BookEntry[] = [],
): Promise<{ rows: MarkedRow[]; notes: string[] }> {
  const everyone = [...departed, ...book.entries];
  const entries = new Map(everyone.map((entry) => [entry.latest, entry]));
  const isItem = (cell: string): boolean => book.rubric.some((item) => names(cell, item));
  const sheet = await readSheet(path, {
    matches: (keys, cells) =>
      ID_HEADINGS.some((id) => keys.includes(headingKey(id))) && cells.some(isItem),
    needs: `"id" and a rubric item (${book.rubric.map(itemHeading).join(", ")})`,
    isId: (text) => everyone.some(({ student }) => student.id === text),
  });
  const columns = book.rubric.flatMap((item) => itemColumn(sheet, item));
  const idAt = sheet.column(...ID_HEADINGS)!;
  const [nameAt = -1, commentAt = -1] = [sheet.column("name"), sheet.column("comment", "comments")];
  const directory = new Directory(book.stored.students);
  const gone = new Directory(departed.map(({ latest }) => latest));
  const teams = teamsIn(book.entries);
  const remarks: string[] = [];
  const lineOf = new Map<string, number>();
  const problems: string[] = [];
  const rows: MarkedRow[] = [];

  for (const { line, cells } of sheet.rows) {
    const fail = (problem: string): number => problems.push(`${path}, line ${line}: ${problem}`);
    const [given, name, comment = ""] = [cells[idAt]!, cells[nameAt], cells[commentAt]];
    const filled = columns.filter(({ at }) => cells[at] !== "");
    // A sheet from before the roster has a team's number, which may now be a participant's id.
    const team = teams.get(`${given} ${teamKey(name ?? "")}`);
    const present = directory.lookUp(team?.[0]!.student.id ?? given, given === "" ? name : "");
    const found = present ?? gone.lookUp(given, given === "" ? name : "");
    const [student, rival] = found?.people ?? [];
    if (!student || rival) {
      if (filled.length > 0 || comment) fail(`${whyNotFound(given || (name ?? ""), found)}.`);
      continue;
    }
    if (!present && (filled.length > 0 || comment)) {
      remarks.push(
        `${path}, line ${line}: ${label(student)} has left the class. The marks are kept.`,
      );
    }
    // Sorting one column alone, or dropping zeros from an id, puts marks beside the wrong student.
    const isOtherName = !team && name && nameKey(name) !== nameKey(student.name);
    const named = isOtherName ? directory.lookUp("", name) : undefined;
    if (isOtherName && filled.length > 0 && !namesAgree({ ...student, name }, student)) {
      remarks.push(`${path}, line ${line}: took "${name}" for ${label(student)}, by the id.`);
    }
    if (named)
      fail(
        `the id is that of ${label(student)}, but the name is that of ${label(named.people[0]!)}.`,
      );
    if (cells.slice(sheet.header.cells.length).some(Boolean)) {
      fail(
        `there are more cells than headings. Put quotes round text that holds "${sheet.delimiter}".`,
      );
    }
    const owners = team ?? [entries.get(student)!];
    for (const { student: owner } of owners) {
      const first = lineOf.get(owner.id);
      if (first) fail(`${label(owner)} also has a row on line ${first}. Keep one of the two.`);
      lineOf.set(owner.id, line);
    }

    const marks = filled.map(({ item, at }) => {
      const points = parseMark(cells[at]!, item);
      if (points !== null && !(points <= item.points)) {
        fail(`${item.title} must be a number from 0 to ${item.points}, not "${cells[at]}".`);
      }
      return { item: item.id, points };
    });
    // The apostrophe is the one that kept a comment from acting as a formula.
    const text = comment.replace(/^'(?=[=+@-])/, "").replace(/\r\n?/g, "\n");
    for (const entry of owners) rows.push({ entry, marks, comment: text });
  }
  if (problems.length > 0) {
    const more =
      problems.length > PROBLEMS_SHOWN ? [`and ${problems.length - PROBLEMS_SHOWN} more.`] : [];
    throw new UserError(
      ["Nothing was merged.", ...problems.slice(0, PROBLEMS_SHOWN), ...more].join("\n  "),
    );
  }
  const used = [idAt, nameAt, commentAt, ...columns.map(({ at }) => at)];
  const notes = sheet.header.cells
    .filter((_, at) => !used.includes(at) && sheet.rows.some(({ cells }) => cells[at]))
    .map((heading) => `${path}: the column "${heading}" is no rubric item, and was left out.`);
  return { rows, notes: [...sheet.notes, ...notes, ...remarks] };
}

/** The members of each Moodle team, by the id and the name of the team's folder. */
function teamsIn(entries: readonly BookEntry[]): Map<string, BookEntry[]> {
  const inTeams = entries.filter(({ student: { team, workId } }) => team && workId);
  return groupBy(inTeams, ({ student }) => `${student.workId} ${teamKey(student.team!)}`);
}

function names(heading: string, { id, title }: RubricItem): boolean {
  const bare = heading
    .normalize("NFKC")
    .replace(/\([^()]*\d[^()]*\)\s*$|[\s_-]out[\s_-]of[\s_-].*$/i, "");
  const keys = [headingKey(heading), headingKey(bare)].filter(Boolean);
  return keys.includes(headingKey(id)) || keys.includes(headingKey(title));
}

function itemColumn({ name, header }: Sheet, item: RubricItem): { item: RubricItem; at: number }[] {
  const found = header.cells.flatMap((cell, at) => (names(cell, item) ? [{ item, at }] : []));
  const place = `${name}, line ${header.line}`;
  if (found.length > 1) throw new UserError(`${place}: ${item.title} has two columns. Keep one.`);
  const [, stated] = /out of ([\d.]+)\)$/i.exec(header.cells[found[0]?.at ?? -1] ?? "") ?? [];
  if (stated === undefined || Number(stated) === item.points) return found;
  throw new UserError(
    `${place}: ${item.title} was marked out of ${stated}, but is now out of ${item.points}. ` +
      "Bring the marks and the heading up to date.",
  );
}

/** NaN for what is no mark. "4,5" and "4/5" are marks as people type them. */
function parseMark(cell: string, item: RubricItem): number | null {
  if (/^unmarked$/i.test(cell)) return null;
  const [figure = "", outOf, more] = cell.normalize("NFKC").replaceAll(",", ".").split("/");
  const isOnScale = more === undefined && (outOf === undefined || Number(outOf) === item.points);
  return isOnScale && /^\+?[\d.]+(e[+-]?\d+)?\s*$/i.test(figure) ? Number(figure) : NaN;
}
