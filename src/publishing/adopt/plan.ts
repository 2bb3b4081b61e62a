// Works out which assignment a project makes, by running its tests.
import { posix } from "node:path";
import { UserError } from "../../base/errors.js";
import { isScriptFile } from "../../base/file-kinds.js";
import { gistOf } from "../../checks/judges/findings.js";
import { isNamedBy } from "../../checks/suites/names.js";
import type { RunnerSurvey, TestCommand } from "../../checks/suites/node/types.js";
import type { ProjectFiles } from "../../grading/assignment/project-files.js";
import { reachOf, usesOf } from "../../grading/assignment/test-imports.js";
import { isFinishedIn, isFixture, isInstructors } from "../../grading/project/ownership.js";
import { dataNamedIn } from "../../intake/named-data.js";
import { exerciseOf, isSettingsFile } from "../../intake/test-files.js";
import { packPackages } from "../../source/bundle/packages.js";
import { filesInScope, liesBelow, openCopy, type FoundProject } from "./project.js";
import { proveSolution, type SolutionOptions } from "./solution.js";
import type { TrialGround } from "./trial.js";

export interface AdoptOptions extends SolutionOptions {
  /** A project that holds the tests, with a right solution or with stubs. */
  from: string;
  starter?: string;
}

export interface AdoptionPlan {
  command: TestCommand;
  survey: RunnerSurvey;
  solution: ProjectFiles;
  /** Empty if the instructor has none. */
  starter: ProjectFiles;
  /** Every test file that the runner finds, though `leaveOut` may name some. */
  tests: string[];
  /** Those of them that the starter withholds. */
  hidden: string[];
  leaveOut: string[];
  parts?: "file" | "folder";
  provided: string[];
  /** The data files that the code reads. */
  data: string[];
  /** The packages that the isolate needs in order to run its test files. */
  packages: string[];
  /** The test files for which the isolate has given other verdicts than the runner. */
  disputed: string[];
  /** What the instructor should know of how the project was read. */
  notes: string[];
}

export async function planFor(
  project: FoundProject,
  options: AdoptOptions,
  ground: TrialGround,
): Promise<AdoptionPlan> {
  const given = options.starter === undefined ? undefined : openCopy(options.starter, project);
  const { trial, stubs, isSetAside, notes } = await proveSolution(project, options, ground);
  const { survey, command, leaveOut } = trial;
  // Of the files above the scope, only those that steer the tests are kept.
  const steers = (path: string): boolean =>
    isSettingsFile(path) || survey.configFiles.includes(path);
  const solution = await filesInScope({ ...project, files: trial.files }, steers);
  const starter = (given ?? stubs ?? solution.only(() => false)).only(
    (path) => liesBelow(path, project.scope) && !isSetAside(path),
  );

  const counted = [...new Set(trial.passed.map(({ file }) => file))].sort();
  const isGiven = (path: string): boolean => starter.places.has(path);
  const differing = counted.filter(
    (path) => isGiven(path) && starter.text(path) !== solution.text(path),
  );
  const { files: used } = await usesOf([...counted, ...survey.setup], solution, undefined);
  const plan: AdoptionPlan = {
    ...{ command, survey, solution, starter, leaveOut, packages: [], disputed: [] },
    ...splitTests(Object.keys(survey.results).sort(), counted, isGiven),
    parts: partsOf(counted, solution),
    provided: await providedIn(counted, command, solution, starter),
    data: dataIn(used, solution, starter),
    notes: [
      ...notes,
      ...differing.map(
        (path) => `The starter's ${path} differs. Students will get the project's, whole.`,
      ),
    ],
  };
  const mayBeInIsolate = survey.differences.length === 0 ? counted : [];
  return {
    ...plan,
    packages: await packable(await packagesFor(mayBeInIsolate, plan), project.root),
  };
}

/** If the starter has some of the test files, the others are hidden. `counted` are those that hold a check. */
function splitTests(
  found: string[],
  counted: string[],
  isGiven: (path: string) => boolean,
): Pick<AdoptionPlan, "tests" | "hidden"> {
  if (!counted.some(isGiven)) return { tests: found, hidden: [] };
  // A suite needs a check, and a withheld file must not become public for lack of one.
  if (counted.every(isGiven)) return { tests: found.filter(isGiven), hidden: [] };
  return { tests: found, hidden: found.filter((path) => !isGiven(path)) };
}

/** The names that leave out some of these files' tests. A hidden test's name must stay out of grader.ts. */
export function leftOutOf(files: string[], { leaveOut, survey }: AdoptionPlan): string[] {
  const places = files.flatMap((file) => [
    { file, titles: [] },
    ...survey.results[file]!.tests.map(({ titles }) => ({ file, titles })),
  ]);
  return leaveOut.filter((name) => places.some((place) => isNamedBy(name, place)));
}

/** The packages that these test files load, directly or through the solution. */
export async function packagesFor(
  tests: string[],
  { survey, solution }: AdoptionPlan,
): Promise<string[]> {
  if (tests.length === 0) return [];
  return (await usesOf([...tests, ...survey.setup], solution, undefined)).packages;
}

/** Each of several exercises is a part, if its folder holds both its tests and its code. */
function partsOf(tests: string[], solution: ProjectFiles): AdoptionPlan["parts"] {
  if (tests.length < 2) return undefined;
  const folders = [...new Set(tests.map(exerciseOf))];
  const hasCode = (folder: string): boolean =>
    solution.paths.some((path) => liesBelow(path, folder) && !isInstructors(path, solution));
  return folders.length > 1 && !folders.includes(".") && folders.every(hasCode) ? "folder" : "file";
}

/** The scripts that a command names, such as a server that it starts before the runner. */
function startedBy({ command }: TestCommand, solution: ProjectFiles): string[] {
  return command
    .split(/[\s"';&|]+/)
    .map((word) => posix.normalize(word))
    .filter(
      (path) => solution.places.has(path) && isScriptFile(path) && !isInstructors(path, solution),
    );
}

/**
 * The code that tests import or the command starts, and that is already whole in the starter, with
 * all that it imports. A student could otherwise pass by weakening it.
 */
async function providedIn(
  tests: string[],
  command: TestCommand,
  solution: ProjectFiles,
  starter: ProjectFiles,
): Promise<string[]> {
  const isWhole = (path: string): boolean =>
    isFinishedIn(starter, path, solution) && gistOf(starter.text(path)) !== "";
  const provided = new Set<string>();
  const { needed } = await reachOf(tests, solution, { provided: [] });
  for (const path of [...needed, ...startedBy(command, solution)]) {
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

/** Those that can be compiled for the isolate. */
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
