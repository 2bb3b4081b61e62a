import type { Failure, Finding } from "../../../base/failure.js";
import { typeErrorsText } from "../../../base/failure-text.js";
import type { CheckResult, StudentResult } from "../../../base/results.js";

type Outcome = Pick<CheckResult, "part" | "title" | "status" | "points" | "maxPoints">;

/** A sealed check has no room for its inputs, for what was printed, or for what was thrown. */
export type ShownCheck =
  | (Outcome & { sealed: true; typeErrors?: Finding[]; waitsFor?: string })
  | (Outcome & { sealed: false; message: string; failure?: Failure });

/** A result as its reader may see it. Pages and text for students are made from this alone. */
export interface ShownResult extends Omit<StudentResult, "checks"> {
  checks: ShownCheck[];
}

export const SEALED_FAILURE = "This check is hidden, so its details are not shown.";
export const GRADER_FAULT =
  "The grader failed here, which is no fault of yours. Ask your instructor.";

/** The one place that decides what a student sees. */
export function redact(result: StudentResult, { reveal }: { reveal: boolean }): ShownResult {
  const { id, name, status, score, maxScore } = result;
  const checks = result.checks.map((check) => {
    // The account of a grader's fault may quote the grader, so not even `reveal` shows it.
    const sealed = check.status === "grader-error" || (check.hidden && !reveal);
    // These come of the student's text alone, and tell nothing of the check.
    const typeErrors = check.failure?.typeErrors;
    if (!sealed) return unsealed(check);
    return { ...outcomeOf(check), sealed, typeErrors, waitsFor: awaitedBy(check, result.checks) };
  });
  const notes = status === "grader-error" ? [GRADER_FAULT] : result.notes;
  return { id, name, status, score, maxScore, checks, notes };
}

export function unsealed(check: CheckResult): ShownCheck {
  const { part, title, status, points, maxPoints, failure, message } = check;
  return { part, title, status, points, maxPoints, sealed: false, message, failure };
}

/** Why a check did not pass, or what there is to add to a pass. */
export function accountOf(check: ShownCheck): string {
  if (!check.sealed) return check.message;
  if (check.status === "passed") return "";
  if (check.status === "skipped")
    return check.waitsFor === undefined
      ? "This hidden check was not run."
      : `Not tried until "${check.waitsFor}" passes.`;
  if (check.status === "grader-error") return GRADER_FAULT;
  return check.typeErrors
    ? `${SEALED_FAILURE}\n${typeErrorsText(check.typeErrors)}`
    : SEALED_FAILURE;
}

/** The failed check that a skipped one names, by the title that a student may see. */
function awaitedBy(skipped: CheckResult, checks: readonly CheckResult[]): string | undefined {
  if (skipped.status !== "skipped") return undefined;
  const failed = checks.filter(({ status }) => status === "failed");
  const names = (words: string): boolean => skipped.message.includes(`"${words}"`);
  const awaited =
    failed.find(({ part, title }) => names(`${part}: ${title}`)) ??
    failed.find(({ part, title }) => part === skipped.part && names(title)) ??
    failed.find(({ title }) => names(title));
  if (!awaited) return undefined;
  const { part, title } = outcomeOf(awaited);
  return part === skipped.part ? title : `${part}: ${title}`;
}

function outcomeOf({ part, title, sealedTitle, status, points, maxPoints }: CheckResult): Outcome {
  return { part, title: sealedTitle ?? title, status, points, maxPoints };
}
