// The results files of hosted graders. Students read them, so they are made from redacted results.
import type { StudentResult } from "../grading/types.js";
import { accountOf, GRADER_FAULT, redact, type ShownCheck } from "../report/redact.js";
import { printable } from "../text/printable.js";

export type Host = "gradescope" | "prairielearn";

/** PrairieLearn takes 1 MB at most. A character can come to seven bytes there, as an escape. */
const MESSAGE_BUDGET = 100_000;

function outputOf(check: ShownCheck, among: number): string {
  return printable(accountOf(check).slice(0, MESSAGE_BUDGET / among));
}

function notesOf(notes: string[]): string {
  return printable(notes.join("\n").slice(0, 5_000));
}

function forGradescope(student: StudentResult): object {
  const { checks, notes, score } = redact(student, { reveal: false });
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
      output: outputOf(check, checks.length),
      output_format: "text",
      visibility: check.sealed ? "after_published" : "visible",
    })),
  };
}

function forPrairieLearn(student: StudentResult): object {
  const { checks, notes, score, maxScore } = redact(student, { reveal: false });
  const hasPassed = checks.every(({ status }) => status === "passed");
  return {
    gradable: true,
    score: maxScore > 0 ? score! / maxScore : Number(hasPassed),
    output: notesOf(notes),
    tests: checks.map((check) => ({
      name: `${check.part}: ${check.title}`,
      points: check.points,
      max_points: check.maxPoints,
      output: outputOf(check, checks.length),
    })),
  };
}

/** Gradescope has no way to give no score, so the text says that this one is not earned. */
export function graderFailure(host: Host): object {
  if (host === "prairielearn") return { gradable: false, format_errors: [GRADER_FAULT] };
  const output = `${GRADER_FAULT} The score of 0 is only a placeholder.`;
  return { score: 0, output, output_format: "text", stdout_visibility: "hidden" };
}

/** No check ran, so the student hears only why, and on PrairieLearn keeps the attempt. */
function unreadable(host: Host, { notes }: StudentResult): object {
  const output = `Your files arrived, but could not be read. ${notesOf(notes)}\nPlease hand them in again.`;
  if (host === "prairielearn") return { gradable: false, format_errors: [output] };
  return { score: 0, output, output_format: "text", stdout_visibility: "hidden" };
}

export function hostedResults(host: Host, student: StudentResult): object {
  if (student.status === "unreadable") return unreadable(host, student);
  if (student.score === null) return graderFailure(host);
  return host === "gradescope" ? forGradescope(student) : forPrairieLearn(student);
}
