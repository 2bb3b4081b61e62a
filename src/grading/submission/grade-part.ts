import { isDeepStrictEqual } from "node:util";
import { fileNameOf } from "../../base/module-paths.js";
import type { ExpectedFiles } from "../../base/sources.js";
import { sumPoints } from "../../base/text/points.js";
import type { Check } from "../../checks/judges/check.js";
import type { GradedEntrant } from "../../sandbox/host/roles.js";
import type { Bundle } from "../../source/bundle/bundle.js";
import type { StandIns } from "../../source/bundle/stand-ins.js";
import type { NamedCheck } from "../assignment/grader.js";
import type { GradingRun } from "./judge.js";
import { pointsOf, type CheckOutcome, type Outcomes } from "./outcomes.js";
import { describeStandIns, importedFiles, standInsFor } from "./stand-ins.js";
import { passOverThrowingLines } from "./throwing-lines.js";
import { tryCheck } from "./try-check.js";

type Remarks = Pick<CheckOutcome, "how" | "advice">;

interface PartResult {
  outcomes: Outcomes;
  notes: string[];
}

/**
 * A fault costs points once. So a part is also tried without a line that throws as its file loads,
 * and with the solution's files or functions in place of the student's others that it uses.
 */
export async function gradePart(
  part: NamedCheck[],
  student: GradedEntrant,
  ours: Bundle | undefined,
  earlier: Outcomes,
  run: GradingRun,
): Promise<Outcomes> {
  const checks = part.map(({ check }) => check);
  const hasFailure = (outcomes: Outcomes): boolean =>
    checks.some((check) => outcomes.get(check)?.status === "failed");
  const score = (outcomes: Outcomes): number =>
    sumPoints(checks.map((check) => pointsOf(check, outcomes.get(check)!)));
  const failures = (outcomes: Outcomes): unknown[] =>
    checks
      .map((check) => outcomes.get(check)!)
      .map((one) => one.status === "failed" && one.failure);
  const { outline } = run.assignment.pack;
  const { files } = outline;
  const advice = ours
    ? undefined
    : adviceWithoutSolution(importedFiles(student.modules, checks, files), checks, outline);
  // Tests, types and lint judge the work as it was handed in.
  const retryable = part.filter(({ check }) => check.subject);

  async function attempt(
    chosen: NamedCheck[],
    entrant: GradedEntrant,
    before: Outcomes,
    remarks: Remarks,
  ): Promise<PartResult> {
    const outcomes = await tryPart(chosen, entrant, before, run, remarks);
    if (run.withoutRetries) return { outcomes, notes: [] };
    const { loadable, notes } = passOverThrowingLines(entrant, retryable);
    const again =
      loadable !== entrant && (await tryPart(retryable, loadable, outcomes, run, remarks));
    return again && score(again) > score(outcomes)
      ? { outcomes: again, notes }
      : { outcomes, notes: [] };
  }

  const standInChoices = ours ? standInsFor(student.modules, checks, files) : [];
  const attemptWith = (standIns: StandIns, before: Outcomes): Promise<PartResult> =>
    attempt(retryable, student.withStandIns(ours!, standIns), before, {
      how: describeStandIns(standIns, outline),
    });

  // The stand-ins are tried right after the first failure. Otherwise every check of a part would
  // wait for an endless loop in a helper, though the part earns full marks with our helper.
  let untilFailure = earlier;
  let earlyRetry: PartResult | undefined;
  if (standInChoices[0] && retryable.length === part.length) {
    untilFailure = await tryPart(
      part,
      student,
      earlier,
      { ...run, firstFailureOnly: true },
      { advice },
    );
    if (hasFailure(untilFailure) && student.loadsThatThrew.size === 0) {
      const { outcomes, notes } = (earlyRetry = await attemptWith(standInChoices[0], untilFailure));
      if (notes.length === 0 && checks.every((check) => outcomes.get(check)!.status === "passed"))
        return outcomes;
    }
  }

  const rest = part.filter(({ check }) => !untilFailure.has(check));
  let best = await attempt(rest, student, untilFailure, { advice });
  for (const standIns of hasFailure(best.outcomes) ? standInChoices : []) {
    const tried =
      earlyRetry && standIns === standInChoices[0]
        ? earlyRetry
        : await attemptWith(standIns, best.outcomes);
    const gain = score(tried.outcomes) - score(best.outcomes);
    // On equal points, a failure that only shows with stand-ins wins: it is this part's own fault.
    const failsOtherwise = !isDeepStrictEqual(failures(tried.outcomes), failures(best.outcomes));
    if (gain > 0 || (gain === 0 && failsOtherwise)) best = tried;
    if (!hasFailure(best.outcomes)) break;
  }
  for (const note of best.notes) run.notes?.add(note);
  return best.outcomes;
}

/** A kit has no solution to stand in for the files that a part uses, so it names them as suspects. */
function adviceWithoutSolution(
  imported: string[],
  checks: Check[],
  wanted: ExpectedFiles,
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
  student: GradedEntrant,
  earlier: Outcomes,
  run: GradingRun,
  remarks: Remarks,
): Promise<Outcomes> {
  const outcomes = new Map(earlier);
  for (const named of part) {
    const outcome = await tryCheck(named, student, outcomes, run);
    outcomes.set(named.check, { ...outcome, ...(named.check.subject && remarks) });
    if (outcome.status !== "failed") continue;
    // After a load that threw, the check may yet pass without the line that did.
    if (!remarks.how && student.loadsThatThrew.size === 0)
      run.assignment.services.foretell?.(named.id, outcome.failure);
    if (run.firstFailureOnly) break;
  }
  return outcomes;
}
