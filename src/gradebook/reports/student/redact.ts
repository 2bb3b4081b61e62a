import { loadFaultOf, type Failure, type Finding } from "../../../base/failure.js";
import { typeErrorsText } from "../../../base/failure-text.js";
import type { CheckResult, StudentResult } from "../../../base/results.js";

type CheckSummary = Pick<CheckResult, "part" | "title" | "status" | "points" | "maxPoints">;

/** A sealed check has no room for its failure: its inputs, its cause, or what was printed. */
export type ShownCheck =
  | (CheckSummary & { sealed: true; typeErrors?: Finding[]; waitsFor?: string })
  | (CheckSummary & {
      sealed: false;
      message: string;
      failure?: Failure;
      /** It is equal for the checks that one fault keeps from running. */
      loadFault?: string;
      /** An earlier check shows that fault, and this one only says so. */
      isRepeat?: true;
    });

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
  const named = result.checks.map((check) => ({ ...check, part: shownPart(check, reveal) }));
  const checks = named.map((check) => {
    // The account of a grader's fault may quote the grader, so not even `reveal` shows it.
    const sealed = check.status === "grader-error" || (check.hidden && !reveal);
    // Type errors come from the student's text alone, so they tell nothing of the check.
    const typeErrors = check.failure?.typeErrors;
    if (!sealed) return unsealed(check);
    return { ...summaryOf(check), sealed, typeErrors, waitsFor: awaitedBy(check, named) };
  });
  const notes = status === "grader-error" ? [GRADER_FAULT] : result.notes;
  return { id, name, status, score, maxScore, checks, notes };
}

export function shownPart(
  { part, sealedPart }: Pick<CheckResult, "part" | "sealedPart">,
  reveal: boolean,
): string {
  return reveal ? part : (sealedPart ?? part);
}

/** A page shows a failure's words and not its cause, so the cause is left out. */
export function unsealed(check: CheckResult): ShownCheck {
  const { part, title, status, points, maxPoints, message } = check;
  const failure = check.failure && { ...check.failure, cause: undefined };
  const loadFault = check.failure && loadFaultOf(check.failure);
  return { part, title, status, points, maxPoints, sealed: false, message, failure, loadFault };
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

/** The failed check that a skipped one waits for, by the title that a student may see. */
function awaitedBy(skipped: CheckResult, checks: readonly CheckResult[]): string | undefined {
  const awaited = skipped.waitsFor && checks.find(({ id }) => id === skipped.waitsFor);
  if (!awaited) return undefined;
  const { part, title } = summaryOf(awaited);
  return part === skipped.part ? title : `${part}: ${title}`;
}

function summaryOf(check: CheckResult): CheckSummary {
  const { part, title, sealedTitle, status, points, maxPoints } = check;
  return { part, title: sealedTitle ?? title, status, points, maxPoints };
}
