// Follows the imports of test files, to learn which files are the tests' own and which the students'.
import { isBuiltin } from "node:module";
import { posix } from "node:path";
import { isScriptFile } from "../../base/file-kinds.js";
import { importedPath, isOwnImport, pathsIn, withoutExtension } from "../../base/module-paths.js";
import type { ExpectedFiles } from "../../base/sources.js";
import { isRunnerModule } from "../../checks/suites/runner-modules.js";
import { compile } from "../../source/bundle/compile.js";
import { CompilerBudget } from "../../source/bundle/compiler-budget.js";
import { isInstructors } from "../project/ownership.js";
import type { ProjectFiles } from "./project-files.js";

const MOCKED = /\b(?:vi|jest)\s*\.\s*\w*(?:[mM]ock|Actual)\w*\(\s*(["'`])([^"'`\n]+)\1/g;

export interface Imports {
  /** The files that it loads or mocks when it runs. */
  files: string[];
  /** Those that it names besides, as for their types alone. */
  mentioned: string[];
  /** The specifiers of packages, the runners' among them. */
  packages: string[];
}

export async function importsOf(
  path: string,
  project: ProjectFiles,
  aliases: ExpectedFiles["aliases"],
): Promise<Imports> {
  if (!isScriptFile(path)) return { files: [], mentioned: [], packages: [] };
  const text = project.text(path);
  const named = [...pathsIn(text, aliases)];
  const compiled = await compile(path, text, new CompilerBudget());
  const mocked = (code: string): string[] => [...code.matchAll(MOCKED)].map((found) => found[2]!);
  const specifiers =
    "error" in compiled
      ? named
      : [...compiled.linked.specifiers.keys(), ...mocked(compiled.javascript)];
  const filesOf = (list: string[]): string[] =>
    list
      .filter((each) => isOwnImport(each, { aliases }))
      .flatMap((each) => project.find(importedPath(each, path, aliases)) ?? []);
  const files = filesOf(specifiers).filter((file) => isScriptFile(file) || file.endsWith(".json"));
  return {
    files,
    mentioned: filesOf(named).filter((file) => isScriptFile(file) && !files.includes(file)),
    packages: specifiers.filter(
      (each) => !isOwnImport(each, { aliases }) && (!isBuiltin(each) || isRunnerModule(each)),
    ),
  };
}

export interface Reach {
  /** The tests, their helpers, mocks and snapshots. The grader's copy of these counts. */
  own: string[];
  /** The students' files that those import, directly or through a provided module. */
  needed: string[];
  /** The students' files that they name only for their types. */
  optional: string[];
}

export async function reachOf(
  tests: string[],
  project: ProjectFiles,
  { provided, aliases }: Pick<ExpectedFiles, "provided" | "aliases">,
): Promise<Reach> {
  const own = new Set(tests);
  const visited = new Set(tests);
  const [needed, optional] = [new Set<string>(), new Set<string>()];
  const addOwn = (path: string | undefined): unknown => path && own.add(path) && visited.add(path);
  // Only test files can reach a runner, so a file that imports one is no student's.
  const isHelper = async (path: string): Promise<boolean> =>
    !isScriptFile(path) ||
    isInstructors(path, project) ||
    (await importsOf(path, project, aliases)).packages.some(
      (name) => isRunnerModule(name) && name !== "chai",
    );
  // The loop also visits what is added on the way.
  for (const importer of visited) {
    const { files, mentioned, packages } = await importsOf(importer, project, aliases);
    for (const path of [...files, ...mentioned]) {
      if (provided.includes(withoutExtension(path))) visited.add(path);
      else if (!(await isHelper(path))) (files.includes(path) ? needed : optional).add(path);
      else if (own.has(importer)) addOwn(path);
    }
    if (!own.has(importer)) continue;
    for (const path of files) addOwn(project.find(mockOf(path)));
    for (const name of packages) addOwn(project.find(`__mocks__/${name}`));
  }
  for (const test of tests) snapshotsOf(test, project).forEach(addOwn);
  return {
    own: [...own].sort(),
    needed: [...needed].sort(),
    optional: [...optional].filter((path) => !needed.has(path)).sort(),
  };
}

function mockOf(path: string): string {
  return posix.join(posix.dirname(path), "__mocks__", posix.basename(path));
}

function snapshotsOf(test: string, { places }: ProjectFiles): string[] {
  const inFolder = posix.join(posix.dirname(test), "__snapshots__", `${posix.basename(test)}.snap`);
  return [inFolder, `${test}.snapshot`].filter((path) => places.has(path));
}

export interface Uses {
  /** The files themselves and all that they name, directly or not. */
  files: string[];
  /** The specifiers of the packages that those load, other than the runners'. */
  packages: string[];
}

export async function usesOf(
  roots: string[],
  project: ProjectFiles,
  aliases: ExpectedFiles["aliases"],
): Promise<Uses> {
  const files = new Set(roots);
  const packages = new Set<string>();
  for (const path of files) {
    const imports = await importsOf(path, project, aliases);
    for (const file of [...imports.files, ...imports.mentioned]) files.add(file);
    for (const name of imports.packages) if (!isRunnerModule(name)) packages.add(name);
  }
  return { files: [...files].sort(), packages: [...packages].sort() };
}
