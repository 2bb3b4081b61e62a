import { statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join, posix } from "node:path";
import picomatch from "picomatch";
import { filesIn } from "../../base/storage/folders.js";
import { isClutter } from "../../intake/clutter.js";
import type { Entry } from "../../intake/types.js";

/** An instructor's files, nearest first, for `collectSources`. A student's are listed without links. */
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

/** Those of `paths` that a file's path, a folder's, or a pattern such as "data/*.csv" means. */
export function matching(paths: string[], pattern: string): string[] {
  const wanted = posix.normalize(pattern.replaceAll("\\", "/")).replace(/\/$/, "");
  const fits = picomatch(wanted);
  return paths.filter((path) => path === wanted || path.startsWith(`${wanted}/`) || fits(path));
}
