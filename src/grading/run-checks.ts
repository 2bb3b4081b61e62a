import type { NamedCheck } from "../assignment/grader.js";
import type { Check } from "../judges/check.js";
import type { SandboxedEntrant } from "../sandbox/entrant.js";
import type { Bundle } from "../bundle/bundle.js";
import type { Sources } from "../intake/types.js";
import type { Failure } from "../sandbox/failure.js";
import { sumPoints } from "../text/points.js";
import { failureText } from "../sandbox/failure-text.js";
import { judge, type GradingRun, type Seeds } from "./judge.js";
import type { LoadedAssignment } from "./loaded-assignment.js";
import { describeStandIns, importedFiles, standInsFor } from "./stand-ins.js";
import type { CheckResult } from "./types.js";

export interface ChecksInput {
  sources: Sources;
  checkIds: string[];
  seeds: Seeds;
  /** Stop at the first failure, as all that matters of a mutant is whether there is one. */
  firstFailureOnly?: boolean;
}

export interface ChecksOutput {
  checks: CheckResult[];
  notes: string[];
}

const STAND_IN_REMARK = / \(Run with our .*\)$/m;

type Results = Map<Check, CheckResult>;

/** The chosen checks and, though they are not reported, those that they need. */
function withNeeds(all: NamedCheck[], ids: string[]): NamedCheck[] {
  const wanted = new Set(all.filter(({ id }) => ids.includes(id)).map(({ check }) => check));
  for (const check of wanted) check.needs.forEach((needed) => wanted.add(needed));
  return all.filter(({ check }) => wanted.has(check));
}

export async function runChecks(
  assignment: LoadedAssignment,
  { sources, checkIds, seeds, firstFailureOnly }: ChecksInput,
  recording?: GradingRun["recording"],
): Promise<ChecksOutput> {
  const checks = withNeeds(assignment.grader.checks, checkIds);
  const bundle = await assignment.bundle(sources);
  const student = assignment.enter("student", bundle);
  const ours = await assignment.solution();
  const playsGames = checks.some(({ check }) => check.kind === "strength");
  const run: GradingRun = {
    assignment,
    seeds,
    solution: ours && assignment.enter("solution", ours),
    players: playsGames ? await assignment.enterPlayers() : new Map(),
    recording,
    firstFailureOnly,
  };
  let results: Results = new Map();
  for (const part of assignment.pack.outline.parts) {
    const inPart = checks.filter(({ check }) => check.part === part);
    results = gradePart(inPart, student, firstFailureOnly ? undefined : ours, results, run);
    if (firstFailureOnly && [...results.values()].some(({ status }) => status === "failed")) break;
  }
  const chosen = [...results.values()].filter(({ id }) => checkIds.includes(id));
  return { checks: chosen, notes: bundle.notes };
}

/** A fault costs points once, so a part is also tried with ours in place of what it leans on. */
function gradePart(
  part: NamedCheck[],
  student: SandboxedEntrant,
  ours: Bundle | undefined,
  earlier: Results,
  run: GradingRun,
): Results {
  const checks = part.map(({ check }) => check);
  const hasFailure = (results: Results): boolean =>
    checks.some((check) => results.get(check)?.status === "failed");
  const score = (results: Results): number =>
    sumPoints(checks.map((check) => results.get(check)!.points));
  const story = (results: Results): string =>
    JSON.stringify(checks.map((check) => results.get(check)!.message.replace(STAND_IN_REMARK, "")));
  const imported = importedFiles(student, checks).map((file) => `${file}.ts`);
  const leanedOn = checks.flatMap(
    ({ subject }) => subject.options.leansOn?.map(({ name }) => name) ?? [],
  );
  const others = [...new Set([...leanedOn, ...imported])].join(" or ");
  const advice =
    !ours && others
      ? `If the fault lies in ${others}, mend that first: it costs points only there.`
      : "";
  let best = tryPart(part, student, earlier, run, { advice });
  if (!ours || !hasFailure(best)) return best;
  for (const standIns of standInsFor(student, checks, run.assignment.pack.outline.files)) {
    const how = describeStandIns(standIns);
    const results = tryPart(part, student.withStandIns(ours, standIns), earlier, run, { how });
    // On a tie a later try that fails otherwise is kept, as that is this part's own fault.
    const isTie = score(results) === score(best);
    if (score(results) > score(best) || (isTie && story(results) !== story(best))) best = results;
    if (!hasFailure(best)) break;
  }
  return best;
}

function tryPart(
  part: NamedCheck[],
  student: SandboxedEntrant,
  earlier: Results,
  run: GradingRun,
  { how, advice }: { how?: string; advice?: string },
): Results {
  const results = new Map(earlier);
  for (const named of part) {
    const { id, hidden, check } = named;
    const finish = (status: CheckResult["status"], message: string, failure?: Failure): void => {
      const points = status === "passed" ? check.points : 0;
      const { part: partName, title, points: maxPoints } = check;
      results.set(check, {
        id,
        part: partName,
        title,
        hidden,
        status,
        points,
        maxPoints,
        message,
        failure,
      });
    };
    const unmet = check.needs
      .map((needed) => results.get(needed)!)
      .find(({ status }) => status !== "passed");
    if (unmet) {
      const name = unmet.part === check.part ? unmet.title : `${unmet.part}: ${unmet.title}`;
      const message =
        unmet.status === "skipped" ? unmet.message : `Not tried until "${name}" passes.`;
      finish(unmet.status === "grader-error" ? "grader-error" : "skipped", message);
      continue;
    }
    const { failure, note, graderFault } = judge(named, student, run);
    if (graderFault !== undefined)
      finish("grader-error", `The grader is at fault, not the submission. ${graderFault}`);
    else if (!failure) finish("passed", [note, how && `Passed ${how}.`].filter(Boolean).join(" "));
    else {
      const reason = how ? `${failure.reason} (Run ${how}.)` : failure.reason;
      // A hint about the logic would mislead when the file did not even load.
      const reachedLogic = failure.calls !== undefined || failure.expected !== undefined;
      const hint =
        [failure.hint ?? (reachedLogic && check.hint), advice].filter(Boolean).join(" ") ||
        undefined;
      const repeat = hidden ? undefined : repeatCommand(check.part, run);
      const complete = { ...failure, reason, hint, repeat };
      finish("failed", failureText(complete), complete);
      if (run.firstFailureOnly) break;
    }
  }
  return results;
}

function repeatCommand(part: string, { assignment, seeds }: GradingRun): string {
  const quoted = (word: string): string => (/^[\w.-]+$/.test(word) ? word : JSON.stringify(word));
  return `npx gradebox check ${quoted(assignment.pack.id)} --only ${quoted(part)} --seed ${seeds.public}`;
}
