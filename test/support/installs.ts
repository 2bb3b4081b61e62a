import { existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { projectRoot } from "./cli.js";

/**
 * Stands in for `npm install`, which needs a network and, on Node 20, minutes of compiling. It
 * links only what the manifest in `from` lists, so a dependency that is missing there still shows.
 */
export function linkDependencies(from, into = from) {
  const manifest = JSON.parse(readFileSync(join(from, "package.json"), "utf8"));
  const { dependencies, optionalDependencies, devDependencies, scripts } = manifest;
  // What the install script compiles on Node 20.
  const compiled = scripts?.postinstall ? { ".isolated-vm-5": "" } : {};
  for (const [name, range] of Object.entries({
    ...dependencies,
    ...optionalDependencies,
    ...devDependencies,
    ...compiled,
  })) {
    if (existsSync(join(into, "node_modules", name))) continue;
    const isLocal = range.startsWith("file:");
    const target = isLocal
      ? join(from, range.slice("file:".length))
      : join(projectRoot, "node_modules", name);
    mkdirSync(dirname(join(into, "node_modules", name)), { recursive: true });
    symlinkSync(target, join(into, "node_modules", name), "junction");
    if (isLocal) linkDependencies(target, into);
  }
}

/** Stands in for `npm install` in a project whose runner will be started, which needs a whole tree. */
export function linkAllPackages(folder) {
  symlinkSync(join(projectRoot, "node_modules"), join(folder, "node_modules"), "junction");
  return folder;
}
