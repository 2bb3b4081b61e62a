// Works out which assignment a project makes, by running its tests.
import { posix } from "node:path";
import { UserError } from "../../base/errors.js";
import { isScriptFile } from "../../base/file-kinds.js";
import { plural } from "../../base/text/plural.js";
import { gistOf } from "../../checks/judges/findings.js";
import { runnerIn } from "../../checks/suites/guess-runner.js";
import { fullName } from "../../checks/suites/names.js";
import type { TestCommand } from "../../checks/suites/node/types.js";
import { listFailed } from "../../checks/suites/remarks.js";
import type { ProjectFiles } from "../../grading/assignment/project-files.js";
import { reachOf, usesOf } from "../../grading/assignment/test-imports.js";
import { isFixture, isInstructors } from "../../grading/project/ownership.js";
import { dataNamedIn } from "../../intake/named-data.js";
import { exerciseOf, isSettingsFile } from "../../intake/test-files.js";
import type { Jail } from "../../sandbox/jail/types.js";
import { packPackages } from "../../source/bundle/packages.js";
import { findAnswers } from "./answers.js";
import { runnerLaunchedBy } from "./launched.js";
import { isWithin, openCopy, type FoundProject } from "./project.js";
import { commandsFor } from "./test-command.js";
import type { Trial, Trials } from "./trial.js";

export interface AdoptOptions {
  /** A project that holds the tests, with a right solution or with stubs. */
  from: string;
  starter?: string;
  /** A folder or a pattern, for answers that lie apart from the stubs. */
  solution?: string;
  command?: string;
  junit?: string;
  /** The names of files, groups and tests that are to be no checks. */
  leaveOut?: string[];
}

export interface AdoptionPlan {
  command: TestCommand;
  solution: ProjectFiles;
  /** Empty if the instructor has none. */
  starter: ProjectFiles;
  tests: string[];
  /** Those of them that the starter withholds. */
  hidden: string[];
  leaveOut: string[];
  skipped: number;
  parts?: "file" | "folder";
  provided: string[];
  /** The data files that the code reads. */
  data: string[];
  /** The packages that the isolate needs in order to run the tests. */
  packages: string[];
  /** What the instructor should know of how the project was read. */
  notes: string[];
}

function givenCommand(command: string, junit: string | undefined): TestCommand {
  const runner = junit === undefined ? runnerIn(command) : "junit";
  if (runner) return { command, runner, junit };
  throw new UserError(
    `"${command}" starts none of vitest, jest, mocha and node --test. Give the JUnit XML file that it writes with --junit.`,
  );
}

/** The scope's files, whatever they import, and the files in the folders above, which may be settings. */
async function filesOf(
  { files, scope }: FoundProject,
  keepsAbove: (path: string) => boolean,
): Promise<ProjectFiles> {
  const isAbove = (path: string): boolean => isWithin(scope, posix.dirname(path));
  const roots = files.paths.filter(
    (path) => isWithin(path, scope) || (isAbove(path) && keepsAbove(path)),
  );
  const used = new Set(scope === "." ? roots : (await usesOf(roots, files, undefined)).files);
  return files.only((path) => used.has(path));
}

/** A practice track ships most of its tests skipped, for students to turn on one by one. */
async function withSkipped(
  trial: Trial,
  isTrack: boolean,
  trials: Trials,
): Promise<Trial & { optional?: string[] }> {
  const { skipped, passed, failed, command, files } = trial;
  if (skipped.length === 0 || failed.length > 0 || (!isTrack && skipped.length <= passed.length))
    return trial;
  const all = await trials.run({ ...command, runSkipped: true }, files);
  return all.passed.length > passed.length
    ? { ...all, failed: [], optional: all.failed.map(fullName) }
    : trial;
}

export async function planFor(
  project: FoundProject,
  options: AdoptOptions,
  trials: Trials,
  jail: Jail,
): Promise<AdoptionPlan> {
  const answers = await findAnswers(project, options.solution);
  const asItIs = (await filesOf(project, () => true)).only((path) => !answers.holds(path));
  const commands = options.command
    ? [givenCommand(options.command, options.junit)]
    : await commandsFor(project, (line) => runnerLaunchedBy(line, trials.laid(asItIs), jail));

  // What the instructor wrote in the stubs' place is their solution, and must not reach students.
  const hasAnswers = answers.files.paths.length > 0;
  const everyTest = commands.map((command) => ({ ...command, runSkipped: true }));
  const hasStubs =
    hasAnswers &&
    (options.solution !== undefined || (await trials.best(everyTest, asItIs)).failed.length > 0);
  const first = await trials.best(commands, hasStubs ? asItIs.under(answers.files) : asItIs);
  const { optional = [], ...trial } = await withSkipped(first, hasAnswers, trials);
  requirePassed(trial);
  trials.leaveOut.push(...optional);
  await trials.requireSteady(trial);

  const { survey, command } = trial;
  const needed = await filesOf(
    project,
    (path) => isSettingsFile(path) || survey.configFiles.includes(path),
  );
  const solution = trial.files.only(
    (path) => needed.places.has(path) || answers.files.places.has(path),
  );
  const given = options.starter ? openCopy(options.starter, project) : asItIs.only(() => hasStubs);
  const starter = given.only((path) => isWithin(path, project.scope) && !answers.holds(path));
  const tests = [...new Set(trial.passed.map(({ file }) => file))].sort();
  const isGiven = (path: string): boolean => starter.places.has(path);
  const uses = await usesOf([...tests, ...survey.setup], solution, undefined);
  return {
    ...{ command, solution, starter, tests, leaveOut: trials.leaveOut },
    hidden: tests.some(isGiven) ? tests.filter((path) => !isGiven(path)) : [],
    skipped: trial.skipped.length,
    parts: partsOf(tests, solution),
    provided: await providedIn(tests, solution, starter),
    data: dataIn(uses.files, solution, starter),
    packages: survey.differences.length === 0 ? await packable(uses.packages, project.root) : [],
    notes: [
      hasStubs &&
        `The project's own files are taken as the starter, and ${plural(answers.files.paths.length, "answer")} beside them as the solution.`,
      command.runSkipped && "The tests that are marked as skipped count too.",
      ...optional.map(
        (name) => `${name} is skipped in the project and fails when it is run, so it is left out.`,
      ),
      ...tests
        .filter((path) => isGiven(path) && starter.text(path) !== solution.text(path))
        .map((path) => `The starter's ${path} differs. Students will get the project's, whole.`),
    ].filter((note) => typeof note === "string"),
  };
}

function requirePassed({ failed, passed, command }: Trial): void {
  if (failed.length > 0)
    throw new UserError(
      `The solution must pass every test, so nothing was written. Under "${command.command}" it fails these:${listFailed(failed)}\n` +
        "Mend them, or give their names to --leave-out. If the answers lie apart from the stubs, name them with --solution.",
    );
  if (passed.length === 0)
    throw new UserError(
      `"${command.command}" runs no test. Give the command that does with --command.`,
    );
}

/** Each of several exercises is a part, if its folder holds both its tests and its code. */
function partsOf(tests: string[], solution: ProjectFiles): AdoptionPlan["parts"] {
  if (tests.length < 2) return undefined;
  const folders = [...new Set(tests.map(exerciseOf))];
  const hasCode = (folder: string): boolean =>
    solution.paths.some((path) => isWithin(path, folder) && !isInstructors(path, solution));
  return folders.length > 1 && !folders.includes(".") && folders.every(hasCode) ? "folder" : "file";
}

/**
 * The code that tests import and that is already whole in the starter, with all that it imports. A
 * student could otherwise pass by weakening it.
 */
async function providedIn(
  tests: string[],
  solution: ProjectFiles,
  starter: ProjectFiles,
): Promise<string[]> {
  const isWhole = (path: string): boolean =>
    starter.places.has(path) &&
    gistOf(starter.text(path)) !== "" &&
    gistOf(starter.text(path)) === gistOf(solution.text(path));
  const provided = new Set<string>();
  for (const path of (await reachOf(tests, solution, { provided: [] })).needed) {
    const { files } = await usesOf([path], solution, undefined);
    if (files.every(isWhole)) files.forEach((file) => provided.add(file));
  }
  return [...provided].sort();
}

function dataIn(used: string[], solution: ProjectFiles, starter: ProjectFiles): string[] {
  const code = used.filter((path) => isScriptFile(path) && !isInstructors(path, solution));
  const isData = (path: string): boolean =>
    !used.includes(path) &&
    !isInstructors(path, solution) &&
    isFixture(path, solution, starter) &&
    (starter.paths.length === 0 || starter.places.has(path));
  const named = dataNamedIn(
    code.map((path) => solution.text(path)),
    solution.paths.filter(isData),
  );
  return [...new Set(named.flat())].sort();
}

async function packable(specifiers: string[], root: string): Promise<string[]> {
  const kept: string[] = [];
  for (const specifier of specifiers) {
    try {
      await packPackages([specifier], root);
      kept.push(specifier);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
    }
  }
  return kept;
}
