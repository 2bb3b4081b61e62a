import type { NamedCheck } from "../assignment/grader.js";
import type { Check } from "../judges/check.js";
import { failureText } from "../sandbox/failure-text.js";
import type { Failure } from "../sandbox/failure.js";
import { commandLine } from "../text/command-line.js";
import type { GradingRun } from "./judge.js";
import type { CheckResult } from "./types.js";

/** How a check ended, before it is put into words. */
export type CheckOutcome = (
  | { status: "passed"; note?: string }
  | { status: "failed"; failure: Failure }
  | { status: "skipped" | "grader-error"; message: string }
) & {
  /** Which pieces of the solution stood in, as in "with our Stack.ts in place of yours". */
  how?: string;
  /** Follows the hint of a failure. */
  advice?: string;
};

export type Outcomes = Map<Check, CheckOutcome>;

export function resultOf(named: NamedCheck, outcome: CheckOutcome, run: GradingRun): CheckResult {
  const { id, hidden, sealedTitle, check } = named;
  const { status } = outcome;
  const points = status === "passed" ? check.points : 0;
  const { part, title, points: maxPoints } = check;
  const titles = { title, ...(sealedTitle && { sealedTitle }) };
  return {
    id,
    part,
    ...titles,
    hidden,
    status,
    points,
    maxPoints,
    ...account(named, outcome, run),
  };
}

function account(
  { check, hidden }: NamedCheck,
  outcome: CheckOutcome,
  { assignment, seeds }: GradingRun,
): Pick<CheckResult, "message" | "failure"> {
  const { how, advice } = outcome;
  if (outcome.status === "passed")
    return { message: [outcome.note, how && `Passed ${how}.`].filter(Boolean).join(" ") };
  if (outcome.status !== "failed") return { message: outcome.message };
  const { failure } = outcome;
  const reason = how ? `${failure.reason} (Run ${how}.)` : failure.reason;
  // A hint about the logic would mislead when the file did not even load.
  const reachedLogic =
    !check.subject || failure.calls !== undefined || failure.expected !== undefined;
  const hints = [failure.hint ?? (reachedLogic && check.hint), advice].filter(Boolean);
  const words = ["check", assignment.pack.id, "--only", check.part, "--seed", `${seeds.public}`];
  const repeat = hidden ? undefined : commandLine(["npx", "gradebox", ...words]);
  const complete = { ...failure, reason, hint: hints.join(" ") || undefined, repeat };
  return { message: failureText(complete), failure: complete };
}
