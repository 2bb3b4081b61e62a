import { posix } from "node:path";
import { isScriptFile, isSourceFile } from "../../base/file-kinds.js";
import { groupBy } from "../../base/group-by.js";
import { fileNameOf, findSolutionModule, foldName } from "../../base/module-paths.js";
import type { ExpectedFiles } from "../../base/sources.js";
import {
  folderOf,
  foldersOf,
  formerNames,
  importKey,
  nameKey,
  parseName,
  type FormerName,
} from "./names.js";

/** One way to take a handed-in file for a file of the project. */
export interface Match {
  /** The project's file. */
  place: string;
  /** Where the handed-in file would lie. A script keeps its own extension. */
  path: string;
  fit: FormerName["fit"];
  /** The submission's folder `from` would then be the project's folder `to`. */
  from: string;
  to: string;
}

type Spelling = Pick<Match, "place" | "path">;

const known = new WeakMap<ExpectedFiles, KnownPaths>();

/** Every student's files are compared with the same paths, so these are indexed once. */
export function knownPathsOf(wanted: ExpectedFiles): KnownPaths {
  if (!known.has(wanted)) known.set(wanted, new KnownPaths(wanted));
  return known.get(wanted)!;
}

/** The paths of an assignment's project, by each ending that a handed-in file could share. */
export class KnownPaths {
  readonly students: Set<string>;
  readonly instructors: Set<string>;
  /** The graded modules, by the path of each in the solution. */
  readonly modules: Map<string, string>;
  /** The students' code. Whoever hands in none of it has handed in no work. */
  readonly work: Set<string>;
  /** Each of the project's folders, by its folded path. */
  readonly folders: Map<string, string>;
  readonly #byEnding = new Map<string, Spelling[]>();

  constructor(wanted: ExpectedFiles) {
    const { students, instructors } = wanted.project!;
    this.modules = new Map(
      wanted.files.map((name) => [
        findSolutionModule(students, name) ??
          (isSourceFile(name) ? name : fileNameOf(name, wanted)),
        name,
      ]),
    );
    this.students = new Set([...this.modules.keys(), ...students]);
    this.instructors = new Set(instructors);
    const work = [...this.modules.keys(), ...students.filter(isSourceFile)];
    this.work = new Set(work.length > 0 ? work : students);
    const all = new Set([...this.students, ...instructors]);
    this.folders = new Map([...all].flatMap(foldersOf).map((path) => [foldName(path), path]));
    for (const place of all) this.#add({ place, path: place });
    const keys = new Set([...all].map(importKey));
    for (const place of [...this.modules.keys()].filter(isScriptFile)) {
      const { dir, name, ext } = posix.parse(place);
      const path = name === "index" ? dir + ext : posix.join(dir, name, `index${ext}`);
      // Any folder may have an index file, so one counts only in the folder of the module's name.
      if (path !== ext && !keys.has(importKey(path)))
        this.#add({ place, path }, name === "index" ? 0 : 1);
    }
  }

  #add(spelling: Spelling, leastFolders = 0): void {
    for (const ending of endingsOf(spelling.path, nameKey(spelling.path)).slice(leastFolders)) {
      if (!this.#byEnding.has(ending)) this.#byEnding.set(ending, []);
      this.#byEnding.get(ending)!.push(spelling);
    }
  }

  /** The project's files that have this file's name, and share the most of its folders. */
  matchesOf(path: string, { loosely = false } = {}): Match[] {
    const { stem, extension } = parseName(path);
    for (const { key, fit } of formerNames(path)) {
      if (fit === "loose" && !loosely) break;
      const endings = endingsOf(path, key);
      const shared = endings.findLastIndex((ending) => this.#byEnding.has(ending));
      if (shared < 0) continue;
      const likeness = ({ path: own }: Spelling): number =>
        Number(own.endsWith(extension)) + Number(posix.basename(own) === stem + extension);
      const byFolder = groupBy(this.#byEnding.get(endings[shared]!)!, (one) => folderOf(one.path));
      return [...byFolder.values()].map((namesakes) => {
        const best = namesakes.reduce((a, b) => (likeness(b) > likeness(a) ? b : a));
        return {
          place: best.place,
          path:
            likeness(best) > 0 || !isScriptFile(best.path)
              ? best.path
              : importKey(best.path) + extension,
          fit,
          from: foldersOf(path).at(-1 - shared)!,
          to: foldersOf(best.path).at(-1 - shared)!,
        };
      });
    }
    return [];
  }

  /** The path with its folders spelled as the project spells them. */
  respelled(path: string): string {
    const spelling = (folder: string): string | undefined =>
      this.folders.get(foldName(folder).replaceAll(".zip/", "/"));
    const folder = foldersOf(path).findLast(spelling) ?? "";
    return (spelling(folder) ?? "") + path.slice(folder.length);
  }
}

/** A name alone, then with one more of its folders each time. A zip counts as a folder. */
function endingsOf(path: string, name: string): string[] {
  const endings = [name];
  for (const folder of path.split("/").slice(0, -1).reverse())
    endings.push(`${foldName(folder).replace(/\.zip$/, "")}/${endings.at(-1)}`);
  return endings;
}
