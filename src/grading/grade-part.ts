import { isDeepStrictEqual } from "node:util";
import type { NamedCheck } from "../assignment/grader.js";
import type { Bundle } from "../bundle/bundle.js";
import { fileNameOf } from "../intake/resolve.js";
import type { Wanted } from "../intake/types.js";
import type { Check } from "../judges/check.js";
import type { SandboxedEntrant } from "../sandbox/entrant.js";
import { sumPoints } from "../text/points.js";
import type { GradingRun } from "./judge.js";
import type { CheckOutcome, Outcomes } from "./outcomes.js";
import { describeStandIns, importedFiles, standInsFor } from "./stand-ins.js";
import { passOverThrowingLines } from "./throwing-lines.js";
import { tryCheck } from "./try-check.js";

/**
 * A fault costs points once, so a part is also tried without a line that throws as its file loads,
 * and with ours in place of what it leans on.
 */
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
  if (!hasFailure(best) || run.firstFailureOnly) return best;
  const asHandedIn = best;
  // Tests, types and lint judge the work as it was handed in.
  const lenient = part.filter(({ check }) => check.subject);
  const { loadable, notes } = passOverThrowingLines(student, lenient);
  if (loadable !== student) {
    const tried = await tryPart(lenient, loadable, best, run, { advice });
    if (score(tried) > score(best)) best = tried;
  }
  for (const standIns of ours && hasFailure(best) ? standInsFor(student, checks, files) : []) {
    const how = describeStandIns(standIns, outline);
    const tried = await tryPart(lenient, loadable.withStandIns(ours!, standIns), best, run, {
      how,
    });
    // On a tie a later try that fails otherwise is kept, as that is this part's own fault.
    const failsOtherwise =
      score(tried) === score(best) && !isDeepStrictEqual(failures(tried), failures(best));
    if (score(tried) > score(best) || failsOtherwise) best = tried;
    if (!hasFailure(best)) break;
  }
  if (score(best) > score(asHandedIn)) notes.forEach((note) => run.notes?.add(note));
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
    const outcome = await tryCheck(named, student, outcomes, run);
    outcomes.set(named.check, { ...outcome, ...(named.check.subject && remarks) });
    if (outcome.status === "failed" && run.firstFailureOnly) break;
  }
  return outcomes;
}
