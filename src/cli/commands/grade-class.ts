import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Book } from "../../gradebook/book-types.js";
import { gradeFolder } from "../../gradebook/folder/grade-folder.js";
import { reportPath } from "../../gradebook/folder/open.js";
import type { MarkChange } from "../../gradebook/folder/stored-class.js";
import { combineRecords } from "../../gradebook/marks/results.js";
import type { Pack } from "../../grading/assignment/types.js";
import { loadAssignment } from "../../grading/load-assignment.js";
import { decidePackages } from "../../grading/project/decide-packages.js";
import { requireJail } from "../../grading/project/engine.js";
import { selectChecks } from "../../grading/submission/select.js";
import { attemptsFolder } from "../../intake/layouts/site.js";
import { claimAttempts } from "../../site/folder/attempt-store.js";
import type { GradeOptions, GradeResults } from "../api-types.js";
import { jailPolicyOf, openExecutor } from "./executor.js";
import { markedStudent } from "./marked-student.js";
import { requireOutsideSource } from "./out-folder.js";

export interface GradedClass {
  book: Book;
  /** The path of the class page. */
  page: string;
  results: GradeResults;
  /** Absent on a first run. */
  changes?: MarkChange[];
  reused: number;
}

/** Does the work of `grade`, and also returns what the command line prints about it. */
export async function gradeClass(options: GradeOptions): Promise<GradedClass> {
  const pack = await loadWithPackages(options);
  // With a queue, the workers' machines make the jails.
  if (options.queue === undefined) await requireJail(pack, jailPolicyOf(options));
  const checks = selectChecks(pack.outline, { only: options.only });
  const folder = options.out ?? join("gradebox-out", pack.id);
  requireOutsideSource(folder, options.source);
  // A running site would undo this run with its own grader.
  const claim = existsSync(attemptsFolder(folder)) ? await claimAttempts(folder) : undefined;
  const { book, records, changes, reused } = await gradeFolder({
    ...{ ...options, pack, checks, folder },
    openExecutor: () => openExecutor(pack, options),
  }).finally(() => claim?.release());

  const students = book.entries.map((entry) => {
    const { student } = entry;
    const justGraded = combineRecords(student, checks, [records.get(student.records[0]!)]);
    return markedStudent(entry, justGraded);
  });
  return {
    book,
    page: reportPath(folder),
    results: { formatVersion: 1, assignment: pack.id, seed: book.stored.seed, students },
    changes,
    reused,
  };
}

async function loadWithPackages(options: GradeOptions): Promise<Pack> {
  const { assignment, allowPackages = [], refusePackages = [] } = options;
  if (allowPackages.length + refusePackages.length > 0)
    decidePackages(await loadAssignment(assignment), allowPackages, refusePackages);
  return loadAssignment(assignment);
}
