import { userInfo } from "node:os";
import { join } from "node:path";
import { writeAtomically } from "../../base/storage/atomic.js";
import { withFolderLock } from "../../base/storage/lock.js";
import { WriteError } from "../../base/storage/write-error.js";
import { assembleBook, wholeScore } from "../book.js";
import { type BookSources, type Book } from "../book-types.js";
import { loadGroups, loadRules } from "../course/load-rules.js";
import { Ledger } from "../decisions/ledger.js";
import { Marking } from "../decisions/marking.js";
import { commandStep, type LoggedStep } from "../decisions/steps.js";
import type { Decision, Signature } from "../decisions/types.js";
import { renderClassPage } from "../reports/class/page.js";
import { renderGradesCsv } from "../reports/grades-csv.js";
import { recordSpending, withLateDays } from "../term/allowances.js";
import { findClass, requireClass, saveClass } from "./class-file.js";
import { Records } from "./records.js";
import { regroup } from "./regroup.js";
import { chooseCourse, copyRules } from "./remembered.js";
import { findRetimed } from "./roster-times.js";
import type { StoredStudent } from "./stored-class.js";
import { findWaiting } from "./waiting-attempts.js";

/** All that has been read from a graded folder. */
export interface GradedFolder extends BookSources {
  ledger: Ledger;
  /** The course file that the rules were read from. */
  coursePath?: string;
  /** The students as they were last reported, before the course file's groups were applied anew. */
  reported?: readonly StoredStudent[];
}

export interface FolderOptions {
  /** A course file. The folder remembers it, and `false` forgets it. */
  course?: string | false;
  /** Goes on without the steps that marking/ has lost. */
  acceptLoss?: boolean;
}

/** Reads a graded folder, and writes nothing. `held` is what an earlier reading left in memory. */
export async function readGradedFolder(
  folder: string,
  options: FolderOptions = {},
  held: Partial<Pick<GradedFolder, "records" | "ledger">> = {},
): Promise<GradedFolder> {
  requireClass(folder);
  const stored = findClass(folder)!;
  const reported = stored.students;
  const { records = new Records(folder), ledger = new Ledger(folder, stored) } = held;
  ledger.readNew();
  if (options.acceptLoss) stored.logs = undefined;
  const course = chooseCourse(folder, options.course, stored);
  stored.course = course?.remembered;
  const groups = await loadGroups(course?.path);
  Object.assign(stored, regroup(stored, groups, records));
  const rules = (await loadRules(course, stored.outline))(stored);
  return {
    ...{ folder, stored, records, ledger, reported, coursePath: course?.path },
    rules: withLateDays(rules, folder, stored.students),
    marking: new Marking(stored.students, ledger.steps.values()),
    lostLogs: ledger.lostSince(stored),
    waiting: findWaiting(folder, stored, groups),
    retimed: rules.deadlines && (await findRetimed(folder, stored)),
  };
}

/** Runs `work` on a graded folder, which no other run may use meanwhile. */
export async function withGradedFolder<Result>(
  folder: string,
  options: FolderOptions,
  work: (book: Book, opened: GradedFolder) => Result | Promise<Result>,
): Promise<Result> {
  requireClass(folder);
  return withFolderLock(folder, async () => {
    const opened = await readGradedFolder(folder, options);
    return work(assembleBook(opened), opened);
  });
}

/**
 * Writes report.html and grades.csv, and then the class itself. That last write is what makes a
 * run count, so one that is killed before it changes nothing that the next run compares with.
 */
export function publish(book: Book, { records, ledger, rules, coursePath }: GradedFolder): void {
  const { folder, stored } = book;
  // Decisions in the oldest format go by the ids of the class, so they are migrated before it changes.
  ledger.append([]);
  writeAtomically(reportPath(folder), renderClassPage(book, records));
  writeAtomically(join(folder, "grades.csv"), renderGradesCsv(book));
  copyRules(folder, coursePath, rules.standings?.path);
  const students = book.entries.map((entry) => ({
    ...entry.latest,
    reported: { score: wholeScore(book, entry), mark: entry.mark.soFar },
  }));
  if (book.term) recordSpending(folder, book.term, book.entries);
  saveClass(folder, { ...stored, students, logs: ledger.lengthsFor(stored) });
}

/** Stores steps, and brings the class page and grades.csv into line. */
export function publishSteps(opened: GradedFolder, steps: readonly LoggedStep[]): Book {
  opened.ledger.append(steps);
  for (const step of opened.ledger.readNew()) opened.marking.add(step);
  const book = assembleBook(opened);
  try {
    publish(book, opened);
  } catch (error) {
    if (error instanceof WriteError && steps.length > 0)
      error.message += " What you decided is stored already, and only the reports are out of date.";
    throw error;
  }
  return book;
}

export function publishDecisions(opened: GradedFolder, decisions: Decision[]): Book {
  return publishSteps(opened, decisions.length > 0 ? [commandStep(decisions)] : []);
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
