import {
  existsSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmdirSync,
  rmSync,
  statSync,
} from "node:fs";
import { dirname, join, sep } from "node:path";
import { writeAtomically } from "./atomic.js";

export type Contents = Record<string, string | Buffer>;

export function isExecutable(content: string | Buffer): boolean {
  return content.toString("utf8", 0, 2).startsWith("#!");
}

export function writeFolder(folder: string, files: Contents): void {
  for (const [path, content] of Object.entries(files)) {
    writeAtomically(join(folder, path), content, { executable: isExecutable(content) });
  }
}

/** Other dot-files, such as .env and .npmrc, may hold secrets that students must not get. */
const TOOL_SETTINGS =
  /^\.((babel|mocha|eslint|swc|prettier|browserslist|postcss|c8|nyc)rc([.-][\w.-]+)?|(eslint|prettier)ignore|editorconfig)$/;

/**
 * The files below a project's `folder`, by path with forward slashes, in order. It leaves out
 * packages, and dot-files other than tools' settings. Symbolic links are followed, unless they lead nowhere or back up.
 */
export function filesIn(folder: string, above: string[] = []): string[] {
  if (!existsSync(folder)) return [];
  const real = join(realpathSync(folder), sep);
  if (above.some((visited) => visited.startsWith(real))) return [];
  return readdirSync(folder)
    .filter(
      (name) => (!name.startsWith(".") || TOOL_SETTINGS.test(name)) && name !== "node_modules",
    )
    .filter((name) => existsSync(join(folder, name)))
    .flatMap((name) =>
      isFolder(join(folder, name))
        ? filesIn(join(folder, name), [...above, real]).map((path) => `${name}/${path}`)
        : name,
    )
    .sort();
}

/** `folder`, and then each one above it. */
export function foldersFrom(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...foldersFrom(dirname(folder))];
}

/** A link to a folder counts as one. */
export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

/** Every file of a folder that Gradebox wrote, with its dot-files, by path with forward slashes. */
export function filesUnder(folder: string): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => statSync(join(folder, path), { throwIfNoEntry: false })?.isFile())
    .map((path) => path.replaceAll(sep, "/"));
}

export function contentsOf(folder: string): Contents {
  return Object.fromEntries(
    filesUnder(folder).map((path) => [path, readFileSync(join(folder, path))]),
  );
}

/** Removes a file under `root`, and each folder that it leaves empty. */
export function removeFile(root: string, path: string): void {
  rmSync(join(root, path));
  for (
    let up = dirname(path);
    up !== "." && readdirSync(join(root, up)).length === 0;
    up = dirname(up)
  ) {
    rmdirSync(join(root, up));
  }
}
