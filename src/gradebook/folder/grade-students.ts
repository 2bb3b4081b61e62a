import { hashOf } from "../../base/hash.js";
import type { CheckOutline, Pack } from "../../grading/assignment/types.js";
import { gradeReading } from "../../grading/grade-reading.js";
import { mapInFlight } from "../../grading/workers/in-flight.js";
import type { ChecksExecutor } from "../../grading/workers/jobs.js";
import { compareText } from "../../intake/file-names.js";
import type { Reading, Submission } from "../../intake/types.js";
import type { Deadlines } from "../course/rules.js";
import { attemptOf, backToOnTime, earlierTimes, followAttempts } from "../marks/attempts.js";
import { pickChecks } from "../marks/results.js";
import { copyFinder } from "./copied-players.js";
import { type ResultRecord, type Records } from "./records.js";
import type { Attempt, StoredClass, StoredStudent } from "./stored-class.js";

export interface Grading {
  pack: Pack;
  checks: CheckOutline[];
  seed: number;
  executor: ChecksExecutor;
  records: Records;
  /** Who each student was in the last run, by their present id. */
  earlier: ReadonlyMap<string, StoredStudent>;
  layout: StoredClass["layout"];
  deadlines?: Deadlines;
  onProgress?: (done: number, total: number) => void;
}

/** An executor throws this for a job that it will finish later. A student's new work then waits. */
export class PutOff extends Error {}

interface GradedWork extends Partial<Omit<StoredStudent, "files">> {
  files: string;
  key: string;
  isReused: boolean;
}

/** Grades whoever has no stored result, and stores each as it comes. `reused` counts the others. */
export async function gradeStudents(
  submissions: readonly Submission[],
  { pack, checks, seed, executor, records, earlier, layout, deadlines, onProgress }: Grading,
): Promise<{ students: StoredStudent[]; reused: number }> {
  // The members of a group hand in the same files, which are graded once.
  const underWay = new Map<string, Promise<void>>();
  const findCopy = copyFinder(pack);
  let done = 0;
  let reused = 0;

  async function ensureRecord(reading: Reading, old: Attempt | undefined): Promise<GradedWork> {
    const files = hashOf(
      reading.status === "read" ? reading.sources : [reading.status, reading.reason],
    );
    const basis = { files, grader: pack.fingerprint, seed };
    const keyFor = (wanted: CheckOutline[]): string =>
      hashOf([basis, reading.notes, wanted.map(({ id }) => id)]);
    const key = keyFor(checks);
    const stored = [keyFor(pack.outline.checks), key].find((candidate) => {
      const record = records.find(candidate);
      return record && !underWay.has(candidate) && isReusable(record);
    });
    if (stored) return { files, key: stored, isReused: true };
    const sources = reading.status === "read" ? reading.sources : undefined;
    async function grade(): Promise<void> {
      const before = (old?.records ?? []).map((each) => records.find(each)?.runs);
      const earlierRuns = pack.project && Object.assign({}, ...before);
      let runs: ResultRecord["runs"];
      const graded = await gradeReading(executor, checks, reading, seed, {
        earlierRuns,
        onRuns: (given) => (runs = given),
      });
      records.put(key, { basis, graded, sources, runs });
    }
    const work = underWay.get(key) ?? grade();
    underWay.set(key, work);
    await work;
    return { files, key, isReused: false };
  }

  const conditions = hashOf([pack.fingerprint, seed, checks.map(({ id }) => id)]);
  async function settle(
    submission: Submission,
    old: StoredStudent | undefined,
  ): Promise<GradedWork> {
    const raw = await submission.stamp?.();
    const stamp = raw && hashOf([raw, conditions]);
    const record = stamp && old?.stamp === stamp ? records.find(old.records[0]!) : undefined;
    if (old && record && isReusable(record)) {
      const isListed = submission.attemptTimes?.includes(old.submittedAt ?? "");
      const submittedAt = isListed ? old.submittedAt : submission.submittedAt;
      const { files, concerns, copiedPlayer } = old;
      return {
        submittedAt,
        concerns,
        copiedPlayer,
        files,
        key: old.records[0]!,
        isReused: true,
        stamp,
      };
    }
    return { ...(await readAttempt(submission, 0)), stamp };
  }

  async function readAttempt(submission: Submission, skip: number): Promise<GradedWork> {
    const reading = await submission.read(skip);
    const { skipped = 0, concerns = [] } = reading.status === "read" ? reading : {};
    // A worker grades it meanwhile.
    const [settled, copiedPlayer] = await Promise.all([
      ensureRecord(reading, earlier.get(submission.id)),
      findCopy(reading),
    ]);
    return {
      // Which attempt set the time is known only from reading them.
      submittedAt: submission.attemptTimes?.[skip || skipped] ?? submission.submittedAt,
      concerns: concerns.length > 0 ? concerns : undefined,
      copiedPlayer,
      ...settled,
    };
  }

  /** Work that this download lacks is graded from the copy that its result holds. */
  async function regrade(old: Attempt, record: ResultRecord): Promise<GradedWork> {
    const key = old.records[0]!;
    const { basis, graded } = record;
    const isCurrent =
      basis.grader === pack.fingerprint &&
      basis.seed === seed &&
      isReusable(record) &&
      pickChecks(checks, [record]).length === checks.length;
    if (isCurrent) return { ...attemptOf(old), key, isReused: true };
    const sources = records.sourcesOf(key);
    const [reason = "", ...notes] = graded.notes;
    const reading: Reading = sources
      ? { status: "read", sources, notes: [] }
      : { status: graded.status === "missing" ? "missing" : "unreadable", reason, notes };
    return { ...attemptOf(old), ...(await ensureRecord(reading, old)) };
  }

  async function keep(old: StoredStudent, record: ResultRecord): Promise<GradedWork> {
    const { workId, draft, doubt, group, groupName, feedback } = old;
    const work = { workId, draft, doubt, group, groupName, feedback };
    return { ...work, absent: undefined, kept: true, ...(await regrade(old, record)) };
  }

  /** Grades the attempts that may count in the place of a late one: the download's, and past runs'. */
  async function withEarlierAttempts(
    graded: StoredStudent,
    submission: Submission,
    old: StoredStudent | undefined,
  ): Promise<StoredStudent> {
    const isSameGrader = old && records.find(old.records[0]!)?.basis.grader === pack.fingerprint;
    const { student, past } = followAttempts(graded, old, layout, !!isSameGrader);
    const times = deadlines ? earlierTimes(student) : [];
    const all: (Attempt | { submittedAt: string })[] = [
      ...times.map((submittedAt) => ({ submittedAt })),
      ...past.filter(({ submittedAt = "" }) => !times.includes(submittedAt)),
    ].sort((a, b) => compareText(b.submittedAt ?? "", a.submittedAt ?? ""));
    const wanted = backToOnTime(
      [student, ...all],
      (one) => deadlines?.mayBeLate(student.id, one) ?? true,
    );
    const attempts: Attempt[] = [];
    for (const one of wanted.slice(1)) {
      const before =
        "records" in one ? one : past.find(({ submittedAt }) => submittedAt === one.submittedAt);
      const record = "records" in one ? records.find(one.records[0]!) : undefined;
      if ("records" in one && !record) continue;
      const { key, ...found } = await ("records" in one
        ? regrade(one, record!)
        : readAttempt(submission, submission.attemptTimes!.indexOf(one.submittedAt)));
      attempts.push(attemptOf({ ...found, ...carryOver(key, before, pack, records) }));
    }
    return { ...student, earlier: attempts.length > 0 ? attempts : undefined };
  }

  const workIds = new Set(submissions.map(({ workId }) => workId));
  async function settleAbsence(submission: Submission, old: StoredStudent): Promise<GradedWork> {
    const record = old.absent ? undefined : records.find(old.records[0]!);
    if (record) return keep(old, record);
    const doubt = "Their work was in an earlier download, and its stored result is lost.";
    return { ...(await settle(submission, old)), workId: old.workId, doubt };
  }

  async function gradeOne(submission: Submission): Promise<StoredStudent> {
    const { read, stamp, ...student } = submission;
    const old = earlier.get(student.id);
    // A corrected roster may give a student's earlier work to somebody else. They do not keep it.
    const hadWork = student.absent && old?.workId !== undefined && !workIds.has(old.workId);
    const { key, isReused, ...found } = await (hadWork
      ? settleAbsence(submission, old)
      : settle(submission, old));
    if (isReused) reused++;
    const { sheetFiles, sheetMarks } = old ?? {};
    const carried = { ...carryOver(key, old, pack, records), sheetFiles, sheetMarks };
    const graded = await withEarlierAttempts({ ...student, ...found, ...carried }, submission, old);
    onProgress?.(++done, submissions.length);
    return graded;
  }

  const students = await mapInFlight(submissions, executor.capacity, (submission) =>
    gradeOne(submission).catch((error: unknown) => {
      const old = earlier.get(submission.id);
      // Only a newer attempt withholds the mark meanwhile, so a regrade cannot be put off.
      if (error instanceof PutOff && old && old.submittedAt !== submission.submittedAt) return old;
      throw error;
    }),
  );
  return { students, reused };
}

function isFaulty({ graded }: ResultRecord): boolean {
  return graded.status === "grader-error";
}

/** Work that waited for a jail is graded again, since there may be one now. */
function isReusable(record: ResultRecord): boolean {
  return !isFaulty(record) && !record.graded.holds?.some(({ kind }) => kind === "needs-runner");
}

/** Earlier records stay for as long as they hold a check that no newer, sound record does. */
function carryOver(
  key: string,
  old: (Attempt & Partial<StoredStudent>) | undefined,
  { outline }: Pack,
  records: Records,
): Pick<StoredStudent, "records" | "earlierScore"> {
  const keys = [...new Set([key, ...(old?.records ?? [])])];
  const newest = records.get(key);
  if (keys.length === 1 && !isFaulty(newest)) return { records: keys };

  const found = keys.flatMap((one) => records.find(one) ?? []);
  const needed = new Set(
    [found, found.filter((record) => !isFaulty(record))]
      .flatMap((among) => pickChecks(outline.checks, among))
      .map(({ record }) => record),
  );
  const kept = keys.filter((one) => one === key || needed.has(records.find(one)!));
  const earlierScore = old?.reported?.score ?? old?.earlierScore;
  return { records: kept, earlierScore: [...needed].some(isFaulty) ? earlierScore : undefined };
}
