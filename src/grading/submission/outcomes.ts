import type { Failure } from "../../base/failure.js";
import { failureText } from "../../base/failure-text.js";
import type { CheckResult } from "../../base/results.js";
import { commandLine } from "../../base/text/command-line.js";
import type { Check } from "../../checks/judges/check.js";
import { advise } from "../../source/advice/advise.js";
import type { Workspace } from "../../source/advice/workspace.js";
import type { NamedCheck } from "../assignment/grader.js";
import { doesHintFit } from "./hints.js";
import type { GradingRun } from "./judge.js";

/** How a check ended, before it is put into words. */
export type CheckOutcome = (
  | { status: "passed"; note?: string }
  | { status: "failed"; failure: Failure; points?: number }
  | { status: "skipped"; message: string; waitsFor: string; wouldPass?: true }
  | { status: "grader-error"; message: string }
) & {
  /** Which pieces of the solution stood in, as in "with our Stack.ts in place of yours". */
  how?: string;
  /** Follows the hint of a failure. */
  advice?: string;
};

export type Outcomes = Map<Check, CheckOutcome>;

export function pointsOf(check: Check, outcome: CheckOutcome): number {
  if (outcome.status === "passed") return check.points;
  return outcome.status === "failed" ? (outcome.points ?? 0) : 0;
}

export function resultOf(
  named: NamedCheck,
  outcomes: Outcomes,
  run: GradingRun,
  workspace: Workspace,
): CheckResult {
  const { id, hidden, sealedTitle, check } = named;
  const outcome = outcomes.get(check)!;
  const { status } = outcome;
  return {
    id,
    part: check.part,
    title: check.title,
    ...(sealedTitle && { sealedTitle }),
    hidden,
    status,
    points: pointsOf(check, outcome),
    maxPoints: check.points,
    ...(outcome.status === "skipped" && {
      waitsFor: outcome.waitsFor,
      wouldPass: outcome.wouldPass,
    }),
    ...account(named, outcomes, run, workspace),
  };
}

function account(
  { check, hidden }: NamedCheck,
  outcomes: Outcomes,
  { assignment, seeds, withoutAdvice }: GradingRun,
  workspace: Workspace,
): Pick<CheckResult, "message" | "failure"> {
  const outcome = outcomes.get(check)!;
  const { how, advice } = outcome;
  if (outcome.status === "passed")
    return { message: [outcome.note, how && `Passed ${how}.`].filter(Boolean).join(" ") };
  if (outcome.status !== "failed") return { message: outcome.message };
  const { failure } = outcome;
  const reason = how ? `${failure.reason} (Run ${how}.)` : failure.reason;
  const runsCode = check.subject !== undefined || check.kind === "test";
  const slip = runsCode && !withoutAdvice ? advise(failure, check, workspace) : undefined;
  const fits = !slip?.isCause && doesHintFit(check, failure, outcomes, assignment.pack.starter);
  const general = [failure.hint ?? (fits && check.hint), !slip?.isCause && advice].filter(Boolean);
  const hint = [slip?.text, general.join(" ")].filter(Boolean).join("\n") || undefined;
  const location = failure.location ?? slip?.location;
  const words = ["check", assignment.pack.id, "--only", check.part, "--seed", `${seeds.public}`];
  const repeat = hidden ? undefined : commandLine(["npx", "gradebox", ...words]);
  const complete = { ...failure, reason, location, hint, repeat };
  return { message: failureText(complete), failure: complete };
}
