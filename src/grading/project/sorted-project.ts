// Sorts a project's files into the students', those of single suites, and those that all suites get.
import { UserError } from "../../base/errors.js";
import { withoutExtension } from "../../base/module-paths.js";
import type { ExpectedFiles } from "../../base/sources.js";
import { pathsOf, type SuiteMaterial } from "../../checks/suites/material.js";
import { isSettingsFile } from "../../intake/test-files.js";
import { matching } from "../assignment/files.js";
import { solutionIn, type Folders } from "../assignment/locate.js";
import { ProjectFiles } from "../assignment/project-files.js";
import type { NamedSuite } from "../assignment/suite-files.js";
import { importsOf } from "../assignment/test-imports.js";
import { isInstructors, isStubIn, isTestScript } from "./ownership.js";
import { secretsAmong } from "./secrets.js";

export interface ProjectOptions extends Pick<ExpectedFiles, "provided" | "aliases"> {
  suites: NamedSuite[];
  /** The modules in which students write tests. */
  ownTests: string[];
  /** The patterns of the assignment's `data`. */
  data: string[];
}

export interface SortedProject {
  /** The solution, with the provided files and the data of the starter laid over it. */
  files: ProjectFiles;
  starter: ProjectFiles;
  instructors: Set<string>;
  /** Those of the instructor's files that every suite gets, and so every student can read. */
  shared: Set<string>;
}

/** Also adds to each hidden suite the files that no public one is seen to use. */
export async function sortProject(
  folders: Folders,
  options: ProjectOptions,
  suites: SuiteMaterial[],
): Promise<SortedProject> {
  const starter = ProjectFiles.inFolders(folders.starter);
  const given = givenIn(starter, options, folders);
  const files = ProjectFiles.inFolders(solutionIn(folders)).under(given);
  const ofSuites = new Set(suites.flatMap(pathsOf));
  const loose = files.paths.filter(
    (path) =>
      !ofSuites.has(path) &&
      !options.ownTests.includes(withoutExtension(path)) &&
      isInstructors(path, files),
  );
  const imported = await importedBySettings(files, suites, options);
  const unclaimed = [
    ...files.paths.filter(isSettingsFile),
    ...loose.filter((path) => !isTestScript(path, files)),
    ...imported.filter((path) => ofSuites.has(path) || !isStubIn(starter, path, files)),
  ];
  const instructors = new Set([...given.paths, ...unclaimed, ...ofSuites, ...loose]);

  const students = files.paths.filter((path) => !instructors.has(path));
  const paths = [...given.paths, ...suites.filter(({ isHidden }) => !isHidden).flatMap(pathsOf)];
  const commands = JSON.stringify(
    options.suites.map(({ hidden, request }) => !hidden && request.command),
  );
  const hidden = suites.filter(({ isHidden }) => isHidden);
  const side = { paths, students, commands, aliases: options.aliases };
  const secret = hidden.length > 0 ? await secretsAmong(unclaimed, side, files) : [];
  for (const { data } of hidden) Object.assign(data, files.encoded(secret));
  const shared = new Set([...given.paths, ...unclaimed.filter((path) => !secret.includes(path))]);
  return { files, starter, instructors, shared };
}

/** Takes what a suite's runner loads for the instructor's, unless the starter shows that students write it. */
export function claim(project: SortedProject, paths: string[], suite: SuiteMaterial): void {
  const { files, starter, instructors, shared } = project;
  for (const path of paths) {
    if (shared.has(path) || (!instructors.has(path) && isStubIn(starter, path, files))) continue;
    instructors.add(path);
    if (suite.isHidden) Object.assign(suite.data, files.encoded([path]));
    else shared.add(path);
  }
}

export function studentsIn({ files, instructors }: SortedProject): string[] {
  return files.paths.filter((path) => !instructors.has(path));
}

function givenIn(
  starter: ProjectFiles,
  { provided, data }: ProjectOptions,
  folders: Folders,
): ProjectFiles {
  const given = new Set(data.flatMap((pattern) => matching(starter.paths, pattern)));
  for (const name of provided) {
    const path = starter.find(name);
    if (path) given.add(path);
    else
      throw new UserError(
        `"provided" lists ${name}, but there is no such file in ${folders.starter}.`,
      );
  }
  return starter.only((path) => given.has(path));
}

/**
 * What config files load, less what tests load too. A file that a config only names, as an entry
 * point or an alias, is often the very code that students write.
 */
async function importedBySettings(
  files: ProjectFiles,
  suites: SuiteMaterial[],
  { aliases }: ProjectOptions,
): Promise<string[]> {
  async function loadedBy(roots: string[]): Promise<Set<string>> {
    const loaded = new Set(roots);
    for (const path of loaded)
      for (const next of (await importsOf(path, files, aliases)).files) loaded.add(next);
    return loaded;
  }
  const configs = files.paths.filter(
    (path) => isSettingsFile(path) && /\.config\.|rc\.\w+$/.test(path),
  );
  const others = [...(await loadedBy(configs))].filter((path) => !isInstructors(path, files));
  if (others.length === 0) return [];
  const tested = await loadedBy(suites.flatMap(({ testFiles }) => testFiles));
  return others.filter((path) => !tested.has(path));
}
