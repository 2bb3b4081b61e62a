import type { ExpectedFiles } from "../base/sources.js";

/** Whether a path lies in `tries/<idea>/`, where a student keeps players to hold a tournament of. */
export function isTry(path: string, { files, project }: ExpectedFiles): boolean {
  if (project) return false;
  // An assignment on the data structure of that name may have such a folder of its own.
  return /(^|\/)tries\/[^/]+\//i.test(path) && !files.some((module) => /\btries?\b/i.test(module));
}
