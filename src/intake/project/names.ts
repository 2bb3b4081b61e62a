import { posix } from "node:path";
import { isScriptFile, isSourceFile } from "../../base/file-kinds.js";
import { foldName } from "../../base/module-paths.js";
import type { CandidateFile } from "../choose.js";
import { earlierStems, type SourceName } from "../file-names.js";

/** A name that a file may have had before it was uploaded. */
export interface FormerName {
  /** As `nameKey` gives it. */
  key: string;
  fit: CandidateFile["fit"];
}

/** The parts of any file's path, less the ".txt" or second extension that an editor has added. */
export function parseName(path: string): SourceName {
  const outer = posix.parse(path);
  const inner = posix.parse(outer.name);
  const isAdded =
    (isSourceFile(outer.name) || foldName(inner.ext) === ".json") &&
    [".txt", foldName(inner.ext)].includes(foldName(outer.ext));
  const { name, ext } = isAdded ? inner : outer;
  return { folder: posix.dirname(path), stem: name.trim(), extension: ext.toLowerCase() };
}

/** Equal for two paths that one import could mean, such as `App.js` and `App.tsx`. */
export function importKey(path: string): string {
  return isScriptFile(path) ? path.slice(0, path.lastIndexOf(".")) : path;
}

/** The keys of the files that an import of `path` may mean, in the order in which they are tried. */
export function keysMeantBy(path: string): string[] {
  return [importKey(path), `${path}.json`, posix.join(path, "index")];
}

/** Equal for two files of one name, whatever their folders, their case and their kind of script. */
export function nameKey(path: string): string {
  return foldName(importKey(posix.basename(path)));
}

/** The file's name as it is, then without each suffix of a copy, and then each of its words. */
export function formerNames(path: string): FormerName[] {
  const { stem, extension } = parseName(path);
  const stems = earlierStems(stem);
  const words = stems.at(-1)!.split(/[-_ .()]+/);
  const named = (name: string, fit: FormerName["fit"]): FormerName => ({
    key: nameKey(name + extension),
    fit,
  });
  return [
    ...stems.map((name, copies) => named(name, copies > 0 ? "copy" : "exact")),
    ...(words.length > 1 ? words.filter(Boolean).map((word) => named(word, "loose")) : []),
  ];
}

/** The folders that a path lies in, outermost first. Each ends with a slash, but the top is "". */
export function foldersOf(path: string): string[] {
  return ["", ...Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index + 1))];
}

/** The last of `foldersOf`. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}
