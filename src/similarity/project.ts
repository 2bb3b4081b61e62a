// Sorts the code of a whole project into the units that are compared with each other.
import { isLibrary, isMarkupFile, isSourceFile } from "../base/file-kinds.js";
import { importedPath, pathsIn } from "../base/module-paths.js";
import type { Sources } from "../base/sources.js";
import { folderOf, foldersOf, importKey, keysMeantBy } from "../intake/project/names.js";
import { fingerprint, hashPiece, RUN, type Fingerprint, type HashedPiece } from "./fingerprint.js";
import { languagesOf, markupPieces, stylePieces, type Languages } from "./web-tokens.js";

/** For one student. The trees of all their scripts are in memory at once. */
const MOST_CHARACTERS = 2_000_000;

export interface ProjectPrint extends Fingerprint {
  /** Files that were passed over, since they look like a library or are too long. */
  libraries: string[];
}

/** A project without its data and pictures, which a class's worth of would fill the memory. */
export function withoutData(sources: Sources): Sources {
  if (!sources.isProject) return sources;
  const code = Object.entries(sources.files).filter(([path]) => isSourceFile(path));
  return { ...sources, files: Object.fromEntries(code), binaries: undefined };
}

/** The folders of a project's pages, where it has several. Each is compared on its own. */
export function pageFolders(paths: string[]): Set<string> {
  const folders = new Set(paths.filter(isMarkupFile).map(folderOf));
  return folders.size > 1 ? folders : new Set();
}

/**
 * Scripts belong to the first graded module that imports them. The other scripts, the markup and
 * the styles are a unit each, so moving a rule from a file into a page hides nothing.
 */
export function fingerprintProject(
  sources: Sources,
  starter: Record<string, string>,
  folders: ReadonlySet<string>,
): ProjectPrint {
  const changed = Object.entries(withoutData(sources).files).filter(
    ([path, text]) => text.trim() !== starter[path]?.replaceAll("\r", "").trim(),
  );
  const graded = new Set(Object.values(sources.entries));
  const own: (Languages & { path: string })[] = [];
  const libraries: string[] = [];
  let room = MOST_CHARACTERS;
  for (const [path, text] of changed) {
    if (text.length > room || (!graded.has(path) && isLibrary(path, text))) {
      libraries.push(path);
    } else {
      own.push({ path, ...languagesOf(path, text) });
      room -= text.length;
    }
  }

  const scripts = own.filter(({ script }) => script?.trim());
  const { modules: byFile, unparsed } = fingerprint({
    files: Object.fromEntries(scripts.map(({ path, script }) => [path, script!])),
    entries: Object.fromEntries(scripts.map(({ path }) => [path, path])),
    problems: {},
  });
  const homes = modulesByFile(sources);
  const modules = new Map<string, HashedPiece[]>();
  const add = (unit: string, pieces: HashedPiece[]): void => {
    if (pieces.length > 0) modules.set(unit, (modules.get(unit) ?? []).concat(pieces));
  };
  for (const { path, markup = "", style = "" } of own) {
    const folder = foldersOf(path).findLast((one) => folders.has(one));
    const unit = (kind: string): string => (folder ? `${folder} ${kind}` : kind);
    add(homes.get(path) ?? unit("scripts"), byFile.get(path) ?? []);
    for (const [kind, pieces] of [
      ["HTML", markupPieces(markup)],
      ["CSS", stylePieces(style)],
    ] as const) {
      const long = pieces.filter(({ tokens }) => tokens.length >= RUN);
      add(
        unit(kind),
        long.map((piece) => hashPiece(path, piece)),
      );
    }
  }
  return { modules, unparsed, libraries };
}

function modulesByFile({ files, entries }: Sources): Map<string, string> {
  const byKey = new Map(Object.keys(files).map((path) => [importKey(path), path]));
  const homes = new Map(Object.entries(entries).map(([module, path]) => [path, module]));
  for (const [module, entry] of Object.entries(entries)) {
    const reached = [entry];
    for (const importer of reached) {
      for (const specifier of pathsIn(files[importer] ?? "")) {
        const keys = keysMeantBy(importedPath(specifier, importer, undefined));
        const path = keys.map((key) => byKey.get(key)).find(Boolean);
        if (path === undefined || homes.has(path)) continue;
        homes.set(path, module);
        reached.push(path);
      }
    }
  }
  return homes;
}
