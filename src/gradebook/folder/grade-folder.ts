import { join } from "node:path";
import { UserError } from "../../base/errors.js";
import type { ExpectedFiles } from "../../base/sources.js";
import { withFolderLock } from "../../base/storage/lock.js";
import { requireOutputFolder } from "../../base/storage/output.js";
import { chooseSeed, keepSeed, type SeedRequest } from "../../base/storage/seed.js";
import { findChanges } from "../attention/changes.js";
import { assembleBook } from "../book.js";
import type { Book } from "../book-types.js";
import { loadGroups, loadRules } from "../course/load-rules.js";
import { Ledger } from "../decisions/ledger.js";
import { Marking } from "../decisions/marking.js";
import { findClass } from "./class-file.js";
import { followPeople } from "./earlier.js";
import { gradeStudents } from "./grade-students.js";
import { publish } from "./open.js";
import { Records } from "./records.js";
import { regroup, ungroup } from "./regroup.js";
import { chooseCourse, chooseRoster } from "./remembered.js";
import type { MarkChange, StoredClass, StoredStudent } from "./stored-class.js";
import { withLateDays } from "../term/allowances.js";
import type { CheckOutline, Pack } from "../../grading/assignment/types.js";
import { wantedBy } from "../../grading/assignment/wanted.js";
import { openClass } from "../../intake/class.js";
import { rosterInDownload } from "../../intake/roster/in-download.js";
import type { ChecksExecutor } from "../../grading/workers/jobs.js";
import { findWaiting } from "./waiting-attempts.js";

export interface FolderGrading extends SeedRequest {
  pack: Pack;
  checks: CheckOutline[];
  folder: string;
  source: string;
  /** Without one of these files, the folder's remembered one is used. `false` forgets that. */
  roster?: string | false;
  course?: string | false;
  openExecutor(): Promise<ChecksExecutor>;
  onProgress?: (done: number, total: number) => void;
  /** Grades before it takes the folder's lock, so that other commands wait only for the writing. */
  inBackground?: boolean;
  /** Finds what would change, and leaves the class and its reports as they are. */
  isPreview?: boolean;
}

export interface GradingOutcome {
  book: Book;
  records: Records;
  /** Absent on a first run. */
  changes?: MarkChange[];
  reused: number;
}

/** Grades what is new in `source`, and writes the graded folder. */
export async function gradeFolder(options: FolderGrading): Promise<GradingOutcome> {
  // Every input is read first, so that a bad one is refused before the folder is changed.
  const { pack, checks, folder, inBackground } = options;
  const remembered = checkFolder(folder, pack);
  const brought = remembered?.roster ? undefined : rosterInDownload(options.source);
  const roster = chooseRoster(folder, options.roster ?? brought, remembered);
  const course = chooseCourse(folder, options.course, remembered);
  const applyRules = await loadRules(course, pack.outline);
  const groups = await loadGroups(course?.path);
  const readAt = new Date().toISOString();
  const intake = await openClass(options.source, wantedBy(pack), { roster: roster?.path });

  const { layout, worksheetDue } = intake;

  async function gradeAll(
    before: StoredClass | undefined,
    seed: number,
    records: Records,
  ): Promise<{ students: StoredStudent[]; departed: StoredStudent[]; reused: number }> {
    const handedIn = before && { ...before, students: ungroup(before) };
    const { earlier, departed } = followPeople(handedIn, intake.submissions);
    const { deadlines } = applyRules({ students: intake.submissions, worksheetDue });
    const executor = await options.openExecutor();
    const graded = await gradeStudents(intake.submissions, {
      ...{ pack, checks, seed, executor, records, earlier, layout, deadlines },
      onProgress: options.onProgress,
    }).finally(() => executor.close());
    return { ...graded, departed };
  }

  async function run(): Promise<GradingOutcome> {
    const before = findClass(folder);
    const ledger = new Ledger(folder, before ?? { assignment: pack.id, students: [] });
    const seed = keepSeed(folder, options, before?.seed);
    const records = new Records(folder);
    const { students, departed, reused } = await gradeAll(before, seed, records);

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
      ...regroup(
        { students, layout, roster: roster?.remembered },
        groups,
        records,
        before?.students,
      ),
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
      waiting: findWaiting(folder, stored, groups),
    };
    const book = assembleBook(opened);
    const changes = before && findChanges(followPeople(before, stored.students), book, records);
    if (options.isPreview) return { book, records, changes, reused };
    // On a site, new work comes in all the time, and would hide what a regrade changed.
    const isRegrade = !inBackground || before?.grader !== stored.grader || before.seed !== seed;
    if (changes?.length && isRegrade) stored.changes = changes;
    publish(book, opened);
    records.keepOnly(new Set([...students, ...departed].flatMap(recordsOf)));

    return { book, records, changes, reused };
  }

  try {
    // A result is stored under a hash of all that it depends on, so that needs no lock.
    if (options.isPreview) return await run();
    if (inBackground)
      await gradeAll(remembered, chooseSeed(folder, options).seed, new Records(folder));
    return await withFolderLock(folder, run, { brief: inBackground });
  } finally {
    await intake.close();
  }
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
export function checkFolder(folder: string, pack: Pack): StoredClass | undefined {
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
