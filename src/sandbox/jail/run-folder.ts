// Fills a run's folder, and reads from it what the command has left there.
import * as fs from "node:fs";
import { dirname, isAbsolute, join, normalize } from "node:path";
import { UserError } from "../../base/errors.js";
import { writeAtomically } from "../../base/storage/atomic.js";
import { isExecutable } from "../../base/storage/folders.js";
import { placesIn, type Cell } from "./cell.js";
import { isWithin } from "./paths.js";
import type { JailRequest } from "./types.js";

/** Vite and babel write to these folders of node_modules. Each run gets empty ones of its own. */
export const PACKAGE_CACHES = [".cache", ".vite", ".vite-temp"];

export function checkPaths({ files, packages, collect = [] }: JailRequest): void {
  for (const path of [...Object.keys(files), ...Object.keys(packages), ...collect]) {
    if (isAbsolute(path) || isWithin("..", normalize(path)))
      throw new UserError(`${JSON.stringify(path)} lies outside the project. Move it inside.`);
  }
  const folders = Object.keys(packages);
  if (folders.some((outer) => folders.some((path) => path !== outer && isWithin(outer, path))))
    throw new Error("one folder of packages lies within another");
}

/** The plain files below a folder, by their paths in it. No link is followed. */
function plainFilesIn(root: string, below = ""): string[] {
  return fs.readdirSync(join(root, below), { withFileTypes: true }).flatMap((entry) => {
    const path = join(below, entry.name);
    if (entry.isDirectory()) return plainFilesIn(root, path);
    return entry.isFile() ? [path] : [];
  });
}

export function fillFolder({ folder, owner }: Cell, { files, packages, cache }: JailRequest): void {
  const places = placesIn(folder);
  const made = new Set([folder]);
  function handOver(path: string): void {
    if (owner !== undefined) fs.chownSync(path, owner, owner);
  }
  function makeFolder(path: string): void {
    if (made.has(path)) return;
    makeFolder(dirname(path));
    fs.mkdirSync(path, { recursive: true });
    handOver(path);
    made.add(path);
  }
  function add(path: string, write: (path: string) => void): void {
    makeFolder(dirname(path));
    write(path);
    handOver(path);
  }

  [places.project, places.cache, places.home, places.tmp].forEach(makeFolder);
  for (const path of Object.keys(packages)) makeFolder(dirname(join(places.project, path)));
  add(places.report, (path) => fs.writeFileSync(path, ""));
  for (const [name, content] of Object.entries(files)) {
    if (Object.keys(packages).some((path) => isWithin(path, name))) continue;
    const mode = isExecutable(content) ? 0o755 : 0o644;
    add(join(places.project, name), (path) => fs.writeFileSync(path, content, { mode }));
  }
  if (!cache || !fs.existsSync(cache.folder)) return;
  // A draft is a file that another process is still writing.
  for (const name of plainFilesIn(cache.folder).filter((path) => !path.includes(".gradebox-draft")))
    add(join(places.cache, name), (path) => fs.copyFileSync(join(cache.folder, name), path));
}

/** What lies at a path, unless a link leads there. The command's processes must all have gone. */
function plainEntry(folder: string, path: string): fs.Stats | undefined {
  try {
    const isReached = path === "." || plainEntry(folder, dirname(path))?.isDirectory();
    if (!isReached) return undefined;
    const stats = fs.lstatSync(join(folder, path));
    if (stats.isSymbolicLink()) return undefined;
    fs.accessSync(join(folder, path), fs.constants.R_OK);
    return stats;
  } catch {
    return undefined;
  }
}

/** Leaves out whatever is not a plain file, and each file that would pass `mostBytes` in all. */
export function collectFiles(
  { folder, owner }: Cell,
  paths: string[],
  mostBytes: number,
): { collected: Record<string, string>; isTooLarge: boolean } {
  const collected: Record<string, string> = {};
  let isTooLarge = false;
  for (const path of paths) {
    const stats = plainEntry(folder, join("project", path));
    // Another user's file can only be a hard link to something that the command may not read.
    if (!stats?.isFile() || stats.uid !== (owner ?? stats.uid)) continue;
    if (stats.size > mostBytes) {
      isTooLarge = true;
      continue;
    }
    mostBytes -= stats.size;
    collected[path] = fs.readFileSync(join(folder, "project", path), "utf8");
  }
  return { collected, isTooLarge };
}

/** Each file arrives whole, since other runs may be copying the shared cache meanwhile. */
export function keepCache({ folder }: Cell, shared: string): void {
  if (!plainEntry(folder, "cache")?.isDirectory()) return;
  const { cache } = placesIn(folder);
  for (const name of plainFilesIn(cache))
    writeAtomically(join(shared, name), fs.readFileSync(join(cache, name)));
}
