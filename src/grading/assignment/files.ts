import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join, posix, sep } from "node:path";
import picomatch from "picomatch";
import { isClutter } from "../../intake/file-names.js";
import type { Entry } from "../../intake/types.js";

/**
 * The files below an instructor's `folder`, by path with forward slashes, in order. No dot-files
 * and no packages. Symbolic links are followed, unless they lead nowhere or back up.
 */
export function filesIn(folder: string, above: string[] = []): string[] {
  if (!existsSync(folder)) return [];
  const real = join(realpathSync(folder), sep);
  if (above.some((visited) => visited.startsWith(real))) return [];
  return readdirSync(folder)
    .filter((name) => !name.startsWith(".") && name !== "node_modules")
    .filter((name) => existsSync(join(folder, name)))
    .flatMap((name) =>
      isFolder(join(folder, name))
        ? filesIn(join(folder, name), [...above, real]).map((path) => `${name}/${path}`)
        : name,
    )
    .sort();
}

/** The same files, nearest first, for `collectSources`. A student's are listed without links. */
export function entriesIn(folder: string): Entry[] {
  const depthOf = (path: string): number => path.split("/").length;
  return filesIn(folder)
    .filter((path) => !isClutter(path))
    .sort((a, b) => depthOf(a) - depthOf(b))
    .map((path) => {
      const file = join(folder, path);
      return { path, size: statSync(file).size, read: () => readFile(file) };
    });
}

/** A link to a folder counts as one. */
export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

/** Those of `paths` that a file's path, a folder's, or a pattern such as "data/*.csv" means. */
export function matching(paths: string[], pattern: string): string[] {
  const wanted = posix.normalize(pattern.replaceAll("\\", "/")).replace(/\/$/, "");
  const fits = picomatch(wanted);
  return paths.filter((path) => path === wanted || path.startsWith(`${wanted}/`) || fits(path));
}
