import { existsSync, readdirSync, readFileSync, rmdirSync, rmSync, statSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { writeAtomically } from "./atomic.js";
import { isScript } from "./zip.js";

export type Contents = Record<string, string | Buffer>;

export function writeFolder(folder: string, files: Contents): void {
  for (const [path, content] of Object.entries(files)) {
    writeAtomically(join(folder, path), content, { executable: isScript(content) });
  }
}

/** The paths of all files under `folder`, with forward slashes. */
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
