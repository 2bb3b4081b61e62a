import { existsSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../base/errors.js";
import { writeAtomically } from "../../base/storage/atomic.js";
import { commandLine } from "../../base/text/command-line.js";
import { assembleBook } from "../../gradebook/book.js";
import type { Book } from "../../gradebook/book-types.js";
import { Marking } from "../../gradebook/decisions/marking.js";
import { pathFrom, saveClass } from "../../gradebook/folder/class-file.js";
import { publishDecisions, sign, withGradedFolder } from "../../gradebook/folder/open.js";
import { decideMarks } from "../../gradebook/rubric/merge.js";
import { readMarkedSheet } from "../../gradebook/rubric/read.js";
import { renderRubricSheet, shareOut } from "../../gradebook/rubric/sheet.js";

/** Writes a sheet for each marker, or one for the whole class. It never replaces one. */
export function writeRubricSheets(
  folder: string,
  markers: readonly string[] | undefined,
): Promise<{ path: string; students: number }[]> {
  return withGradedFolder(folder, {}, (book, { ledger }) => {
    requireRubric(book);
    const paths = sheetNames(markers).map((name) => join(folder, name));
    const taken = paths.find((path) => existsSync(path));
    if (taken) {
      throw new UserError(
        `${taken} exists, and may hold marks. Move it away to get a new one, or merge it:\n` +
          `  ${commandLine(["gradebox", "rubric", folder, taken])}`,
      );
    }
    const shares = shareOut(book, paths.length);
    for (const { student, latest, mark } of shares.flat()) {
      latest.sheetFiles = student.files;
      latest.sheetMarks = Object.fromEntries(mark.rubric.map(({ id, points }) => [id, points]));
    }
    ledger.append([]);
    saveClass(folder, book.stored);
    return shares.map((share, index) => {
      writeAtomically(paths[index]!, renderRubricSheet(book.rubric, share));
      return { path: paths[index]!, students: share.length };
    });
  });
}

function sheetNames(markers: readonly string[] | undefined): string[] {
  if (!markers) return ["rubric.csv"];
  const areDistinct = new Set(markers.map((name) => name.toLowerCase())).size === markers.length;
  if (areDistinct && markers.every((name) => /^[\p{L}\p{N} ._-]+$/u.test(name))) {
    return markers.map((name) => `rubric-${name}.csv`);
  }
  throw new UserError("--markers takes different names, separated by commas, such as ann,bo.");
}

export interface MergedSheets {
  book: Book;
  sheets: { path: string; marks: number; students: number; notes: string[] }[];
}

/** Merges filled-in sheets: all of them or, if one has a fault, none. */
export function mergeRubricSheets(
  folder: string,
  paths: readonly string[],
  { replace = false, as }: { replace?: boolean; as?: string },
): Promise<MergedSheets> {
  return withGradedFolder(folder, {}, async (book, sources) => {
    requireRubric(book);
    // Marks for a student who has left are kept, as their other decisions are.
    const stored = { ...book.stored, students: book.stored.departed };
    const marking = new Marking(stored.students, sources.ledger.steps.values());
    const departed = assembleBook({ ...sources, stored, marking }).entries;
    const read = [];
    for (const path of paths) {
      read.push({
        path,
        file: pathFrom(folder, path),
        ...(await readMarkedSheet(path, book, departed)),
      });
    }
    const sheets = read.map(({ path, rows, notes }) => ({
      path,
      marks: rows.reduce((sum, { marks }) => sum + marks.length, 0),
      students: rows.filter(({ marks }) => marks.length > 0).length,
      notes,
    }));
    return { book: publishDecisions(sources, decideMarks(read, replace, sign(as))), sheets };
  });
}

function requireRubric({ rubric }: Book): void {
  if (rubric.length > 0) return;
  throw new UserError('There is no rubric. Add one under "rubric:" in a course file.');
}
