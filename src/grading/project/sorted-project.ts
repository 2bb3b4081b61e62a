// Sorts a project's files into the students', those of single suites, and those that all suites get.
import { UserError } from "../../base/errors.js";
import { isScriptFile } from "../../base/file-kinds.js";
import { withoutExtension } from "../../base/module-paths.js";
import type { ExpectedFiles } from "../../base/sources.js";
import { pathsOf, type SuiteMaterial } from "../../checks/suites/material.js";
import { belongsToTests, isSettingsFile } from "../../intake/test-files.js";
import { matching } from "../assignment/files.js";
import { solutionIn, type Folders } from "../assignment/locate.js";
import { ProjectFiles } from "../assignment/project-files.js";
import { importsOf } from "../assignment/test-imports.js";
import { isInstructors, isStubIn, isTestScript } from "./ownership.js";

export interface ProjectOptions extends Pick<ExpectedFiles, "provided" | "aliases"> {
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
  /** Fixtures that no suite is seen to read. Only hidden suites get them, as they may hold answers. */
  secret: string[];
}

export async function sortProject(
  folders: Folders,
  options: ProjectOptions,
  suites: SuiteMaterial[],
): Promise<SortedProject> {
  const starter = ProjectFiles.inFolders(folders.starter);
  const given = givenIn(starter, options, folders);
  const files = ProjectFiles.inFolders(solutionIn(folders)).under(given);
  const settings = files.paths.filter(isSettingsFile);
  const ofSuites = new Set(suites.flatMap(pathsOf));
  const loose = files.paths.filter(
    (path) =>
      !ofSuites.has(path) &&
      !options.ownTests.includes(withoutExtension(path)) &&
      isInstructors(path, files),
  );
  const hasHidden = suites.some(({ isHidden }) => isHidden);
  const secret = loose.filter((path) => hasHidden && belongsToTests(path) && !isScriptFile(path));
  const helpers = loose.filter((path) => !secret.includes(path) && !isTestScript(path, files));
  const shared = new Set([...given.paths, ...settings, ...helpers]);
  const instructors = new Set([...shared, ...ofSuites, ...loose]);
  const project = { files, starter, instructors, shared, secret };
  share(project, await importedBySettings(project, suites, options));
  return project;
}

/** Takes files for the instructor's, unless the starter shows that students write them. */
export function share(project: SortedProject, paths: string[]): void {
  const { files, starter, instructors, shared } = project;
  for (const path of paths) {
    if (!instructors.has(path) && isStubIn(starter, path, files)) continue;
    instructors.add(path);
    shared.add(path);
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
  { files }: SortedProject,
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
