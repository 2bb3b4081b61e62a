import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, extname, join, resolve } from "node:path";
import { aliasedPath, findFile, hasBaseNameOf, isRelative } from "../../../base/module-paths.js";
import { foldersFrom, isFolder } from "../../../base/storage/folders.js";
import { decodeText } from "../../../base/text/decode.js";
import type { Pack } from "../../../grading/assignment/types.js";
import { isCopyOfProvided } from "../../../intake/provided-copy.js";

export interface SourceFile {
  /** Absolute. For a provided module that is absent or edited, no such file exists. */
  path: string;
  text: string;
}

export function readSource(path: string): SourceFile {
  return { path, text: decodeText(readFileSync(path)) };
}

/** The file that `path` means as grading sees it: with any extension or none, in any letter case. */
export function findOnDisk(path: string): string | undefined {
  for (const meant of [path, join(path, "index")]) {
    const folder = dirname(meant);
    if (!isFolder(folder)) continue;
    const names = readdirSync(folder, { withFileTypes: true })
      .filter((entry) => !entry.isDirectory())
      .map(({ name }) => name);
    const found = findFile(names, basename(meant));
    if (found) return join(folder, found);
  }
  return undefined;
}

/** Follows imports to the student's files on disk, and to the provided modules of `packs`. */
export class Locator {
  readonly notes: string[] = [];
  /** By the module's text, so that files in different folders share one copy of it. */
  readonly #provided = new Map<string, SourceFile>();

  constructor(private readonly packs: Pack[]) {}

  /** The path that an import names, or undefined for a package. */
  pathOf(specifier: string, importer: string): string | undefined {
    const folder = dirname(importer);
    if (isRelative(specifier)) return resolve(folder, specifier.replaceAll("\\", "/"));
    const aliased = this.packs.map(({ outline }) => aliasedPath(specifier, outline.aliases));
    const path = aliased.find(Boolean);
    const root = foldersFrom(folder).find((each) => existsSync(join(each, "package.json")));
    return path && resolve(root ?? ".", path);
  }

  async find(path: string): Promise<SourceFile | undefined> {
    const found = findOnDisk(path);
    const own = found === undefined ? undefined : readSource(found);
    for (const { outline, starter } of this.packs) {
      const name = outline.provided.find((each) => hasBaseNameOf(basename(path), each));
      const original = name && findFile(Object.keys(starter), name);
      if (!original) continue;
      const read = async (): Promise<string> => own!.text;
      if (own && !(await isCopyOfProvided(original, read, { ...outline, starter }))) continue;
      const text = starter[original]!;
      if (!this.#provided.has(text))
        this.#provided.set(text, this.#place(text, join(dirname(path), basename(original)), own));
      return this.#provided.get(text);
    }
    return own;
  }

  /** A provided module takes the path of the student's unedited copy, so that breakpoints there work. */
  #place(text: string, path: string, own: SourceFile | undefined): SourceFile {
    const nearest = foldersFrom(dirname(path))
      .map((folder) => join(folder, basename(path)))
      .find(existsSync);
    const copy = own ?? (nearest === undefined ? undefined : readSource(nearest));
    const withoutSpace = (each: string): string => each.replace(/\s+/g, "");
    if (copy && withoutSpace(copy.text) === withoutSpace(text)) return copy;
    if (own)
      this.notes.push(
        `${basename(own.path)} is provided, so your changes to it are left out, as they are in grading.`,
      );
    return { path: `${path.slice(0, -extname(path).length)} (provided)${extname(path)}`, text };
  }
}
