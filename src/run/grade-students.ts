import type { CheckOutline, Pack } from "../assignment/types.js";
import { digest, type ResultRecord, type Records } from "../gradebook/records.js";
import { pickChecks } from "../gradebook/results.js";
import type { StoredStudent } from "../gradebook/types.js";
import type { Reading, Submission } from "../intake/types.js";
import { gradeReading } from "../work/grade-reading.js";
import { mapInFlight } from "../work/in-flight.js";
import type { Executor } from "../work/jobs.js";

export interface Grading {
  pack: Pack;
  checks: CheckOutline[];
  seed: number;
  executor: Executor;
  records: Records;
  /** The class as the last run left it. */
  earlier: readonly StoredStudent[];
  onProgress?: (done: number, total: number) => void;
}

/** Grades whoever has no stored result, and stores each as it comes. `reused` counts the others. */
export async function gradeStudents(
  submissions: readonly Submission[],
  { pack, checks, seed, executor, records, earlier, onProgress }: Grading,
): Promise<{ students: StoredStudent[]; reused: number }> {
  const before = new Map(earlier.map((student) => [student.id, student]));
  // The members of a group hand in the same files, which are graded once.
  const underWay = new Map<string, Promise<void>>();
  let done = 0;
  let reused = 0;

  async function ensureRecord(reading: Reading, files: string): Promise<string> {
    const basis = { files, grader: pack.fingerprint, seed };
    const keyFor = (wanted: CheckOutline[]): string =>
      digest([basis, reading.notes, wanted.map(({ id }) => id)]);
    const key = keyFor(checks);
    const stored = [keyFor(pack.outline.checks), key].find((candidate) => {
      const record = records.find(candidate);
      return record && !underWay.has(candidate) && !isFaulty(record);
    });
    if (stored) {
      reused++;
      return stored;
    }
    const sources = reading.status === "read" ? reading.sources : undefined;
    const work =
      underWay.get(key) ??
      gradeReading(executor, checks, reading, seed).then((graded) =>
        records.put(key, { basis, graded, sources }),
      );
    underWay.set(key, work);
    await work;
    return key;
  }

  const conditions = digest([pack.fingerprint, seed, checks.map(({ id }) => id)]);
  async function settle(
    submission: Submission,
  ): Promise<{ files: string; key: string; stamp?: string }> {
    const old = before.get(submission.id);
    const raw = await submission.stamp?.();
    const stamp = raw && digest([raw, conditions]);
    const record = stamp && old?.stamp === stamp ? records.find(old.records[0]!) : undefined;
    if (old && record && !isFaulty(record)) {
      reused++;
      return { files: old.files, key: old.records[0]!, stamp };
    }
    const reading = await submission.read();
    const files = digest(
      reading.status === "read" ? reading.sources : [reading.status, reading.reason],
    );
    return { files, key: await ensureRecord(reading, files), stamp };
  }

  const students = await mapInFlight(submissions, executor.capacity, async (submission) => {
    const { read, stamp, ...student } = submission;
    const { key, ...digests } = await settle(submission);
    onProgress?.(++done, submissions.length);
    return { ...student, ...digests, ...carryOver(key, before.get(student.id), pack, records) };
  });
  return { students, reused };
}

function isFaulty({ graded }: ResultRecord): boolean {
  return graded.status === "grader-error";
}

/** Earlier records stay for as long as they hold a check that no newer, sound record does. */
function carryOver(
  key: string,
  old: StoredStudent | undefined,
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
