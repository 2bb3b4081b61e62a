import { join } from "node:path";
import { UserError } from "../../base/errors.js";
import type { ExpectedFiles } from "../../base/sources.js";
import { withFolderLock } from "../../base/storage/lock.js";
import { requireOutputFolder } from "../../base/storage/output.js";
import { keepSeed } from "../../base/storage/seed.js";
import { findChanges } from "../../gradebook/attention/changes.js";
import { assembleBook } from "../../gradebook/book.js";
import type { Book } from "../../gradebook/book-types.js";
import { loadGroups, loadRules } from "../../gradebook/course/load-rules.js";
import { Ledger } from "../../gradebook/decisions/ledger.js";
import { Marking } from "../../gradebook/decisions/marking.js";
import { findClass } from "../../gradebook/folder/class-file.js";
import { followPeople } from "../../gradebook/folder/earlier.js";
import { gradeStudents } from "../../gradebook/folder/grade-students.js";
import { publish, reportPath } from "../../gradebook/folder/open.js";
import { Records } from "../../gradebook/folder/records.js";
import { regroup, ungroup } from "../../gradebook/folder/regroup.js";
import { chooseCourse, chooseRoster } from "../../gradebook/folder/remembered.js";
import type {
  MarkChange,
  StoredClass,
  StoredStudent,
} from "../../gradebook/folder/stored-class.js";
import { combineRecords } from "../../gradebook/marks/results.js";
import { withLateDays } from "../../gradebook/term/allowances.js";
import type { Pack } from "../../grading/assignment/types.js";
import { wantedBy } from "../../grading/assignment/wanted.js";
import { loadAssignment } from "../../grading/load-assignment.js";
import { decidePackages } from "../../grading/project/decide-packages.js";
import { requireJail } from "../../grading/project/engine.js";
import { selectChecks } from "../../grading/submission/select.js";
import { openClass } from "../../intake/class.js";
import { rosterInDownload } from "../../intake/roster/in-download.js";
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
  // Every input is read first, so that a bad one is refused before the folder is changed.
  const pack = await loadWithPackages(options);
  // With a queue, the workers' machines make the jails.
  if (options.queue === undefined) await requireJail(pack, jailPolicyOf(options));
  const checks = selectChecks(pack.outline, { only: options.only });
  const folder = options.out ?? join("gradebox-out", pack.id);
  const remembered = checkFolder(folder, options.source, pack);
  const brought = remembered?.roster ? undefined : rosterInDownload(options.source);
  const roster = chooseRoster(folder, options.roster ?? brought, remembered);
  const course = chooseCourse(folder, options.course, remembered);
  const applyRules = await loadRules(course, pack.outline);
  const groups = await loadGroups(course?.path);
  const readAt = new Date().toISOString();
  const intake = await openClass(options.source, wantedBy(pack), { roster: roster?.path });

  async function run(): Promise<GradedClass> {
    const before = findClass(folder);
    const ledger = new Ledger(folder, before ?? { assignment: pack.id, students: [] });
    const handedIn = before && { ...before, students: ungroup(before) };
    const { earlier, departed } = followPeople(handedIn, intake.submissions);
    const seed = keepSeed(folder, options, before?.seed);
    const records = new Records(folder);
    const { layout, worksheetDue } = intake;
    const { deadlines } = applyRules({ students: intake.submissions, worksheetDue });
    const executor = await openExecutor(pack, options);
    const { students, reused } = await gradeStudents(intake.submissions, {
      ...{ pack, checks, seed, executor, records, earlier, layout, deadlines },
      onProgress: options.onProgress,
    }).finally(() => executor.close());

    const stored: StoredClass = {
      assignment: pack.id,
      outline: pack.outline,
      grader: pack.fingerprint,
      seed,
      layout,
      strays: intake.strays.filter(
        (path) => join(options.source, path) !== join(roster?.path ?? ""),
      ),
      strayWork: intake.strayWork,
      notes: intake.notes,
      roster: roster?.remembered,
      course: course?.remembered,
      rosterTimes: intake.rosterTimes,
      worksheetDue,
      gradedAt: students.some((one) => isMissing(one, records)) ? readAt : undefined,
      logs: before?.logs,
      ...regroup({ students, roster: roster?.remembered }, groups, records, before?.students),
      departed,
      starter: keptOfStarter(wantedBy(pack)),
      changes: before?.changes ?? [],
      written: before?.written,
    };
    // Read this late, since markers carry on while a regrade runs.
    ledger.readNew();
    const opened = {
      ...{ folder, stored, records, ledger, coursePath: course?.path },
      rules: withLateDays(applyRules(stored), folder, stored.students),
      marking: new Marking(stored.students, ledger.steps.values()),
      lostLogs: ledger.lostSince(stored),
    };
    const book = assembleBook(opened);
    const changes = before && findChanges(followPeople(before, stored.students), book, records);
    if (changes?.length) stored.changes = changes;
    publish(book, opened);
    records.keepOnly(new Set([...students, ...departed].flatMap(recordsOf)));

    const results = book.entries.map((entry) => {
      const { student } = entry;
      const justGraded = combineRecords(student, checks, [records.get(student.records[0]!)]);
      return markedStudent(entry, justGraded);
    });
    return {
      book,
      page: reportPath(folder),
      results: { formatVersion: 1, assignment: pack.id, seed, students: results },
      changes,
      reused,
    };
  }
  return withFolderLock(folder, run).finally(() => intake.close());
}

async function loadWithPackages(options: GradeOptions): Promise<Pack> {
  const { assignment, allowPackages = [], refusePackages = [] } = options;
  if (allowPackages.length + refusePackages.length > 0)
    decidePackages(await loadAssignment(assignment), allowPackages, refusePackages);
  return loadAssignment(assignment);
}

/** The starter's code, and whatever other text a student's project may hold a copy of. */
function keptOfStarter({ starter = {}, project }: ExpectedFiles): Record<string, string> {
  const ours = new Set(project?.instructors);
  const isKept = ([path]: [string, string]): boolean =>
    /\.[cm]?[jt]sx?$/.test(path) || (!!project && !ours.has(path));
  return Object.fromEntries(Object.entries(starter).filter(isKept));
}

function recordsOf(student: StoredStudent): string[] {
  return [student, ...(student.earlier ?? [])].flatMap(({ records }) => records);
}

function isMissing(student: StoredStudent, records: Records): boolean {
  return records.get(student.records[0]!).graded.status === "missing";
}

/** Refuses a folder that cannot hold this class, and returns what it holds now. */
function checkFolder(folder: string, source: string, pack: Pack): StoredClass | undefined {
  requireOutsideSource(folder, source);
  requireOutputFolder(folder, {
    page: "report.html",
    others: ["grades.csv", "feedback.zip"],
    signs: ["class.json", "seed.json"],
  });
  const stored = findClass(folder);
  if (!stored || stored.assignment === pack.id) return stored;
  throw new UserError(
    `${folder} holds the results of ${stored.assignment}, not ${pack.id}. Choose another with --out.`,
  );
}
