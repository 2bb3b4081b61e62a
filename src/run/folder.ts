import { join } from "node:path";
import { assembleBook, wholeScore, type BookSources } from "../gradebook/book.js";
import { Records } from "../gradebook/records.js";
import { loadRules } from "../gradebook/rules.js";
import {
  chooseFile,
  findClass,
  loadDecisions,
  pathFrom,
  requireClass,
  saveClass,
  saveDecisions,
} from "../gradebook/store.js";
import type { Book } from "../gradebook/types.js";
import { renderClassPage } from "../report/class-page.js";
import { renderGradesCsv } from "../report/grades-csv.js";
import { writeAtomically } from "../storage/atomic.js";
import { withFolderLock } from "../storage/lock.js";

/** Runs `work` on a graded folder, which no other run may use meanwhile. */
export async function withGradedFolder<Result>(
  folder: string,
  givenCourse: string | false | undefined,
  work: (book: Book, sources: BookSources) => Result | Promise<Result>,
): Promise<Result> {
  requireClass(folder);
  return withFolderLock(folder, async () => {
    const stored = findClass(folder)!;
    const course = chooseFile(folder, "course", givenCourse, stored);
    stored.course = course && pathFrom(folder, course);
    const rules = (await loadRules(course, stored.outline))(stored.students);
    const sources = {
      folder,
      stored,
      rules,
      records: new Records(folder),
      decisions: loadDecisions(folder),
    };
    return work(assembleBook(sources), sources);
  });
}

/**
 * Writes report.html and grades.csv, and then the class itself. That last write is what makes a
 * run count, so one that is killed before it changes nothing that the next run compares with.
 */
export function publish(book: Book, records: Records): void {
  writeAtomically(reportPath(book.folder), renderClassPage(book, records));
  writeAtomically(join(book.folder, "grades.csv"), renderGradesCsv(book));
  const students = book.entries.map((entry) => ({
    ...entry.student,
    reported: { score: wholeScore(book, entry), mark: entry.mark.soFar },
  }));
  saveClass(book.folder, { ...book.stored, students });
}

/** Stores decisions that have changed, and brings the class page and grades.csv into line. */
export function publishDecisions(sources: BookSources): Book {
  saveDecisions(sources.folder, sources.decisions);
  const book = assembleBook(sources);
  publish(book, sources.records);
  return book;
}

export function reportPath(folder: string): string {
  return join(folder, "report.html");
}
