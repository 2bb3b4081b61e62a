import { existsSync, readFileSync } from "node:fs";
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

/** A hash of the engine's code. It tells builds apart where the version number does not. */
export function buildId(): string {
  return readFileSync(distPath("build-id"), "utf8");
}
