import type { Check } from "../../checks/judges/check.js";
import type { GradedEntrant } from "../../sandbox/host/roles.js";
import type { NamedCheck } from "../assignment/grader.js";
import { isCostly, judge, judgeUnconfirmed, type GradingRun } from "./judge.js";
import type { CheckOutcome, Outcomes } from "./outcomes.js";

/** Runs one check, in the light of how the earlier ones ended. */
export async function tryCheck(
  named: NamedCheck,
  student: GradedEntrant,
  earlier: Outcomes,
  run: GradingRun,
): Promise<CheckOutcome> {
  const { check } = named;
  const hasLost = (other: Check): boolean => earlier.get(other)!.status !== "passed";
  const unmet = check.needs.find(hasLost);
  const lost = unmet ?? check.after?.find(hasLost);
  if (!lost) {
    const { failure, points, note, graderFault } = await judge(named, student, run, { hasLost });
    if (graderFault === undefined)
      return failure ? { status: "failed", failure, points } : { status: "passed", note };
    const message = `The grader is at fault, not the submission. ${graderFault}`;
    return { status: "grader-error", message };
  }
  const awaited = firstToFail(lost, hasLost);
  const name = awaited.part === check.part ? awaited.title : `${awaited.part}: ${awaited.title}`;
  const message = `${unmet ? "Not tried" : "No points"} until "${name}" passes.`;
  const waitsFor = run.assignment.grader.checks.find((other) => other.check === awaited)!.id;
  const waiting: CheckOutcome =
    earlier.get(awaited)!.status === "grader-error"
      ? { status: "grader-error", message }
      : { status: "skipped", message, waitsFor };
  if (unmet && (!run.triesSkipped || isCostly(check))) return waiting;
  const verdict = await judgeUnconfirmed(named, student, run, { hasLost, isQuiet: true });
  // Points that were earned all the same need their account, so such a failure is not skipped.
  if (!unmet && verdict.failure && verdict.points)
    return { status: "failed", failure: verdict.failure, points: verdict.points };
  if (verdict.failure || verdict.graderFault !== undefined) return waiting;
  if (!unmet) return { status: "passed", note: verdict.note };
  return waiting.status === "skipped" ? { ...waiting, wouldPass: true } : waiting;
}

/** The check that failed, at the end of a chain of checks that wait for each other. */
function firstToFail(lost: Check, hasLost: (check: Check) => boolean): Check {
  const further = [...lost.needs, ...(lost.after ?? [])].find(hasLost);
  return further ? firstToFail(further, hasLost) : lost;
}
