import type { Attention } from "../types.js";

interface Wording {
  /** A few words for a table. */
  remark: string;
  /** Completes "No final mark, because …". */
  cause: string;
  cure: string;
  topic?: Attention["topic"];
}

const DAYS_LATE = "gradebox override --days-late";

/** Each reason to withhold a mark, most pressing first. */
export const DOUBT_KINDS = {
  "lost-decisions": {
    remark: "decisions lost",
    cause: "some comments, marks or overrides are lost",
    cure: "Restore the files. If they are gone for good, redo that work and run gradebox report --accept-loss.",
    topic: "decisions",
  },
  "waiting-attempt": {
    remark: "attempt waiting",
    cause: "the site has taken an attempt that is not graded yet",
    cure: "Wait a moment, or start gradebox serve if it has stopped.",
  },
  "grader-error": {
    remark: "grader error",
    cause: "the grader failed",
    cure: "Mend the grader, and grade again.",
  },
  unreadable: {
    remark: "unreadable",
    cause: "the work could not be read",
    cure: "Put readable files in the download and grade again, or set the mark with gradebox override.",
  },
  "unknown-work": {
    remark: "work unknown",
    cause: "it is not known what was handed in",
    cure: "Correct the download, the roster or the groups and grade again, or set the mark with gradebox override.",
  },
  forged: {
    remark: "looks forged",
    cause: "the code seems to meddle with the test runner",
    cure: "Read the code, and set the mark with gradebox override.",
  },
  "unknown-package": {
    remark: "other packages",
    cause: "the code imports packages that the project lacks",
    cure: "Run gradebox grade again with --allow-packages or --refuse-packages, and their names.",
  },
  "needs-runner": {
    remark: "needs Node",
    cause: "the code uses a part of Node that the isolate lacks",
    cure: 'Grade on a machine that can make a jail, with a suite that has a "command". Or set the mark with gradebox override.',
  },
  "edited-provided": {
    remark: "edited a given file",
    cause: "tests fail, and the student's changes to a provided file were not used",
    cure: 'If students may change that file, take it out of "provided" in grader.ts and grade again. Otherwise set the mark with gradebox override.',
  },
  "unsure-files": {
    remark: "files unclear",
    cause: "tests fail, and some files were left out or placed by a guess",
    cure: "Put the whole project in the download as a folder and grade again, or set the mark with gradebox override.",
  },
  "partly-graded": {
    remark: "partly graded",
    cause: "some parts have not been graded",
    cure: "Run gradebox grade without --only.",
  },
  "not-due": {
    remark: "not due yet",
    cause: "the student may still hand in",
    cure: "After that time, download the work and grade again. A course's site does that by itself.",
  },
  "roster-changed": {
    remark: "roster changed",
    cause: "the roster's times have changed since grading",
    cure: "Run gradebox grade again.",
  },
  "ungraded-attempt": {
    remark: "attempt not graded",
    cause: "the work is late, and an earlier attempt may earn more",
    cure: "Run gradebox grade again, which scores the earlier attempts.",
  },
  time: {
    remark: "time unknown",
    cause: "it is not known how late the work is",
    cure: `Give the days with ${DAYS_LATE}, or grade with a --roster that has the times.`,
  },
  "moodle-deadline": {
    remark: "deadline unclear",
    cause: "Moodle's deadline is not the course file's",
    cure: 'Make them agree. If the worksheet is in another time zone, add a line like "downloadTimeZone: Europe/Berlin" to the course file. If Moodle has no due date, add "dueInMoodle: none".',
  },
  "stray-extension": {
    remark: "extension unclear",
    cause: "an extension that fits nobody may be this student's",
    cure: "Correct or remove it in the course file.",
  },
  "late-days": {
    remark: "late days unsettled",
    cause: "the student's late days are not settled",
    cure: "Run gradebox term again, once any doubt about their earlier lateness is settled.",
    topic: "feedback",
  },
  "no-standings": {
    remark: "awaits bonus",
    cause: "the tournament's bonus is not known",
    cure: "Run gradebox tournament, or take the bonus out of the course file.",
  },
  "decision-conflict": {
    remark: "decisions in conflict",
    cause: "decisions are in conflict",
    cure: "Decide again with gradebox override or gradebox excuse.",
    topic: "decisions",
  },
  "outdated-override": {
    remark: "override out of date",
    cause: "an override no longer fits the assignment or the work",
    cure: "Take it back with gradebox override --clear, and give it again.",
    topic: "decisions",
  },
  "rubric-conflict": {
    remark: "rubric in conflict",
    cause: "rubric marks disagree with each other or with the rubric",
    cure: "In gradebox mark, keep one version of a comment that is in conflict, or else set the points. Or merge a sheet with gradebox rubric --replace.",
    topic: "rubric",
  },
  "lost-comment": {
    remark: "comment missing",
    cause: "a comment that a marker counted is missing",
    cure: "Merge the copy where it was made, or mark the student again in gradebox mark.",
    topic: "rubric",
  },
  "another-look": {
    remark: "needs another look",
    cause: "the marking needs another look",
    cure: "In gradebox mark, keep or remove such comments and mark the student as done, or merge a sheet with gradebox rubric --replace.",
    topic: "rubric",
  },
  unmarked: {
    remark: "",
    cause: "the rubric is not finished",
    cure: 'Mark them with gradebox mark or gradebox rubric, or put "rubric: none" in the course file.',
    topic: "rubric",
  },
} satisfies Record<string, Wording>;

export type DoubtKind = keyof typeof DOUBT_KINDS;

export interface Doubt {
  kind: DoubtKind;
  /** What is particular to this student. It may be empty. */
  detail: string;
}

/** A doubt as `--json` gives it. */
export interface WordedDoubt {
  kind: DoubtKind;
  reason: string;
  cure: string;
}

export function wordingOf(kind: DoubtKind): Wording {
  return DOUBT_KINDS[kind];
}

export function wordDoubt({ kind, detail }: Doubt): WordedDoubt {
  const { cause, cure } = DOUBT_KINDS[kind];
  return { kind, reason: `No final mark, because ${cause}. ${detail}`.trimEnd(), cure };
}

export function describeDoubt(doubt: Doubt): string {
  const { reason, cure } = wordDoubt(doubt);
  return `${reason} ${cure}`;
}
