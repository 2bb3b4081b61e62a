// What a project has installed, and where that differs from the instructor's install.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { isFolder } from "../../base/storage/folders.js";
import type { PackageRecipe } from "../assignment/types.js";

export interface Difference {
  name: string;
  wanted: string;
  /** Undefined if the package is missing. */
  found: string | undefined;
}

/** The path within the project of a package, as code in the folder `from` would find it. */
export function placeOfPackage(project: string, from: string, name: string): string | undefined {
  const path = posix.join(from, "node_modules", name);
  if (existsSync(join(project, path, "package.json"))) return path;
  return from === "." ? undefined : placeOfPackage(project, posix.dirname(from), name);
}

export function versionAt(project: string, place: string): string {
  const { version = "" } = JSON.parse(readFileSync(join(project, place, "package.json"), "utf8"));
  return version as string;
}

export function differencesIn(project: string, { versions }: PackageRecipe): Difference[] {
  return Object.entries(versions).flatMap(([from, byName]) =>
    Object.entries(byName).flatMap(([name, wanted]) => {
      const place = placeOfPackage(project, from, name);
      const found = place && versionAt(project, place);
      return found === wanted ? [] : { name, wanted, found };
    }),
  );
}

export function holdsAddon(folder: string): boolean {
  return (
    isFolder(folder) &&
    readdirSync(folder, { recursive: true, encoding: "utf8" }).some((path) =>
      path.endsWith(".node"),
    )
  );
}

/** The names of the packages that have native code for the instructor, and none in this project. */
export function unbuiltIn(project: string, { addons }: PackageRecipe): string[] {
  const unbuilt = addons.filter(
    // A package that is absent is one for another system, such as fsevents.
    (path) => existsSync(join(project, path)) && !holdsAddon(join(project, path)),
  );
  return [...new Set(unbuilt.map(nameAt))];
}

export function nameAt(place: string): string {
  return place.split("node_modules/").at(-1)!;
}
