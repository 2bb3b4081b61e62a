import type { Entry } from "../types.js";
import { foldersOf, importKey } from "./names.js";
import type { Access } from "./reserved.js";

// Two files that import each other from ever deeper folders would be laid without end.
const MOST_PATHS = 4;

/** A student's files by their paths in the project. One file may lie at several paths. */
export class LaidFiles {
  readonly byPath = new Map<string, Entry>();
  readonly #byImport = new Map<string, Entry>();
  readonly #paths = new Map<Entry, string[]>();
  readonly #folders = new Set<string>();

  constructor(readonly accessTo: (path: string) => Access) {}

  /** Adds a file, unless its path is taken or has another access than those that are allowed. */
  lay(path: string, entry: Entry, allowed: Access[] = ["open"]): boolean {
    const folders = foldersOf(path);
    const isTaken =
      this.byPath.has(path) ||
      this.#folders.has(`${path}/`) ||
      folders.some((folder) => this.byPath.has(folder.slice(0, -1)));
    const paths = this.#paths.get(entry) ?? [];
    if (isTaken || paths.length === MOST_PATHS || !allowed.includes(this.accessTo(path)))
      return false;
    this.byPath.set(path, entry);
    this.#byImport.set(importKey(path), entry);
    this.#paths.set(entry, [...paths, path]);
    for (const folder of folders) this.#folders.add(folder);
    return true;
  }

  /** Where a file was first laid. */
  pathOf(entry: Entry): string | undefined {
    return this.#paths.get(entry)?.[0];
  }

  withImportKey(key: string): Entry | undefined {
    return this.#byImport.get(key);
  }
}
