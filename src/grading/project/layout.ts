// A student's project as its tests see it.
import { createHash } from "node:crypto";
import { isScriptFile } from "../../base/file-kinds.js";
import { findProjectModule, isCodeFile, isJsonFile } from "../../base/module-paths.js";
import type { Sources } from "../../base/sources.js";
import type { SuiteMaterial } from "../../checks/suites/material.js";
import { importKey } from "../../intake/project/names.js";
import { belongsToTests } from "../../intake/test-files.js";
import type { Pack } from "../assignment/types.js";

export type ProjectContents = Record<string, string | Buffer>;

export function decoded(files: Record<string, string> = {}): ProjectContents {
  return Object.fromEntries(
    Object.entries(files).map(([path, base64]) => [path, Buffer.from(base64, "base64")]),
  );
}

/** A digest of each file, in the order of their paths. */
export function hashesOf(files: ProjectContents): Map<string, string> {
  const paths = Object.keys(files).sort();
  return new Map(
    paths.map((path) => [path, createHash("sha256").update(files[path]!).digest("hex")]),
  );
}

/** Equal for all the files that one import could mean. */
export function moduleOf(path: string): string {
  return importKey(path).replace(/\/index$/, "");
}

/** Whether the starter's copy of a module is as good as the solution's, and so need not be handed in. */
export function isFinished({ project }: Pack, module: string): boolean {
  return findProjectModule(project!.layout.finished ?? [], module) !== undefined;
}

/** The starter's files, in base64, that the student neither handed in nor has replaced by a namesake. */
function fromStarter(pack: Pack, sources: Sources): [path: string, base64: string][] {
  const handedIn = Object.keys({ ...sources.files, ...sources.binaries, ...sources.problems });
  // A stub would earn the points that it passes for a file that was not handed in.
  const stubs = pack.outline.files.filter((module) => !isFinished(pack, module));
  const taken = new Set([...stubs, ...handedIn].map(moduleOf));
  return Object.entries(pack.project!.starter).filter(([path]) => !taken.has(moduleOf(path)));
}

/** The student's code with the starter's laid under it, for the isolate. */
export function withStarterCode(pack: Pack, sources: Sources): Sources {
  const code = fromStarter(pack, sources).filter(([path]) => isCodeFile(path) || isJsonFile(path));
  const scripts = code.map(([path]) => path).filter(isScriptFile);
  const given = pack.outline.files.flatMap((module) => {
    const path = findProjectModule(scripts, module);
    return path ? [[module, path]] : [];
  });
  const texts = code.map(([path, base64]) => [path, Buffer.from(base64, "base64").toString()]);
  return {
    ...sources,
    files: { ...Object.fromEntries(texts), ...sources.files },
    entries: { ...Object.fromEntries(given), ...sources.entries },
  };
}

export function studentsContents(pack: Pack, sources: Sources): ProjectContents {
  const given = decoded(Object.fromEntries(fromStarter(pack, sources)));
  const all = { ...given, ...sources.files, ...decoded(sources.binaries) };
  // The runner would start the student's own tests too.
  return Object.fromEntries(Object.entries(all).filter(([path]) => !belongsToTests(path)));
}

export function instructorsContents({ project }: Pack, suite?: SuiteMaterial): ProjectContents {
  return { ...decoded(project!.shared), ...decoded(suite?.data), ...suite?.sources.files };
}
