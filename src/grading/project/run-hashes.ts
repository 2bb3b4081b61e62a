// What the run of one test file may depend on, so that a regrade can reuse the runs of the others.
import { posix } from "node:path";
import { isScriptFile } from "../../base/file-kinds.js";
import { groupBy } from "../../base/group-by.js";
import { hashOf } from "../../base/hash.js";
import { foldName, isRelative, pathsIn } from "../../base/module-paths.js";
import type { SuiteMaterial } from "../../checks/suites/material.js";
import { hasSteps } from "../../checks/suites/node/command.js";
import type { TestCommand } from "../../checks/suites/node/types.js";
import { isSettingsFile } from "../../intake/test-files.js";
import { hashesOf, moduleOf, type ProjectContents } from "./layout.js";
import { specifiersIn } from "./packages.js";

/** These load no file of the project's. Any other name may be an alias, or may read files. */
const SELF_CONTAINED =
  /^(node:)?(assert|buffer|crypto|events|path|stream|test|timers|url|util|vitest|@jest\/globals|chai|@testing-library|react|react-dom|lodash)(\/|$)/;
/** An import whose path is worked out while the code runs. */
const COMPUTED_IMPORT =
  /import\.meta|getBuiltinModule|\b(require|import)(Actual|Mock)?\b(?!\s{0,9}\(\s{0,9}["'][^"'\n]{0,250}["']\s{0,9}\)|\s{1,9}[\w{*"'])/;

/**
 * Whether one test file can change the results of another. Mocha's files share a process, a service
 * keeps its state, a build may fail on any file, and an unknown runner may do any of that.
 */
export function runsAsOne(command: TestCommand): boolean {
  const { runner, services = {} } = command;
  return (
    ["mocha", "junit"].includes(runner) || Object.keys(services).length > 0 || hasSteps(command)
  );
}

function mayLoadAnything(code: string): boolean {
  const isOpen = (name: string): boolean => !isRelative(name) && !SELF_CONTAINED.test(name);
  return COMPUTED_IMPORT.test(code) || specifiersIn(code).some(isOpen);
}

/** Gives the files that some roots name, directly or not. A name leads to every file that it could mean. */
function followerOf(files: ProjectContents): (roots: string[]) => Set<string> {
  const keyOf = (path: string): string => foldName(moduleOf(path.replace(/\.json$|\/$/, "")));
  const byKey = groupBy(Object.keys(files), keyOf);
  const named = new Map<string, string[]>();
  function namedIn(path: string): string[] {
    if (!isScriptFile(path) && !isSettingsFile(path)) return [];
    const text = String(files[path] ?? "").replaceAll("<rootDir>/", "./");
    return [...pathsIn(text)]
      .map((name) => keyOf(posix.join(posix.dirname(path), name)))
      .flatMap((key) => byKey.get(key === "." ? "index" : key) ?? []);
  }
  return (roots) => {
    const reached = new Set(roots);
    for (const path of reached) {
      if (!named.has(path)) named.set(path, namedIn(path));
      for (const next of named.get(path)!) reached.add(next);
    }
    return reached;
  };
}

/**
 * For each test file, a hash of all that its run may depend on. That is every file but the other
 * test files, and the student's scripts that only they import.
 */
export function hashesOfRuns(
  files: ProjectContents,
  studentFiles: string[],
  { testFiles, project }: SuiteMaterial,
): Map<string, string> {
  const { command, survey } = project!;
  const hashes = [...hashesOf(files)];
  if (runsAsOne(command)) return new Map(testFiles.map((file) => [file, hashOf([file, hashes])]));
  const reachedFrom = followerOf(files);
  const ofAnyTest = reachedFrom(testFiles);
  const ofSettings = reachedFrom([
    ...Object.keys(files).filter(isSettingsFile),
    ...survey.configFiles,
  ]);
  const tested = studentFiles.filter((path) => isScriptFile(path) && ofAnyTest.has(path));
  const open = new Set(
    [...new Set([...ofAnyTest, ...reachedFrom(survey.setup)])].filter(
      (path) => isScriptFile(path) && mayLoadAnything(String(files[path])),
    ),
  );

  function hashFor(file: string): string {
    const reached = reachedFrom([file, ...survey.setup]);
    const isOpen = [...reached].some((path) => open.has(path));
    const code = isOpen ? [] : tested.filter((path) => !ofSettings.has(path));
    const others = new Set([...testFiles, ...code].filter((path) => !reached.has(path)));
    return hashOf([file, hashes.filter(([path]) => !others.has(path))]);
  }
  return new Map(testFiles.map((file) => [file, hashFor(file)]));
}
