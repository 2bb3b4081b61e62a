import { userInfo } from "node:os";
import { join } from "node:path";
import { assembleBook, wholeScore, type BookSources } from "../gradebook/book.js";
import type { Decision, Signature } from "../gradebook/decisions/types.js";
import { Records } from "../gradebook/records.js";
import { loadGroups, loadRules } from "../gradebook/load-rules.js";
import { loadMarking } from "../gradebook/marking/marking.js";
import { regroup } from "../gradebook/regroup.js";
import { editedTimes } from "../gradebook/roster-times.js";
import type { Rules } from "../gradebook/rules.js";
import {
  chooseFile,
  copyCourse,
  findClass,
  loadHistory,
  pathFrom,
  requireClass,
  saveClass,
  saveHistory,
} from "../gradebook/store.js";
import { recordSpending, withLateDays } from "../gradebook/term/allowances.js";
import type { Book, StoredClass } from "../gradebook/types.js";
import { renderClassPage } from "../report/class-page.js";
import { renderGradesCsv } from "../report/grades-csv.js";
import { writeAtomically } from "../storage/atomic.js";
import { withFolderLock } from "../storage/lock.js";
import { WriteError } from "../storage/write-error.js";

/** Runs `work` on a graded folder, which no other run may use meanwhile. */
export async function withGradedFolder<Result>(
  folder: string,
  givenCourse: string | false | undefined,
  work: (book: Book, sources: BookSources) => Result | Promise<Result>,
): Promise<Result> {
  requireClass(folder);
  return withFolderLock(folder, async () => {
    const stored = findClass(folder)!;
    const reported = stored.students;
    const records = new Records(folder);
    const rules = await rulesFor(folder, stored, givenCourse, records);
    const sources = {
      folder,
      stored,
      rules,
      records,
      reported,
      history: loadHistory(folder, stored),
      marking: loadMarking(folder, stored),
    };
    return work(assembleBook(sources), sources);
  });
}

/** The course's rules for a class, which is put into its groups and made to remember the file. */
export async function rulesFor(
  folder: string,
  stored: StoredClass,
  givenCourse: string | false | undefined,
  records = new Records(folder),
): Promise<Rules> {
  const course = chooseFile(folder, "course", givenCourse, stored);
  stored.course = course && pathFrom(folder, course);
  Object.assign(stored, regroup(stored, await loadGroups(course), records));
  const rules = (await loadRules(course, stored.outline))(stored.students);
  if (rules.hasDueDate) rules.attention.push(...(await editedTimes(folder, stored)));
  return withLateDays(rules, folder, stored.students);
}

/**
 * Writes report.html and grades.csv, and then the class itself. That last write is what makes a
 * run count, so one that is killed before it changes nothing that the next run compares with.
 */
export function publish(book: Book, records: Records): void {
  writeAtomically(reportPath(book.folder), renderClassPage(book, records));
  writeAtomically(join(book.folder, "grades.csv"), renderGradesCsv(book));
  copyCourse(book.folder, book.stored);
  const students = book.entries.map((entry) => ({
    ...entry.student,
    reported: { score: wholeScore(book, entry), mark: entry.mark.soFar },
  }));
  if (book.term) recordSpending(book.folder, book.term, book.entries);
  saveClass(book.folder, { ...book.stored, students });
}

/** Adds to the history of decisions, and brings the class page and grades.csv into line. */
export function publishDecisions(sources: BookSources, decisions: readonly Decision[]): Book {
  const history = [...sources.history, ...decisions];
  if (decisions.length > 0) saveHistory(sources.folder, sources.stored.assignment, history);
  const book = assembleBook({ ...sources, history });
  try {
    publish(book, sources.records);
  } catch (error) {
    if (error instanceof WriteError && decisions.length > 0)
      error.message += " What you decided is stored already, and only the reports are out of date.";
    throw error;
  }
  return book;
}

/** Who is deciding, by the name that they gave or else their login, and the time. */
export function sign(name: string | undefined): Signature {
  return { by: name?.trim() || loginName(), at: new Date().toISOString() };
}

function loginName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container may run under a user id that has no account.
    return "unknown";
  }
}

export function reportPath(folder: string): string {
  return join(folder, "report.html");
}
