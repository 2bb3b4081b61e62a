import type { StudentResult } from "../../../base/results.js";
import type { Sources } from "../../../base/sources.js";
import type { CheckOutline } from "../../../grading/assignment/types.js";

/** For each part, the paths of the files that hold what its checks call. */
export type PartFiles = [part: string, paths: string[]][];

/** The files of a part's failed checks come first. A part whose checks name no file is left out. */
export function partFiles(
  outline: readonly CheckOutline[],
  { checks }: StudentResult,
  sources: Sources | undefined,
): PartFiles {
  const failed = new Set(checks.filter(({ status }) => status === "failed").map(({ id }) => id));
  const paths = new Map<string, Set<string>>();
  for (const { part, file } of [...outline.filter(({ id }) => failed.has(id)), ...outline]) {
    const path = file === undefined ? undefined : sources?.entries[file];
    if (typeof path === "string") paths.set(part, (paths.get(part) ?? new Set<string>()).add(path));
  }
  return [...paths].map(([part, own]) => [part, [...own]]);
}
