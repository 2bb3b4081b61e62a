// The results files of hosted graders. Students read them, so they are made from redacted results.
import type { CheckResult, StudentResult } from "../../base/results.js";
import { sumPoints } from "../../base/text/points.js";
import { printable } from "../../base/text/printable.js";
import { DOUBT_KINDS } from "../../gradebook/marks/doubt-kinds.js";
import { tellStudent, type WorkDoubt } from "../../gradebook/marks/work-doubts.js";
import {
  accountOf,
  GRADER_FAULT,
  redact,
  type ShownCheck,
} from "../../gradebook/reports/student/redact.js";
import type { HostedAttempt, AttemptFate } from "./hosted-attempts.js";

export type Host = "gradescope" | "prairielearn";

/** What a hosted grader does before the deadline. */
export interface Policy {
  /** Students see at once whether each hidden check passed, and with "hints" its hint too. */
  showHidden?: "results" | "hints";
  /** The grader's own hints by check id. A failure's hint may hold the check's inputs. */
  hints?: Record<string, string | undefined>;
  attemptsPerDay?: number;
  /** Gradescope withholds the total while any check is hidden. */
  withholdsScore?: boolean;
}

/** Within the runtime's dist folder. */
export const POLICY_FILE = "policy.json";

/** PrairieLearn takes 1 MB at most. A character can come to seven bytes there, as an escape. */
const MESSAGE_BUDGET = 100_000;

function outputOf(check: ShownCheck, among: number): string {
  return printable(accountOf(check).slice(0, MESSAGE_BUDGET / among));
}

function notesOf(notes: string[]): string {
  return printable(notes.join("\n").slice(0, 5_000));
}

function forGradescope(student: StudentResult, { showHidden, hints }: Policy): object {
  const { checks, notes, score } = redact(student, { reveal: false });
  const hintFor = ({ id, hidden, status }: CheckResult): string =>
    hidden && status === "failed" && hints?.[id] ? printable(`\nHint: ${hints[id]}`) : "";
  return {
    score,
    output: notesOf(notes),
    output_format: "text",
    stdout_visibility: "hidden",
    tests: checks.map((check, index) => ({
      name: `${check.part}: ${check.title}`,
      number: String(index + 1),
      score: check.points,
      max_score: check.maxPoints,
      status: check.status === "passed" ? "passed" : "failed",
      output: outputOf(check, checks.length) + hintFor(student.checks[index]!),
      output_format: "text",
      visibility: check.sealed && !showHidden ? "after_published" : "visible",
    })),
  };
}

/** PrairieLearn shows every test on every attempt, so the hidden checks stand there as one total. */
function hiddenTotal(hidden: ShownCheck[]): object {
  return {
    name: "Hidden checks",
    points: sumPoints(hidden.map(({ points }) => points)),
    max_points: sumPoints(hidden.map(({ maxPoints }) => maxPoints)),
    output: "Only the total of the hidden checks is shown.",
  };
}

function forPrairieLearn(student: StudentResult): object {
  const { checks, notes, score, maxScore } = redact(student, { reveal: false });
  const hasPassed = checks.every(({ status }) => status === "passed");
  const hidden = checks.filter(({ sealed }) => sealed);
  const publicTests = checks
    .filter(({ sealed }) => !sealed)
    .map((check) => ({
      name: `${check.part}: ${check.title}`,
      points: check.points,
      max_points: check.maxPoints,
      output: outputOf(check, checks.length),
    }));
  return {
    gradable: true,
    score: maxScore > 0 ? score! / maxScore : Number(hasPassed),
    output: notesOf(notes),
    tests: hidden.length > 0 ? [...publicTests, hiddenTotal(hidden)] : publicTests,
  };
}

/** Gradescope has no way to give no score, so the text says that this one is not earned. */
function withoutScore(host: Host, reason: string, keepsScore: boolean): object {
  if (host === "prairielearn") return { gradable: false, format_errors: [reason] };
  const output = keepsScore ? reason : `${reason} The score of 0 is only a placeholder.`;
  return { score: 0, output, output_format: "text", stdout_visibility: "hidden" };
}

export function graderFailure(host: Host, keepsScore = false): object {
  return withoutScore(host, GRADER_FAULT, keepsScore);
}

export function tellStaff({ kind, details }: WorkDoubt): string {
  const cure =
    kind === "unknown-package"
      ? "Decide with gradebox grade --allow-packages or --refuse-packages, export again, and rerun this grader."
      : "Read the work and set its score by hand, or grade it with gradebox grade.";
  const lines = [`No final score, because ${DOUBT_KINDS[kind].cause}.`, ...details, cure];
  return printable(lines.join("\n  "));
}

/** No check ran, so the student hears only why, and on PrairieLearn keeps the attempt. */
function unreadable(host: Host, { notes }: StudentResult): object {
  const output = `Your files arrived, but could not be read. ${notesOf(notes)}\nPlease hand them in again.`;
  if (host === "prairielearn") return { gradable: false, format_errors: [output] };
  return { score: 0, output, output_format: "text", stdout_visibility: "hidden" };
}

export function hostedResults(
  host: Host,
  student: StudentResult,
  doubts: WorkDoubt[],
  policy: Policy,
  keepsScore: boolean,
): object {
  if (student.status === "unreadable") return unreadable(host, student);
  if (student.score === null) return graderFailure(host, keepsScore);
  if (doubts.length > 0) {
    const reasons = notesOf(doubts.map(tellStudent));
    const reason = `This attempt has no score yet.\n${reasons}\nHand in again, or ask your instructor to look at it.`;
    return withoutScore(host, reason, false);
  }
  return host === "gradescope" ? forGradescope(student, policy) : forPrairieLearn(student);
}

/** Stands in for tests that Gradescope has not passed on, so that the total stays withheld. */
const EARLIER_TESTS = { name: "Your last counted attempt", visibility: "after_published" };

/** Gradescope's results under a limit. An attempt that does not count keeps the last that did. */
export function withinLimit(
  results: { output?: string },
  outcome: AttemptFate,
  attempt: HostedAttempt,
  { withholdsScore }: Policy,
): object {
  const kept = outcome === "counted" ? undefined : attempt.kept;
  const tests = kept?.tests ?? (withholdsScore ? [{ ...EARLIER_TESTS, score: kept?.score }] : []);
  return {
    ...results,
    ...(kept && { score: kept.score, tests }),
    output: [attempt.describe(outcome), results.output].filter(Boolean).join("\n"),
    output_format: "text",
    stdout_visibility: "hidden",
    extra_data: attempt.record(outcome),
  };
}
