import { existsSync, readFileSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

function nearestPackage(folder: string): string {
  const found = existsSync(join(folder, "package.json")) || dirname(folder) === folder;
  return found ? folder : nearestPackage(dirname(folder));
}

/** The checkout, the installed package, or the runtime inside a student's kit. */
export const packageRoot: string = nearestPackage(dirname(fileURLToPath(import.meta.url)));

export function distPath(...segments: string[]): string {
  return join(packageRoot, "dist", ...segments);
}

export const version: string = (
  JSON.parse(readFileSync(join(packageRoot, "package.json"), "utf8")) as { version: string }
).version;

/** The built form of a file in src: `name.browser.ts` is "name.js", `name.css` is "name.css". */
export function readAsset(name: string): string {
  return readFileSync(distPath("assets", name), "utf8");
}

function gradingId(): { code: string; packages: string[] } {
  return JSON.parse(readFileSync(distPath("build-id"), "utf8"));
}

/** A digest of the code that grades. Reports, styles and the command line are no part of it. */
export function buildId(): string {
  return gradingId().code;
}

/** The packages that the grading code imports. */
export function gradingPackages(): string[] {
  return gradingId().packages;
}

/** The package.json of a package, as the file `from` would find it. */
export function findManifest(
  name: string,
  from = join(packageRoot, "package.json"),
): string | undefined {
  // A package's "exports" may hide its manifest from `require.resolve`.
  const places = createRequire(from).resolve.paths(`${name}/package.json`) ?? [];
  return places.map((place) => join(place, name, "package.json")).find(existsSync);
}

/** Each installed one of these packages, and of those that they depend on, as "name@version". */
export function installedVersions(names: string[]): string[] {
  const found = new Map<string, string>();
  function visit(name: string, from: string): void {
    const path = findManifest(name, from);
    if (path === undefined || found.has(path)) return;
    const { version, dependencies = {} } = JSON.parse(readFileSync(path, "utf8"));
    found.set(path, `${name}@${version}`);
    for (const next of Object.keys(dependencies)) visit(next, realpathSync(path));
  }
  for (const name of names) visit(name, join(packageRoot, "package.json"));
  return [...new Set(found.values())].sort();
}
