// One student's line in the book: the attempt that counts, what it earns, and what is in doubt.
import { join } from "node:path";
import { DamagedFileError } from "../../base/storage/stored.js";
import { sumPoints } from "../../base/text/points.js";
import type { BookSources, BookEntry } from "../book-types.js";
import { commentsOn, doneFor } from "../comments/comments.js";
import { marksOn, weighComments } from "../comments/points.js";
import type { Allowance } from "../course/rules.js";
import { decisionsIn } from "../decisions/history.js";
import type { Decision } from "../decisions/types.js";
import type { ResultRecord } from "../folder/records.js";
import type { Attempt, StoredStudent } from "../folder/stored-class.js";
import type { Decisions, Override } from "../types.js";
import { attemptOf, backToOnTime, chooseAttempt, earlierTimes } from "./attempts.js";
import { findDoubts } from "./doubts.js";
import { addendsOf, settleMark, worthOf } from "./mark.js";
import { chargeLateness, timingOf, type Timing } from "./penalty.js";
import { combineRecords, pickChecks } from "./results.js";

/** What only the whole class shows about one student. */
export interface ClassContext {
  history: Decision[];
  /** Why it is not known what they handed in. */
  unknownWork?: string;
  /** The rest of the class has times of handing in. */
  expectsTime: boolean;
  allowance?: Allowance;
}

export function makeEntry(
  latest: StoredStudent,
  context: ClassContext,
  sources: BookSources,
): BookEntry {
  const { stored, records, rules, marking } = sources;
  const { history, unknownWork, allowance } = context;
  const { attempt, betterAttempt, isAnyUngraded } = countedAttempt(latest, context, sources);
  const student = attempt === latest ? latest : { ...latest, ...attemptOf(attempt) };
  const current = recordsOf(student, sources);
  const result = combineRecords(student, stored.outline.checks, current);
  if (unknownWork && student.absent)
    result.notes = ["No work has been matched to this student yet."];
  const older = pickChecks(stored.outline.checks, current).filter(
    ({ record: { basis } }) => basis.grader !== stored.grader || basis.seed !== stored.seed,
  );

  const isEmpty = result.status === "missing" && !unknownWork;
  const readFiles = (): Record<string, string> =>
    records.sourcesOf(student.records[0]!)?.files ?? {};
  const comments = commentsOn(student, marking, readFiles);
  // A student who has left a group has no code, and so loses the marks that came from its comments.
  const marks = isEmpty ? history.filter((one) => !("lessComments" in one)) : history;
  const { items, opinions } = weighComments(rules.rubric, marks, comments, marking.saved);
  const decisions = { ...decisionsIn(history), rubric: opinions };
  const lines = addendsOf(stored.outline, result, decisions, rules, unknownWork !== undefined);

  const expectsTime = context.expectsTime && result.status !== "missing";
  const daysLate = daysLateOf(student, latest, history);
  const timing = timingOf(student.id, student, daysLate, rules, expectsTime);
  // Late days cannot change a mark that was set by hand, or that there is none of.
  const isSpending = !decisions.mark && !decisions.excused;
  const worth = worthOf(lines, isEmpty);
  const { charge, isSure } = chargeLateness(timing, worth, rules.late, allowance, isSpending);
  const facts = {
    ...{ student, latest, result, history, decisions, unknownWork, betterAttempt },
    marking: { comments, items, done: doneFor(student, marking) },
    olderParts: [...new Set(older.map(({ check }) => check.part))],
  };
  const timeProblem = isSure ? undefined : timing.problem;
  const doubts = findDoubts(
    { ...facts, ...lines, ...charge, outOf: worth.outOf, timeProblem, allowance, isAnyUngraded },
    sources,
  );
  const mark = settleMark(lines, charge, rules.bonus.get(student.id) ?? 0, decisions, doubts);
  return { ...facts, doubts, mark };
}

function countedAttempt(
  latest: StoredStudent,
  context: ClassContext,
  sources: BookSources,
): { attempt: Attempt; betterAttempt?: Attempt; isAnyUngraded: boolean } {
  const { stored, rules } = sources;
  const { earlier = [] } = latest;
  const times = earlierTimes(latest);
  if (rules.attempts === "latest" || earlier.length + times.length === 0) {
    return { attempt: latest, isAnyUngraded: false };
  }
  const unmarked: Decisions = { ...decisionsIn(context.history), rubric: [] };
  const weighed = [latest, ...earlier].map((attempt) => {
    const result = combineRecords(latest, stored.outline.checks, recordsOf(attempt, sources));
    const timingWith = (daysLate?: Override): Timing =>
      timingOf(latest.id, attempt, daysLate, rules, context.expectsTime);
    const timing = timingWith(daysLateOf(attempt, latest, context.history));
    // Whatever is unknown counts at its best, so an attempt in doubt wins whenever it may.
    const lines = addendsOf(stored.outline, result, unmarked, rules);
    const { atBest, outOf } = worthOf(lines, result.status === "missing");
    const best = { earned: atBest, atBest, outOf };
    const { charge } = chargeLateness(timing, best, rules.late, context.allowance);
    // An attempt whose penalty is waived is still late, so it counts only if it earns more.
    const hours = [...timing.readings, ...timingWith().readings]
      .map((after) => after(0))
      .map((late) => (late ? late.count * (late.unit === "day" ? 24 : 1) : 0));
    return {
      attempt,
      worth: sumPoints([atBest, -charge.latePenalty]),
      lateness: Math.max(...hours),
      isMarked: isMarked(latest, attempt, context.history, sources),
    };
  });
  const candidates = backToOnTime(weighed, ({ lateness }) => lateness > 0);
  // `grade` reads only the attempts that may count under the deadline that it knows of.
  const { attempt: oldest, lateness } = candidates.at(-1)!;
  const isAnyUngraded = times.some(
    (time) =>
      (lateness > 0 || time > (oldest.submittedAt ?? time)) &&
      earlier.every(({ submittedAt }) => submittedAt !== time),
  );
  return { ...chooseAttempt(candidates), isAnyUngraded };
}

/** Whether a marker finished with these files: by saying so, or by giving every item's points. */
function isMarked(
  student: StoredStudent,
  { files }: Attempt,
  history: readonly Decision[],
  { marking, rules: { rubric } }: BookSources,
): boolean {
  const done = doneFor({ ...student, files }, marking);
  const hasPoints = ({ id }: { id: string }): boolean =>
    marksOn(history, id).some((mark) => mark.value !== null && mark.files === files);
  return done ? done.isCurrent : rubric.length > 0 && rubric.every(hasPoints);
}

/**
 * The days late that were set for an attempt. If the latest attempt has none, it gets those of an
 * earlier one, so that `timingOf` can raise a doubt about them.
 */
function daysLateOf(
  attempt: Attempt,
  latest: Attempt,
  history: readonly Decision[],
): Override | undefined {
  const { daysLate } = decisionsIn(history);
  if (!daysLate || (daysLate.files ?? latest.files) === attempt.files) return daysLate;
  // Setting the days of one attempt replaces the decision on another, which is still true of it.
  const all = history.filter(({ kind, undone }) => kind === "daysLate" && !undone);
  const since = all.slice(all.findLastIndex(({ value }) => value === null) + 1);
  const own = since.findLast(({ files }) => files === attempt.files);
  if (own) return decisionsIn([own]).daysLate;
  return attempt.files === latest.files ? daysLate : undefined;
}

function recordsOf(attempt: Attempt, { folder, records }: BookSources): ResultRecord[] {
  // After `--only` on changed files, the other parts' records speak of code that is gone.
  const current = attempt.records
    .map((key) => records.get(key))
    .filter(({ basis }) => basis.files === attempt.files);
  if (current.length === 0) throw new DamagedFileError(join(folder, "class.json"));
  return current;
}
