// Works out, from a project's files alone, the assignment that it makes.
import { UserError } from "../../base/errors.js";
import { isDeclarationFile, withoutExtension } from "../../base/module-paths.js";
import { guessRunner } from "../../checks/suites/guess-runner.js";
import type { TestPlace } from "../../checks/suites/material.js";
import type { Runner } from "../../checks/suites/types.js";
import { dataNamedIn } from "../../intake/named-data.js";
import { isScript, ProjectFiles } from "../../grading/assignment/project-files.js";
import { reachOf } from "../../grading/assignment/test-imports.js";
import { isTestFile, splitTestPath } from "../../intake/test-files.js";
import type { Limits } from "../../sandbox/host/limits.js";
import { installedPackage, packPackages } from "../../source/bundle/packages.js";
import { packageName } from "../../source/bundle/specifiers.js";
import { needOf } from "./packages.js";
import { findTests, openProject, proofIn, usesOf, type Uses } from "./project.js";
import { readConfig, type ProjectConfig } from "./project-config.js";

export interface LeftOut extends TestPlace {
  /** Completes "…, as". */
  why: string;
}

export interface ProjectToAdopt {
  folder: string;
  project: ProjectFiles;
  config: ProjectConfig;
  starter: ProjectFiles;
  tests: string[];
  /** What the instructor should know of how the project was read. */
  notes: string[];
}

export interface AdoptionPlan extends Omit<ProjectConfig, "declared" | "unreadable"> {
  runner: Runner;
  tests: string[];
  /** Those of them that the starter withholds. */
  hidden: string[];
  leftOut: LeftOut[];
  runSkipped: boolean;
  /** Those that the solution's tests need raised. */
  limits?: Partial<Limits>;
  studentsFiles: string[];
  provided: string[];
  packages: string[];
  /** The data files that the code reads, and those that only tests read. */
  data: string[];
  testData: string[];
  /** All that goes into solution/. */
  solution: string[];
}

const MOCKING = /\b(jest|vi)\.(mock|doMock|unstable_mockModule)\(/;
const PROJECT_FILE = /^(package|[jt]sconfig)\.json$/;

export async function readSource(folder: string, starterFolder?: string): Promise<ProjectToAdopt> {
  const project = openProject(folder);
  const config = await readConfig(folder, project);
  const tests = (await findTests(project, config.aliases)).filter(
    (path) => !config.setup.includes(path),
  );
  if (tests.length === 0) {
    throw new UserError(
      `There are no tests in ${folder}. They are files named like sum.test.ts or sum.spec.js, or those in test/, tests/ or __tests__/.`,
    );
  }
  const starter = starterFolder ? openProject(starterFolder) : new ProjectFiles(new Map());
  const notes = config.unreadable.map(
    (name) => `${name} has a syntax error, so its settings are not used.`,
  );
  return { folder, project, config, starter, tests, notes };
}

/** The same project with a practice track's own solution in the place of the stub, if it has one. */
export async function withProof(source: ProjectToAdopt): Promise<ProjectToAdopt | undefined> {
  const { folder, project, config, starter, tests, notes } = source;
  const proof = proofIn(folder);
  if (!proof) return undefined;
  const { needed } = await reachOf(tests, project, { provided: [], aliases: config.aliases });
  const stems = tests.map((test) => splitTestPath(test).stem);
  const stub = needed.find((path) => needed.length === 1 || stems.includes(withoutExtension(path)));
  if (!stub) return undefined;
  return {
    ...source,
    project: new ProjectFiles(new Map([...project.places, [stub, proof]])),
    starter: starter.paths.length > 0 ? starter : project,
    notes: [
      ...notes,
      `${stub} fails tests, so it is taken as the stub, and ${proof} as the solution.`,
    ],
  };
}

/** Why a test or a setup file cannot run here, if its imports tell. */
async function obstacleTo(
  { files, packages }: Uses,
  source: ProjectToAdopt,
): Promise<string | undefined> {
  const markup = files.find((path) => path.endsWith("x"));
  if (markup) return `it uses JSX, in ${markup}`;
  const names = packages.map(packageName);
  const needy = names.find(needOf);
  if (needy) return `it needs ${needOf(needy)} for ${needy}`;
  const absent = names.filter((name) => !installedPackage(name, source.folder));
  const declared = absent.find((name) => source.config.declared.includes(name));
  if (declared) {
    throw new UserError(
      `The project uses ${declared}, which is not installed. Run "npm install" in ${source.folder}, and then this again.`,
    );
  }
  if (absent.length > 0) return `it imports ${absent[0]}, which is not installed`;
  return undefined;
}

/** The test files and setup files that cannot run here, as far as reading them tells. */
export async function findObstacles(source: ProjectToAdopt): Promise<LeftOut[]> {
  const { project, config, tests, folder } = source;
  const refusals = new Map<string, string | undefined>();
  const leftOut: LeftOut[] = [];
  for (const file of [...tests, ...config.setup]) {
    const uses = await usesOf([file], project, config.aliases);
    // What it mocks may never be loaded, which only a run can tell.
    if (uses.files.some((path) => MOCKING.test(project.text(path))))
      uses.packages = await usable(uses.packages, folder);
    let why = await obstacleTo(uses, source);
    for (const name of why ? [] : uses.packages) {
      if (!refusals.has(name)) refusals.set(name, await whyRefused(name, folder));
      why ??= refusals.get(name);
    }
    if (why) leftOut.push({ file, titles: [], why });
  }
  return leftOut;
}

/** Leaves out the packages that cannot run here. */
async function usable(packages: string[], folder: string): Promise<string[]> {
  const kept: string[] = [];
  for (const name of packages) {
    if (needOf(packageName(name))) continue;
    if (!installedPackage(packageName(name), folder) || !(await whyRefused(name, folder)))
      kept.push(name);
  }
  return kept;
}

async function whyRefused(name: string, folder: string): Promise<string | undefined> {
  try {
    await packPackages([name], folder);
    return undefined;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return `${name} cannot be taken. ${error.message.replace(/\.$/, "")}`;
  }
}

export async function planFor(
  source: ProjectToAdopt,
  leftOut: LeftOut[],
  runSkipped: boolean,
): Promise<AdoptionPlan> {
  const { project, starter, tests, config } = source;
  const { aliases } = config;
  const runs = (path: string): boolean =>
    !leftOut.some(({ file, titles }) => file === path && titles.length === 0);
  const setup = config.setup.filter(runs);
  const roots = [...tests.filter(runs), ...setup];
  const { own } = await reachOf(roots, project, { provided: [], aliases });
  const { files, packages: named } = await usesOf(own, project, aliases);
  const hasMocks = own.some((path) => MOCKING.test(project.text(path)));
  const packages = hasMocks ? await usable(named, source.folder) : named;
  const code = files.filter((path) => !own.includes(path));
  const bare = (files: ProjectFiles, path: string): string => files.text(path).replace(/\s+/g, "");
  const provided = code.filter(
    (path) =>
      starter.places.has(path) &&
      !isDeclarationFile(path) &&
      bare(starter, path) === bare(project, path),
  );
  const dataOf = (paths: string[]): string[] => {
    const texts = paths.filter(isScript).map((path) => project.text(path));
    const named = new Set(dataNamedIn(texts, project.paths).flat());
    return [...named].filter((path) => !files.includes(path)).sort();
  };
  const data = dataOf(code).filter((path) => !isTestFile(path) && !PROJECT_FILE.test(path));
  const testData = dataOf(own).filter((path) => !data.includes(path));
  const isGiven = (path: string): boolean => starter.places.has(path);
  return {
    ...{ aliases, settings: config.settings, setup, tests, leftOut, runSkipped },
    ...{ provided, packages, data, testData },
    runner: config.runner ?? runnerOf(own.map((path) => project.text(path))),
    hidden: tests.filter(runs).some(isGiven)
      ? tests.filter((path) => runs(path) && !isGiven(path))
      : [],
    studentsFiles: code.filter((path) => !provided.includes(path)),
    solution: [...new Set([...tests, ...files, ...data, ...testData])],
  };
}

function runnerOf(texts: string[]): Runner {
  return texts.some((text) => text.includes("node:test")) ? "node:test" : guessRunner(texts);
}
