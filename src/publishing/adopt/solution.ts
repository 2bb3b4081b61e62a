// Finds the files and the command with which all of a project's tests pass.
import { UserError } from "../../base/errors.js";
import { firstFew } from "../../base/text/first-few.js";
import { plural } from "../../base/text/plural.js";
import { runnerIn } from "../../checks/suites/guess-runner.js";
import { fullName, isNamedBy } from "../../checks/suites/names.js";
import { listFailed } from "../../checks/suites/remarks.js";
import type { ProjectFiles } from "../../grading/assignment/project-files.js";
import { findAnswers } from "./answers.js";
import { dotFilesIn, filesInScope, type FoundProject } from "./project.js";
import { commandsFor, type ScriptCommands } from "./test-command.js";
import {
  bestTrial,
  laidOn,
  requireSteady,
  runTrial,
  type Trial,
  type TrialGround,
} from "./trial.js";
import { launchesOf, rebuiltBy } from "./watch-steps.js";

const MOST_NAMED = 5;

export interface SolutionOptions {
  /** A folder or a pattern, for answers that lie apart from the stubs. */
  solution?: string;
  command?: string;
  junit?: string;
  /** The names of files, groups and tests that are to be no checks. */
  leaveOut?: string[];
}

export interface ProvenSolution {
  trial: Trial;
  /** The project's own files, if they are stubs that answers have replaced. */
  stubs?: ProjectFiles;
  /** Whether a path of the project is an answer, or the output of a build. */
  isSetAside(path: string): boolean;
  /** What the instructor should know of how the project was read. */
  notes: string[];
}

export async function proveSolution(
  project: FoundProject,
  options: SolutionOptions,
  ground: TrialGround,
): Promise<ProvenSolution> {
  const leaveOut = (options.leaveOut ?? []).map((name) => name.replace(/^\.\//, ""));
  const answers = await findAnswers(project, options.solution);
  const own = (await filesInScope(project)).only((path) => !answers.holds(path));
  const { commands, build } = options.command
    ? givenCommand(options.command, options.junit)
    : await commandsFor(project, (line) => launchesOf(line, laidOn(ground, own), ground.jail));
  const built = build ? await rebuiltBy(build, laidOn(ground, own), ground.jail) : [];
  const asItIs = own.only((path) => !built.includes(path));

  // What the instructor wrote in the stubs' place is their solution, and must not reach students.
  async function failsAsItIs(): Promise<boolean> {
    const everyTest = commands.map((command) => ({ ...command, runSkipped: true }));
    return (await bestTrial(ground, everyTest, { files: asItIs, leaveOut })).failed.length > 0;
  }
  const hasAnswers = answers.files.paths.length > 0;
  const hasStubs = hasAnswers && (options.solution !== undefined || (await failsAsItIs()));
  const files = hasStubs ? asItIs.under(answers.files) : asItIs;
  const first = await bestTrial(ground, commands, { files, leaveOut });
  // A file that does not load has no titles, so its failure is then the better explanation.
  if (!first.failed.some(({ titles }) => titles.length === 0)) requireFitting(first);
  requirePassed(first, project);
  const trial = await withSkipped(first, hasAnswers, ground);
  requireChecks(trial);
  await requireSteady(ground, trial);

  const ignored = project.files.paths.filter(answers.holds);
  const notes = [
    hasStubs &&
      `The project's own files are taken as the starter, and ${plural(answers.files.paths.length, "answer")} beside them as the solution.`,
    !hasStubs &&
      ignored.length > 0 &&
      `These files look like another set of answers, and are left out: ${firstFew(ignored, MOST_NAMED)}.`,
    trial.command.runSkipped && "The tests that are marked as skipped count too.",
    ...trial.leaveOut
      .slice(leaveOut.length)
      .map(
        (name) => `${name} is skipped in the project and fails when it is run, so it is left out.`,
      ),
  ];
  return {
    trial,
    stubs: hasStubs ? asItIs : undefined,
    isSetAside: (path) => answers.holds(path) || built.includes(path),
    notes: notes.filter((note) => typeof note === "string"),
  };
}

function givenCommand(command: string, junit: string | undefined): ScriptCommands {
  const runner = junit === undefined ? runnerIn(command) : "junit";
  const build = command.split("&&").slice(0, -1).join("&&");
  if (runner) return { commands: [{ command, runner, junit }], build };
  throw new UserError(
    `"${command}" starts none of vitest, jest, mocha and node --test. Give the JUnit XML file that it writes with --junit.`,
  );
}

/** A practice track ships most of its tests skipped, for students to turn on one by one. */
async function withSkipped(trial: Trial, isTrack: boolean, ground: TrialGround): Promise<Trial> {
  const { skipped, passed, command, leaveOut } = trial;
  if (skipped.length === 0 || (!isTrack && skipped.length <= passed.length)) return trial;
  const all = await runTrial(ground, { ...trial, command: { ...command, runSkipped: true } });
  const wasPassed = new Set(passed.map(fullName));
  const failed = all.failed.map(fullName);
  if (all.passed.length <= passed.length || failed.some((name) => wasPassed.has(name)))
    return trial;
  return { ...all, failed: [], leaveOut: [...leaveOut, ...failed] };
}

function requirePassed({ failed, command }: Trial, project: FoundProject): void {
  if (failed.length === 0) return;
  const secrets = dotFilesIn(project).filter((name) => name.startsWith(".env"));
  const advice = [
    "Mend them, or give their names to --leave-out. If the answers lie apart from the stubs, name them with --solution.",
    ...secrets
      .slice(0, 1)
      .map(
        (name) =>
          `${name} may hold secrets, so the tests do not get it. Set what they need in --command, as in "PORT=3000 jest".`,
      ),
  ];
  throw new UserError(
    `The solution must pass every test, so nothing was written. Under "${command.command}" it fails these:${listFailed(failed)}\n${advice.join("\n")}`,
  );
}

/** Refuses a name that leaves nothing out. */
function requireFitting({ leaveOut, survey }: Trial): void {
  const places = Object.entries(survey.results).flatMap(([file, { tests }]) => [
    { file, titles: [] },
    ...tests.map(({ titles }) => ({ file, titles })),
  ]);
  const unfitting = leaveOut.find((name) => !places.some((place) => isNamedBy(name, place)));
  if (unfitting !== undefined)
    throw new UserError(
      `--leave-out names "${unfitting}", which is no file, group or test. Write a name as in "${fullName(places.at(-1)!)}", or give one or more whole steps of that.`,
    );
}

function requireChecks({ passed, command }: Trial): void {
  if (passed.length === 0)
    throw new UserError(
      `Every test that "${command.command}" finds is skipped or left out, so there would be no checks.`,
    );
}
