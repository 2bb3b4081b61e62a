// Asks the project's own runner what a suite's tests are, and which of them the isolate may try.
import { UserError } from "../../base/errors.js";
import { isScriptFile } from "../../base/file-kinds.js";
import { withoutExtension } from "../../base/module-paths.js";
import { pathsOf, type SuiteMaterial, type SuiteRequest } from "../../checks/suites/material.js";
import type { RunnerSurvey } from "../../checks/suites/node/types.js";
import { isSettingsFile } from "../../intake/test-files.js";
import { matching } from "../assignment/files.js";
import type { NamedSuite, SuiteFiles } from "../assignment/suite-files.js";
import { reachOf } from "../assignment/test-imports.js";
import { isTestScript } from "./ownership.js";
import { claim, studentsIn, type ProjectOptions, type SortedProject } from "./sorted-project.js";
import type { Surveys } from "./surveys.js";

/** The isolate's disk holds no student's file, so a test of what is absent would pass for all. */
const LOOKS_AROUND = /["'](node:)?(fs|fs\/promises|child_process)["']/;

export interface Asking extends ProjectOptions {
  project: SortedProject;
  surveys: Surveys;
  refusedPackages: string[];
}

/** The solution's work, with these files of the instructor's. */
function laidWith(paths: string[], project: SortedProject): Parameters<Surveys["of"]>[1] {
  const { files, shared } = project;
  const studentFiles = studentsIn(project).filter((path) => !isTestScript(path, files));
  const laid = new Set([...shared, ...paths, ...studentFiles]);
  return { files: files.only((path) => laid.has(path)).contents(), studentFiles };
}

/** Completes the suite's material in `read`. The runner's config may also claim more files. */
export async function askRunner(
  { id, request }: NamedSuite,
  read: SuiteFiles,
  asking: Asking,
): Promise<void> {
  const { project, surveys, refusedPackages } = asking;
  const [command, material] = [request.command!, read.materials[id]!];
  const secretFiles = secretDataOf(material, read, project);
  const laid = { ...laidWith(pathsOf(material), project), secretFiles };
  const { survey, key } = await surveys.of(command, laid);
  material.testFiles = material.testFiles.filter((file) => isRun(file, id, survey, project));

  const config = await reachOf(survey.configFiles, project.files, asking);
  const loaded = config.own.filter((path) => !read.needed.includes(withoutExtension(path)));
  claim(project, loaded, material);
  read.needed.push(...config.needed.map(withoutExtension));

  const setup = await reachOf([...survey.setup, ...(survey.together ?? [])], project.files, asking);
  const whyRunner: Record<string, string[]> = {};
  for (const file of material.testFiles) {
    const { own } = await reachOf([file], project.files, asking);
    const reasons = [
      ...survey.differences,
      ...obstaclesIn(file, [...own, ...setup.own], request, project),
    ];
    if (reasons.length > 0) whyRunner[file] = reasons;
  }
  const inIsolate = material.testFiles.filter((file) => !whyRunner[file]);
  material.project = {
    ...{ command, survey, cacheKey: key },
    ...{ inIsolate, whyRunner, secretFiles, refusedPackages },
  };
  if (inIsolate.length > 0) followConfig(material, setup.own, project);
}

/** Scripts and settings are left out, since a runner reads those on behalf of a student's code. */
function secretDataOf(
  { data }: SuiteMaterial,
  { materials }: SuiteFiles,
  { shared, starter }: SortedProject,
): string[] {
  const publicSuites = Object.values(materials).filter(({ isHidden }) => !isHidden);
  const known = new Set([...shared, ...starter.paths, ...publicSuites.flatMap(pathsOf)]);
  return Object.keys(data).filter(
    (path) => !known.has(path) && !isScriptFile(path) && !isSettingsFile(path),
  );
}

/** A pattern may fit a helper too, which is no test file. */
function isRun(
  file: string,
  id: string,
  { results }: RunnerSurvey,
  { files }: SortedProject,
): boolean {
  if (Object.hasOwn(results, file)) return true;
  if (!isTestScript(file, files)) return false;
  throw new UserError(
    `The suite "${id}" has ${file}, but the command finds no test in that file. Change the suite's "command", or list the file in "leaveOut".`,
  );
}

/** What keeps a test file out of the isolate, besides the config. `own` has all of its helpers. */
function obstaclesIn(
  file: string,
  own: string[],
  { runnerOnly }: SuiteRequest,
  { files, instructors }: SortedProject,
): string[] {
  return [
    runnerOnly.some((pattern) => matching([file], pattern).length > 0) && '"engine" in grader.ts',
    own.some((path) => LOOKS_AROUND.test(files.text(path))) && "tests that open files or programs",
    own.some((path) => !instructors.has(path)) && "a setup file that students write",
  ].filter((reason) => reason !== false);
}

/** Has the isolate do what the runner's config says. */
function followConfig(
  { sources, project }: SuiteMaterial,
  setupFiles: string[],
  { files }: SortedProject,
): void {
  const { command, survey } = project!;
  for (const path of setupFiles) sources.files[path] = files.text(path);
  Object.assign(sources, {
    runner: command.runner,
    setup: survey.setup,
    together: survey.together,
    settings: survey.settings,
  });
}

/** The test files that the suites' commands run, and that the grader neither counts nor leaves out. */
export async function unnamedTestFiles(
  suites: NamedSuite[],
  { materials }: SuiteFiles,
  { project, surveys, ownTests }: Asking,
): Promise<string[]> {
  const named = new Set([
    ...Object.values(materials).flatMap(({ testFiles }) => testFiles),
    ...suites.flatMap(({ request }) => request.leaveOut),
  ]);
  const isUnnamed = (path: string): boolean =>
    !named.has(path) && !ownTests.includes(withoutExtension(path));
  const asked = suites.map(({ id }) => materials[id]!.project!.survey);
  const laid = new Set([...Object.values(materials).flatMap(pathsOf), ...project.shared]);
  const { files } = project;
  if (files.paths.some((path) => !laid.has(path) && isUnnamed(path) && isTestScript(path, files))) {
    // Only the runner knows whether it would pass over such a file.
    const whole = laidWith(
      [...project.instructors].filter((path) => laid.has(path) || isUnnamed(path)),
      project,
    );
    for (const { request } of suites)
      asked.push((await surveys.of(request.command!, whole)).survey);
  }
  return [...new Set(asked.flatMap(({ results }) => Object.keys(results)))].filter(isUnnamed);
}
