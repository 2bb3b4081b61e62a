import { existsSync, readdirSync } from "node:fs";
import { join, posix } from "node:path";
import picomatch from "picomatch";

/** The files below `folder`, by path with forward slashes, in order. No dot-files and no packages. */
export function filesIn(folder: string, within = ""): string[] {
  if (!existsSync(join(folder, within))) return [];
  return readdirSync(join(folder, within), { withFileTypes: true })
    .filter(({ name }) => !name.startsWith(".") && name !== "node_modules")
    .flatMap((entry) => {
      const path = posix.join(within, entry.name);
      return entry.isDirectory() ? filesIn(folder, path) : path;
    })
    .sort();
}

/** Those of `paths` that a file's path, a folder's, or a pattern such as "data/*.csv" means. */
export function matching(paths: string[], pattern: string): string[] {
  const wanted = posix.normalize(pattern.replaceAll("\\", "/")).replace(/\/$/, "");
  const fits = picomatch(wanted);
  return paths.filter((path) => path === wanted || path.startsWith(`${wanted}/`) || fits(path));
}
