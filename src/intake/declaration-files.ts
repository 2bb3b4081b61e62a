import { posix } from "node:path";
import { hasBaseNameOf, moduleKey, pathInProject } from "../base/module-paths.js";
import type { Sources, ExpectedFiles } from "../base/sources.js";
import { isSideFolder } from "./file-names.js";
import { LIMITS } from "./limits.js";
import type { Entry } from "./types.js";

const DECLARATIONS = /\.d\.[cm]?ts$/i;

/** The `.d.ts` files that the student wrote: no provided one, and none that a compiler made. */
export function declarationsAmong(
  entries: readonly Entry[],
  sources: Sources,
  wanted: ExpectedFiles,
): Entry[] {
  const all = new Set(entries.map(({ path }) => moduleKey(path)));
  return entries
    .filter(({ path }) => {
      if (!DECLARATIONS.test(path)) return false;
      const place = pathInProject(path, sources.entries);
      if (place.startsWith("../") || isSideFolder(posix.dirname(place))) return false;
      if (wanted.provided.some((ours) => hasBaseNameOf(path, ours))) return false;
      return !all.has(moduleKey(path.replace(DECLARATIONS, "")));
    })
    .slice(0, LIMITS.sourceFiles);
}
