// Which of a student's attempts counts. Up to the deadline it is the latest. After that, a late
// attempt counts only if it earns more.
import { handInTime, isLater } from "../../intake/roster/times.js";
import type { Attempt, StoredClass, StoredStudent } from "../folder/stored-class.js";

/** Every field is there, so that spreading the result over a student replaces their attempt. */
export function attemptOf(attempt: Attempt): Attempt {
  const { files, records, concerns, copiedPlayer } = attempt;
  return { ...handInTime(attempt), files, records, concerns, copiedPlayer };
}

export function hasAttempt(student: StoredStudent, files: string | undefined): boolean {
  return [student, ...(student.earlier ?? [])].some((attempt) => attempt.files === files);
}

/** The attempts, newest first, down to and including the first that is not late. */
export function backToOnTime<One>(attempts: readonly One[], isLate: (one: One) => boolean): One[] {
  const onTime = attempts.findIndex((one) => !isLate(one));
  return attempts.slice(0, onTime < 0 ? undefined : onTime + 1);
}

/** The times of the download's attempts from before the one that was read as the latest. */
export function earlierTimes({ attemptTimes = [], submittedAt = "" }: StoredStudent): string[] {
  return attemptTimes.filter((time): time is string => time !== null && time < submittedAt);
}

/**
 * The attempts that earlier runs saw, newest first. Most downloads hold only a student's latest
 * files, so work that was on time is known from nowhere else.
 */
export function followAttempts(
  now: StoredStudent,
  old: StoredStudent | undefined,
  layout: StoredClass["layout"],
  isSameGrader: boolean,
): { student: StoredStudent; past: Attempt[] } {
  if (!old || old.absent || old.doubt || now.absent) return { student: now, past: [] };
  const seen = [attemptOf(old), ...(old.earlier ?? [])];
  // New files beside an old worksheet have the time of the files that they replaced.
  const hasOldTime =
    layout === "moodle" &&
    now.submittedAt !== undefined &&
    (isSameGrader || old.timeProblem !== undefined) &&
    seen.some(({ submittedAt, files }) => submittedAt === now.submittedAt && files !== now.files);
  const timeProblem =
    "The files changed, but their time did not, so the worksheet may be an old one.";
  const student = hasOldTime ? { ...now, submittedAt: undefined, timeProblem } : now;

  const { submittedAt, markedLate, files } = student;
  const hasOwnTimes = !["folders", "moodle", "canvas"].includes(layout);
  const isBefore = (attempt: Attempt): boolean => {
    if (!attempt.submittedAt) {
      // Canvas gives no times, but says which work was late.
      return layout === "canvas" && !!markedLate && attempt.files !== files;
    }
    if (!submittedAt) return student.timeProblem !== undefined;
    // A roster that gives the same files another time has been corrected.
    return isLater(submittedAt, attempt.submittedAt) && (hasOwnTimes || attempt.files !== files);
  };
  return { student, past: seen.filter(isBefore) };
}

export interface WeighedAttempt {
  attempt: Attempt;
  /** The most that it can earn, less its penalty. */
  worth: number;
  /** In hours. */
  lateness: number;
  /** A marker has finished with it. */
  isMarked: boolean;
}

/** `candidates` are newest first. Of those that earn the same, the least late counts. */
export function chooseAttempt(candidates: readonly WeighedAttempt[]): {
  attempt: Attempt;
  betterAttempt?: Attempt;
} {
  const ranked = candidates.toSorted((a, b) => b.worth - a.worth || a.lateness - b.lateness);
  const best = ranked[0]!;
  const { attempt, worth } = ranked.find(({ isMarked }) => isMarked) ?? best;
  return { attempt, betterAttempt: best.worth > worth ? best.attempt : undefined };
}
