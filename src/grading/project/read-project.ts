// Reads a project for a pack: whose each file is, and what its own runner says of each suite.
import { isScriptFile, isSourceFile } from "../../base/file-kinds.js";
import { hashOf } from "../../base/hash.js";
import type { Limits } from "../../sandbox/host/limits.js";
import { solutionIn, type Folders } from "../assignment/locate.js";
import type { NamedSuite, SuiteFiles } from "../assignment/suite-files.js";
import type { PackedProject } from "../assignment/types.js";
import { announce } from "../assignment/warnings.js";
import { askRunner, unnamedTestFiles } from "./ask-runner.js";
import { isFinishedIn, isInstructors } from "./ownership.js";
import { describeInstall, importedPackages, readRefused, requireInstalled } from "./packages.js";
import {
  sortProject,
  studentsIn,
  type ProjectOptions,
  type SortedProject,
} from "./sorted-project.js";
import { cacheFolderOf, Surveys } from "./surveys.js";

export interface ProjectRequest extends ProjectOptions {
  limits: Limits;
}

/** Adds to `read` what the runner says of each suite, and returns the rest of the project. */
export async function readProject(
  folders: Folders,
  request: ProjectRequest,
  read: SuiteFiles,
): Promise<PackedProject> {
  const install = describeInstall(solutionIn(folders));
  requireInstalled(install);
  const refusedPackages = readRefused(folders.grader);
  const project = await sortProject(folders, request, Object.values(read.materials));

  const suites = withCommands(request.suites);
  const surveys = new Surveys(cacheFolderOf(folders), install, request.limits);
  const asking = { ...request, project, surveys, refusedPackages };
  try {
    for (const suite of suites) await askRunner(suite, read, asking);
    const unnamed = await unnamedTestFiles(suites, read, asking);
    announce(folders.id, unnamed.map(describeUnnamed));
  } finally {
    await surveys.close();
  }

  const { files } = project;
  const code = files.paths.filter(isScriptFile).map((path) => [path, files.text(path)]);
  return {
    ...packFiles(project),
    packageFolders: install.packageFolders,
    packagesHash: install.hash,
    refusedPackages,
    aliases: importedPackages(Object.fromEntries(code), install.folder),
  };
}

/** The suites that the runner has the last word on. One that says nothing else gets the first's command. */
function withCommands(suites: NamedSuite[]): NamedSuite[] {
  const first = suites.find(({ request }) => request.command)!.request;
  return suites.flatMap((suite) => {
    const { command, setup, settings, runner, runSkipped } = suite.request;
    if (command) return suite;
    if (setup.length > 0 || settings || (runner && runner !== first.command!.runner)) return [];
    const taken = { command: { ...first.command!, runSkipped }, runnerOnly: first.runnerOnly };
    return { ...suite, request: { ...suite.request, ...taken } };
  });
}

function describeUnnamed(path: string): string {
  return `grader.ts: The project's command runs ${path}, but no suite names that file, so its tests earn nothing. Add it to a suite's files, or to "leaveOut".`;
}

function packFiles(project: SortedProject): Pick<PackedProject, "layout" | "shared" | "starter"> {
  const { files, starter, instructors, shared } = project;
  const fallback = starter.paths.filter(
    (path) => !instructors.has(path) && !isInstructors(path, starter),
  );
  const encoded = starter.encoded(fallback);
  return {
    layout: {
      students: studentsIn(project),
      instructors: [...instructors].sort(),
      finished: fallback.filter((path) => isSourceFile(path) && isFinishedIn(starter, path, files)),
      starterHashes: Object.fromEntries(fallback.map((path) => [path, hashOf(encoded[path])])),
    },
    shared: files.encoded([...shared].sort()),
    starter: encoded,
  };
}
