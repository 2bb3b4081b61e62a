import { fileNameOf } from "../../base/module-paths.js";
import type { ExpectedFiles } from "../../base/sources.js";
import type { Check } from "../../checks/judges/check.js";
import { moduleId, reachable, type Modules } from "../../source/bundle/modules.js";
import type { StandIns } from "../../source/bundle/stand-ins.js";

/** The student's other graded files that these checks' files import, directly or not. */
export function importedFiles(modules: Modules, checks: Check[], gradedFiles: string[]): string[] {
  const own = checks.flatMap(({ subject }) => subject?.file ?? []);
  const reached = reachable(
    modules,
    own.map((file) => moduleId("graded", file)),
  );
  return gradedFiles.filter((file) => !own.includes(file) && reached.has(moduleId("graded", file)));
}

/** The sets of the solution's pieces that can replace what a part uses, from fewest pieces to most. */
export function standInsFor(modules: Modules, checks: Check[], gradedFiles: string[]): StandIns[] {
  const files = importedFiles(modules, checks, gradedFiles);
  const ownFiles = new Set(checks.flatMap(({ subject }) => subject?.file ?? []));
  const leanedOn = new Set(checks.flatMap(({ subject }) => subject?.options.leansOn ?? []));
  const functions = [...leanedOn].map(({ file, name }) => ({ file, name }));
  const fileSets = [...(files.length > 1 ? files.map((file) => [file]) : []), files];
  const ways = fileSets
    .filter((set) => set.length > 0)
    .map((set): StandIns => ({ files: set, functions: [] }));
  // A lent function brings its own imports, which must be ours even if the student's has none.
  if (functions.length > 0)
    ways.push({ files: gradedFiles.filter((file) => !ownFiles.has(file)), functions });
  return ways;
}

export function describeStandIns({ files, functions }: StandIns, wanted: ExpectedFiles): string {
  const pieces =
    functions.length > 0
      ? functions.map(({ name }) => name)
      : files.map((file) => fileNameOf(file, wanted));
  return `with our ${pieces.join(" and ")} in place of yours`;
}
