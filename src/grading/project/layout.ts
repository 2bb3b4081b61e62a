// A student's project as the runner sees it, and the part of it that one test file depends on.
import { isScriptFile } from "../../base/file-kinds.js";
import { hashOf } from "../../base/hash.js";
import {
  findProjectModule,
  importedPath,
  pathsIn,
  withoutExtension,
} from "../../base/module-paths.js";
import type { Sources } from "../../base/sources.js";
import type { SuiteMaterial } from "../../checks/suites/material.js";
import { importKey } from "../../intake/project/names.js";
import { belongsToTests } from "../../intake/test-files.js";
import type { Pack } from "../assignment/types.js";

export type ProjectContents = Record<string, string | Buffer>;

/** Code that has any of these may load files that it does not name in an import. */
const LOADS_UNSEEN =
  /["'`](node:)?(fs|child_process|worker_threads|vm|module|jsdom|\w*-?glob\w*)\b|import\.meta|__dirname|process\.cwd|\b(require|import)\b(?!\s*\(\s*["'][^"']*["']\s*\)|\s+[\w{*"'])/;

export function decoded(files: Record<string, string> = {}): ProjectContents {
  return Object.fromEntries(
    Object.entries(files).map(([path, base64]) => [path, Buffer.from(base64, "base64")]),
  );
}

/** The starter's files that the student neither handed in nor has replaced by a namesake. */
export function fromStarter({ project, outline }: Pack, sources: Sources): ProjectContents {
  const moduleOf = (path: string): string =>
    withoutExtension(importKey(path)).replace(/\/index$/, "");
  const handedIn = Object.keys({ ...sources.files, ...sources.binaries, ...sources.problems });
  // A stub would earn the points that it passes for a file that was not handed in.
  const taken = new Set([...outline.files, ...handedIn].map(moduleOf));
  const kept = Object.entries(project!.starter).filter(([path]) => !taken.has(moduleOf(path)));
  return decoded(Object.fromEntries(kept));
}

export function studentsContents(pack: Pack, sources: Sources): ProjectContents {
  const all = { ...fromStarter(pack, sources), ...sources.files, ...decoded(sources.binaries) };
  // The runner would start the student's own tests too.
  return Object.fromEntries(Object.entries(all).filter(([path]) => !belongsToTests(path)));
}

export function instructorsContents({ project }: Pack, suite?: SuiteMaterial): ProjectContents {
  return { ...decoded(project!.shared), ...decoded(suite?.data), ...suite?.sources.files };
}

/**
 * For each test file, a hash of all that its run may depend on. That is every file but the other
 * test files, and the code that only they import.
 */
export function hashesOfRuns(
  files: ProjectContents,
  { testFiles, project }: SuiteMaterial,
  hasAliases: boolean,
): Map<string, string> {
  const paths = Object.keys(files).sort();
  const hashes = new Map(paths.map((path) => [path, hashOf(files[path]!.toString("base64"))]));
  const imports = new Map<string, string[]>();
  function reachedFrom(roots: string[]): Set<string> {
    const reached = new Set(roots);
    for (const path of reached) {
      const named = (): string[] =>
        [...pathsIn(isScriptFile(path) ? String(files[path] ?? "") : "")].flatMap(
          (specifier) => findProjectModule(paths, importedPath(specifier, path, undefined)) ?? [],
        );
      if (!imports.has(path)) imports.set(path, named());
      for (const next of imports.get(path)!) reached.add(next);
    }
    return reached;
  }
  const ofAnyTest = reachedFrom(testFiles);
  const { setup, configFiles } = project!.survey;
  const hashFor = (file: string): string => {
    const reached = reachedFrom([file, ...setup, ...configFiles]);
    const isOpen =
      hasAliases || [...reached].some((path) => LOADS_UNSEEN.test(String(files[path])));
    const isOthers = (path: string): boolean =>
      !reached.has(path) && (testFiles.includes(path) || (!isOpen && ofAnyTest.has(path)));
    return hashOf([
      file,
      paths.filter((path) => !isOthers(path)).map((path) => [path, hashes.get(path)]),
    ]);
  };
  return new Map(testFiles.map((file) => [file, hashFor(file)]));
}
