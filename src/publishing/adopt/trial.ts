// Runs a project's tests under its own runner, to learn what they are and whether they can be trusted.
import { availableParallelism } from "node:os";
import { UserError } from "../../base/errors.js";
import type { SuiteSurvey, TestPlace } from "../../checks/suites/material.js";
import { fullName, isLeftOut } from "../../checks/suites/names.js";
import type {
  LaidProject,
  NodeEngine,
  RunnerSurvey,
  TestCommand,
} from "../../checks/suites/node/types.js";
import type { ProjectFiles } from "../../grading/assignment/project-files.js";
import { isInstructors } from "../../grading/project/ownership.js";
import { mapInFlight } from "../../grading/workers/in-flight.js";
import type { Jail } from "../../sandbox/jail/types.js";

/** Quick tests are run this often, since a random number of them may well be the same twice. */
const MOST_RUNS = 5;
const PATIENCE_MS = 10_000;

/** Where the tests of one project are tried. */
export interface TrialGround {
  jail: Jail;
  engine: NodeEngine;
  packages: LaidProject["packages"];
}

export interface TrialRequest {
  command: TestCommand;
  files: ProjectFiles;
  /** The names of the tests that do not count. */
  leaveOut: string[];
}

export interface Trial extends TrialRequest {
  survey: RunnerSurvey;
  passed: TestPlace[];
  skipped: TestPlace[];
  failed: SuiteSurvey["failed"];
}

export function laidOn({ packages }: TrialGround, files: ProjectFiles): LaidProject {
  const studentFiles = files.paths.filter((path) => !isInstructors(path, files));
  return { files: files.contents(), studentFiles, packages };
}

export async function runTrial(ground: TrialGround, request: TrialRequest): Promise<Trial> {
  const { command, files, leaveOut } = request;
  const survey = await ground.engine.survey(command, laidOn(ground, files));
  const trial: Trial = { command, files, leaveOut, survey, passed: [], skipped: [], failed: [] };
  for (const [file, { loadFailure, tests }] of Object.entries(survey.results)) {
    if (loadFailure && !leaveOut.includes(file))
      trial.failed.push({ file, titles: [], failure: loadFailure });
    for (const { titles, line, outcome } of tests) {
      const test = { file, titles, line };
      if (isLeftOut(test, leaveOut)) continue;
      if (outcome.kind === "failed") trial.failed.push({ ...test, failure: outcome.failure });
      else trial[outcome.kind].push(test);
    }
  }
  return trial;
}

/** The trial of the first command that passes. If none does, the last one's is the most telling. */
export async function bestTrial(
  ground: TrialGround,
  commands: TestCommand[],
  request: Omit<TrialRequest, "command">,
): Promise<Trial> {
  for (const command of commands.slice(0, -1)) {
    const trial = await runTrial(ground, { ...request, command }).catch((error: unknown) => {
      if (!(error instanceof UserError)) throw error;
    });
    if (trial && trial.failed.length === 0 && trial.passed.length + trial.skipped.length > 0)
      return trial;
  }
  return runTrial(ground, { ...request, command: commands.at(-1)! });
}

/** The name of a test that one run has passed more often than the other. */
function unsteadyIn(one: Trial, other: Trial): string | undefined {
  const lead = new Map<string, number>();
  for (const name of one.passed.map(fullName)) lead.set(name, (lead.get(name) ?? 0) + 1);
  for (const name of other.passed.map(fullName)) lead.set(name, (lead.get(name) ?? 0) - 1);
  return [...lead].find(([, count]) => count !== 0)?.[0];
}

/** Refuses tests whose titles, number or verdicts change from one run to the next. */
export async function requireSteady(ground: TrialGround, first: Trial): Promise<void> {
  const started = Date.now();
  // Without a jail, runs at the same time could meet on a port or in a file.
  const atOnce = ground.jail.hasOwnNetwork ? availableParallelism() : 1;
  const found = await mapInFlight(Array.from({ length: MOST_RUNS - 1 }), atOnce, async () =>
    Date.now() - started < PATIENCE_MS
      ? unsteadyIn(first, await runTrial(ground, first))
      : undefined,
  );
  const unsteady = found.find((name) => name !== undefined);
  if (unsteady !== undefined) {
    throw new UserError(
      `The solution does not pass the same tests on every run, so marks would depend on luck. One that comes and goes is:\n  ${unsteady}\n` +
        "Give the tests fixed titles and inputs, or name their group or their file with --leave-out.",
    );
  }
}
