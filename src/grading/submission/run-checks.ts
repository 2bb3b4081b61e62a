import type { CheckResult, Hold } from "../../base/results.js";
import type { Sources } from "../../base/sources.js";
import { earlierChecks } from "../../checks/judges/check.js";
import type { StoredRuns } from "../../checks/suites/types.js";
import { Workspace } from "../../source/advice/workspace.js";
import type { NamedCheck } from "../assignment/grader.js";
import { gradePart } from "./grade-part.js";
import type { GradingMode, GradingRun, Seeds } from "./judge.js";
import type { LoadedAssignment } from "./loaded-assignment.js";
import { resultOf, type Outcomes } from "./outcomes.js";

export interface ChecksInput {
  sources: Sources;
  checkIds: string[];
  seeds: Seeds;
  mode?: GradingMode;
  /** What the project's own runner gave for this student before. */
  earlierRuns?: StoredRuns;
}

export interface ChecksOutput {
  checks: CheckResult[];
  notes: string[];
  holds: Hold[];
  runs?: StoredRuns;
  /** A first try was given up, so nothing else here counts. */
  isTooLong?: boolean;
}

/** The chosen checks and, though they are not reported, those that they need. */
function withNeeds(all: NamedCheck[], ids: string[]): NamedCheck[] {
  const wanted = new Set(all.filter(({ id }) => ids.includes(id)).map(({ check }) => check));
  for (const check of wanted) earlierChecks(check).forEach((needed) => wanted.add(needed));
  return all.filter(({ check }) => wanted.has(check));
}

export async function runChecks(
  assignment: LoadedAssignment,
  { sources, checkIds, seeds, mode }: ChecksInput,
  recording?: GradingRun["recording"],
): Promise<ChecksOutput> {
  const checks = withNeeds(assignment.grader.checks, checkIds);
  const bundle = await assignment.bundle(sources);
  const student = assignment.enter("student", bundle);
  const ours = await assignment.solution();
  const playsGames = checks.some(({ check }) => check.kind === "strength");
  const notes = new Set(bundle.notes);
  const holds = new Map<string, Hold>();
  const run: GradingRun = {
    assignment,
    seeds,
    sources,
    solution: await assignment.enterSolution(),
    players: playsGames ? await assignment.enterPlayers() : new Map(),
    recording,
    notes,
    holds,
    ...mode,
  };
  let outcomes: Outcomes = new Map();
  for (const part of assignment.pack.outline.parts) {
    const inPart = checks.filter(({ check }) => check.part === part);
    outcomes = await gradePart(
      inPart,
      student,
      run.withoutRetries ? undefined : ours,
      outcomes,
      run,
    );
    if (run.firstFailureOnly && [...outcomes.values()].some(({ status }) => status === "failed"))
      break;
  }
  const chosen = checks.filter(({ id, check }) => checkIds.includes(id) && outcomes.has(check));
  const workspace = new Workspace(student.modules, sources.files, assignment.pack.starter);
  return {
    checks: chosen.map((named) => resultOf(named, outcomes, run, workspace)),
    notes: [...notes],
    holds: [...holds.values()],
  };
}
