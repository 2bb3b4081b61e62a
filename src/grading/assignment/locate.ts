import { existsSync, readdirSync, realpathSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { UserError } from "../../base/errors.js";
import { distPath, packageRoot } from "../../base/installation.js";

/** Where an assignment's sources are. */
export interface Folders {
  id: string;
  /** A path without symbolic links, as are those that the bundler reports. */
  grader: string;
  starter: string;
}

export function packPath(id: string): string {
  return distPath("assignments", `${id}.json`);
}

/** The assignments that come with this installation. A student's kit has exactly one. */
export function packagedIds(): string[] {
  const folder = distPath("assignments");
  return existsSync(folder)
    ? readdirSync(folder)
        .map((name) => basename(name, ".json"))
        .sort()
    : [];
}

export function holdsAssignment(folder: string): boolean {
  return existsSync(join(folder, "grader.ts"));
}

/** The instructor's own assignments in the current folder. */
export function courseIds(): string[] {
  return readdirSync(".").filter(holdsAssignment).sort();
}

export function builtInFolders(id: string): Folders {
  return {
    id,
    grader: join(packageRoot, "graders", id),
    starter: join(packageRoot, "assignments", id),
  };
}

/** A built-in id comes first, so that no folder in a download can pass itself off as its grader. */
export function packagedId(reference: string): string | undefined {
  return packagedIds().find((id) => id.toLowerCase() === reference.toLowerCase());
}

export function foldersAt(folder: string, id: string): Folders {
  const grader = realpathSync(folder);
  const builtIn = builtInFolders(basename(grader));
  return grader === builtIn.grader ? builtIn : { id, grader, starter: join(grader, "starter") };
}

export function locateAssignment(reference: string): Folders {
  const builtIn = packagedId(reference);
  if (builtIn) return builtInFolders(builtIn);
  const folder = resolve(basename(reference) === "grader.ts" ? join(reference, "..") : reference);
  if (holdsAssignment(folder)) return foldersAt(folder, basename(folder));
  const known = [...packagedIds(), ...courseIds()].join(", ");
  throw new UserError(
    `There is no assignment "${reference}". Give one of ${known}, or the path of a folder with a grader.ts.`,
  );
}

export function solutionIn({ grader }: Folders): string {
  return join(grader, "solution");
}
