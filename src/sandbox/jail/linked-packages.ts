// Where nothing can be mounted, a project's packages are links to the real ones.
import * as fs from "node:fs";
import { dirname, isAbsolute, join, relative, resolve } from "node:path";
import { isWithin } from "./paths.js";
import { PACKAGE_CACHES } from "./run-folder.js";

/**
 * Each package gets a link of its own. With one link to the whole folder, Vite would write in the
 * real one, and a workspace's link would lead to the real project's code instead of the copy's.
 */
export function linkPackages(project: string, path: string, folder: string, owner?: number): void {
  const real = fs.realpathSync(folder);
  const realProject = resolve(real, relative(path, "."));
  function mirror(from: string, to: string): void {
    fs.mkdirSync(to, { recursive: true });
    if (owner !== undefined) fs.chownSync(to, owner, owner);
    for (const entry of fs.readdirSync(from, { withFileTypes: true })) {
      const [source, link] = [join(from, entry.name), join(to, entry.name)];
      if (PACKAGE_CACHES.includes(entry.name)) continue;
      if (entry.isFile()) fs.copyFileSync(source, link);
      else if (entry.isSymbolicLink()) fs.symlinkSync(targetOf(source, link), link, "junction");
      else if (/^(@|\.bin$)/.test(entry.name)) mirror(source, link);
      else fs.symlinkSync(source, link, "junction");
    }
  }
  function targetOf(source: string, link: string): string {
    const target = fs.readlinkSync(source);
    if (!isAbsolute(target)) return resolve(dirname(link), target);
    // On Windows a workspace's link is a junction, which holds a whole path.
    return isWithin(realProject, target) ? join(project, relative(realProject, target)) : target;
  }
  mirror(real, join(project, path));
}
