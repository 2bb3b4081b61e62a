import { isDeepStrictEqual } from "node:util";
import type { NamedCheck } from "../assignment/grader.js";
import type { Bundle } from "../bundle/bundle.js";
import { fileNameOf } from "../intake/resolve.js";
import type { Wanted } from "../intake/types.js";
import type { Check } from "../judges/check.js";
import type { SandboxedEntrant } from "../sandbox/entrant.js";
import { sumPoints } from "../text/points.js";
import { judge, type GradingRun } from "./judge.js";
import type { CheckOutcome, Outcomes } from "./outcomes.js";
import { describeStandIns, importedFiles, standInsFor } from "./stand-ins.js";

/** A fault costs points once, so a part is also tried with ours in place of what it leans on. */
export async function gradePart(
  part: NamedCheck[],
  student: SandboxedEntrant,
  ours: Bundle | undefined,
  earlier: Outcomes,
  run: GradingRun,
): Promise<Outcomes> {
  const checks = part.map(({ check }) => check);
  const hasFailure = (outcomes: Outcomes): boolean =>
    checks.some((check) => outcomes.get(check)?.status === "failed");
  const score = (outcomes: Outcomes): number =>
    sumPoints(checks.map((check) => (outcomes.get(check)!.status === "passed" ? check.points : 0)));
  const failures = (outcomes: Outcomes): unknown[] =>
    checks
      .map((check) => outcomes.get(check)!)
      .map((one) => one.status === "failed" && one.failure);
  const { outline } = run.assignment.pack;
  const { files } = outline;
  const advice = ours
    ? undefined
    : adviceWithoutSolution(importedFiles(student, checks, files), checks, outline);
  let best = await tryPart(part, student, earlier, run, { advice });
  if (!ours || !hasFailure(best)) return best;
  // Tests, types and lint judge the work as it was handed in.
  const lenient = part.filter(({ check }) => check.subject);
  for (const standIns of standInsFor(student, checks, files)) {
    const how = describeStandIns(standIns, outline);
    const tried = await tryPart(lenient, student.withStandIns(ours, standIns), best, run, { how });
    // On a tie a later try that fails otherwise is kept, as that is this part's own fault.
    const failsOtherwise =
      score(tried) === score(best) && !isDeepStrictEqual(failures(tried), failures(best));
    if (score(tried) > score(best) || failsOtherwise) best = tried;
    if (!hasFailure(best)) break;
  }
  return best;
}

/** A kit has no solution to put in the place of what a part leans on. */
function adviceWithoutSolution(
  imported: string[],
  checks: Check[],
  wanted: Wanted,
): string | undefined {
  const files = imported.map((file) => fileNameOf(file, wanted));
  const leanedOn = checks.flatMap(
    ({ subject }) => subject?.options.leansOn?.map(({ name }) => name) ?? [],
  );
  const others = [...new Set([...leanedOn, ...files])].join(" or ");
  if (others === "") return undefined;
  return `If the fault lies in ${others}, mend that first: it costs points only there.`;
}

async function tryPart(
  part: NamedCheck[],
  student: SandboxedEntrant,
  earlier: Outcomes,
  run: GradingRun,
  remarks: Pick<CheckOutcome, "how" | "advice">,
): Promise<Outcomes> {
  const outcomes = new Map(earlier);
  for (const named of part) {
    const outcome = unmetNeed(named.check, outcomes) ?? (await tryCheck(named, student, run));
    outcomes.set(named.check, { ...outcome, ...(named.check.subject && remarks) });
    if (outcome.status === "failed" && run.firstFailureOnly) break;
  }
  return outcomes;
}

function unmetNeed(check: Check, outcomes: Outcomes): CheckOutcome | undefined {
  const unmet = check.needs.find((needed) => outcomes.get(needed)!.status !== "passed");
  if (!unmet) return undefined;
  const outcome = outcomes.get(unmet)!;
  if (outcome.status === "skipped") return outcome;
  const name = unmet.part === check.part ? unmet.title : `${unmet.part}: ${unmet.title}`;
  const status = outcome.status === "grader-error" ? "grader-error" : "skipped";
  return { status, message: `Not tried until "${name}" passes.` };
}

async function tryCheck(
  named: NamedCheck,
  student: SandboxedEntrant,
  run: GradingRun,
): Promise<CheckOutcome> {
  const { failure, note, graderFault } = await judge(named, student, run);
  if (graderFault === undefined)
    return failure ? { status: "failed", failure } : { status: "passed", note };
  const message = `The grader is at fault, not the submission. ${graderFault}`;
  return { status: "grader-error", message };
}
