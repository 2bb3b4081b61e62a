// Tells by names alone whether some files are work on a whole project.
import { posix } from "node:path";
import { isScriptFile } from "../../base/file-kinds.js";
import { foldName } from "../../base/module-paths.js";
import type { ExpectedFiles } from "../../base/sources.js";
import { countAnswerFolders, isSideFolder } from "../file-names.js";
import { isFolder, listFiles, type Item } from "../tree.js";
import type { Entry } from "../types.js";
import { isZipName } from "../zip.js";
import { knownPathsOf } from "./known-paths.js";
import { parseName } from "./names.js";
import { possibleRoots } from "./roots.js";

/** The solution's files of code that the best-fitting folder among some files holds. */
export function workIn(entries: readonly Entry[], wanted: ExpectedFiles): string[] {
  return [...(possibleRoots(entries, knownPathsOf(wanted))[0]?.work.keys() ?? [])];
}

/** As `workIn`, where a zip is taken to hold everything. */
export function workAmong(items: readonly Item[], wanted: ExpectedFiles): string[] {
  const { entries } = listFiles(items);
  const hasZip = entries.some(({ path }) => isZipName(path));
  return hasZip ? [...knownPathsOf(wanted).work] : workIn(entries, wanted);
}

/** The project's own files and folders lie at the top, and no other folder holds much of it. */
export function isOneProject(items: readonly Item[], wanted: ExpectedFiles): boolean {
  const names = new Set([...knownPathsOf(wanted).folders.keys()].map((one) => posix.basename(one)));
  const isOwn = (item: Item): boolean =>
    isFolder(item) ? names.has(foldName(item.name)) : !isZipName(item.name);
  const own = workIn(listFiles(items.filter(isOwn)).entries, wanted).length;
  const isCopy = ({ name }: Item): boolean => isSideFolder(name) || countAnswerFolders(name) > 0;
  return (
    own > 0 &&
    items.every(
      (item) => isOwn(item) || isCopy(item) || 2 * workAmong([item], wanted).length <= own,
    )
  );
}

/** Whether two of these folders or zips hold much the same part of the project. */
export function holdsTwoProjects(bundles: readonly Item[], wanted: ExpectedFiles): boolean {
  const seen: Set<string>[] = [];
  for (const bundle of bundles) {
    const work = workAmong([bundle], wanted);
    if (work.length === 0) continue;
    const overlaps = (other: Set<string>): boolean =>
      2 * work.filter((place) => other.has(place)).length >= Math.max(work.length, other.size);
    if (seen.some(overlaps)) return true;
    seen.push(new Set(work));
  }
  return false;
}

/** Whether a file that belongs to nobody is named after some of the students' code. */
export function mayBeProjectWork(path: string, wanted: ExpectedFiles): boolean {
  const { stem, extension } = parseName(path);
  return [...knownPathsOf(wanted).work].map(parseName).some((place) => {
    const isSameKind = isScriptFile(extension)
      ? isScriptFile(place.extension)
      : extension === place.extension;
    return isSameKind && foldName(stem).includes(foldName(place.stem));
  });
}
