import { UserError } from "../../base/errors.js";
import { hasId, type Person } from "../../intake/people/person.js";
import { readRoster } from "../../intake/roster/roster.js";
import { feedbackColumns, gradeColumn } from "../../intake/roster/worksheet.js";
import type { BookEntry } from "../book-types.js";
import { fillColumn, type FilledGradebook } from "../fill/fill.js";
import { findTarget } from "../fill/systems.js";
import type { TermSeat, TermAssignment } from "./seats.js";

export interface FilledTerm {
  bytes: Buffer;
  columns: (Omit<FilledGradebook, "bytes"> & { name: string })[];
}

/** The instructor's own export, with a column filled in for each assignment. */
export async function fillTermGradebook(
  path: string,
  seats: ReadonlyMap<TermAssignment, TermSeat[]>,
  options: { allowUnmarked?: boolean },
): Promise<FilledTerm> {
  const wanted = [...seats].filter(([{ column }]) => column !== false);
  if (wanted.length === 0) {
    throw new UserError(`Every assignment has "column: none", so ${path} has nothing to take.`);
  }
  const everyone: Person[] = wanted.flatMap(([{ book }]) => book.stored.students);
  const gradebook = await readRoster(path, everyone);
  const { sheet } = gradebook;
  if (wanted.length > 1 && gradeColumn(sheet) !== undefined) {
    throw new UserError(
      `${path} is a Moodle grading worksheet, which takes the marks of one assignment. Export the whole gradebook, or give this file to gradebox report.`,
    );
  }

  const owners = new Map<number, string>();
  const columns = wanted.map(([{ name, column, setting, book }, own]) => {
    const cure = `Write it as { folder: …, column: … }, with "none" or`;
    const refuse = (cause: string, choices: string): never =>
      setting.fail(`for ${name} in ${path}, ${cause}. ${cure} one of: ${choices}.`);
    const target = findTarget(gradebook, book.stored, column || undefined, { name, refuse });
    const rival = owners.get(target.column);
    if (rival !== undefined) {
      const heading = sheet.header.cells[target.column];
      setting.fail(
        `${rival} and ${name} would both fill "${heading}" in ${path}. ${cure} a heading of its own.`,
      );
    }
    owners.set(target.column, name);
    const { course, deadlines } = book;
    const entries = own.map(withTermIds);
    const stored = { ...book.stored, students: entries.map(({ latest }) => latest) };
    const filled = fillColumn(gradebook, target, { stored, entries, course, deadlines }, options);
    return { name, ...filled };
  });
  const edits = columns.flatMap((column) => column.edits);
  return { bytes: sheet.rewrite(edits, feedbackColumns(sheet)), columns };
}

/** The gradebook may know a student only by an id from another assignment's download. */
function withTermIds({ entry, person }: TermSeat): BookEntry {
  const { latest: student } = entry;
  const others = person.ids.filter((id) => !hasId(student, id));
  if (others.length === 0) return entry;
  const latest = { ...student, name: person.name, ids: [...student.ids, ...others] };
  return { ...entry, latest, student: entry.student === student ? latest : entry.student };
}
