// Where a relative import leads. Intake asks in order to know what to read, and bundling to link it.
import { posix } from "node:path";
import { isScriptFile, SCRIPT_EXTENSIONS } from "./file-kinds.js";
import type { Sources, ExpectedFiles } from "./sources.js";
import { captures } from "./text/captures.js";

export type ResolvedImport =
  | { kind: "provided" | "graded"; name: string }
  | { kind: "file"; path: string }
  | { kind: "nothing"; path: string };

export interface Project {
  wanted: ExpectedFiles;
  entries: Sources["entries"];
  isProject?: Sources["isProject"];
  /** The student's file that `path` means, with or without its extension. */
  find(path: string): string | undefined;
}

// Any quoted relative path counts, since a needless file does no harm and a missing one does.
const RELATIVE_PATH = /["'`](\.\.?[/\\][^"'`\n]{0,200}|(?<=(?:from ?|require\()["'])\.\.?)["'`]/g;

const IMPORTED_NAME = /(?:from|import|\()\s{0,9}["'`]([^"'`\n]{1,200})["'`]/g;

/** The relative paths that a file's text names, and the aliases that it imports. */
export function pathsIn(text: string, aliases?: ExpectedFiles["aliases"]): Set<string> {
  const aliased = aliases
    ? captures(IMPORTED_NAME, text).filter((name) => aliasedPath(name, aliases))
    : [];
  return new Set([...captures(RELATIVE_PATH, text), ...aliased]);
}

/** The path within the project that an alias stands for. As in TypeScript, the longest wins. */
export function aliasedPath(
  specifier: string,
  aliases: ExpectedFiles["aliases"],
): string | undefined {
  if (!aliases || isRelative(specifier)) return undefined;
  if (Object.hasOwn(aliases, specifier)) return aliases[specifier];
  const [prefix] = Object.keys(aliases)
    .flatMap((name) => (name.endsWith("*") ? name.slice(0, -1) : []))
    .filter((start) => specifier.startsWith(start))
    .sort((a, b) => b.length - a.length);
  if (prefix === undefined) return undefined;
  return aliases[`${prefix}*`]!.replace("*", () => specifier.slice(prefix.length));
}

/** Whether an import means a file of the project, and not a package. */
export function isOwnImport(
  specifier: string,
  { aliases }: Pick<ExpectedFiles, "aliases">,
): boolean {
  return isRelative(specifier) || aliasedPath(specifier, aliases) !== undefined;
}

/** The path that such an import names, from a file that lies as in the project. */
export function importedPath(
  specifier: string,
  importer: string,
  aliases: ExpectedFiles["aliases"],
): string {
  const aliased = aliasedPath(specifier, aliases);
  return aliased ?? posix.join(posix.dirname(importer), specifier.replaceAll("\\", "/"));
}

/** How the file `importer` imports the file `path`. */
export function specifierFor(path: string, importer: string): string {
  return `./${posix.relative(posix.dirname(`/${importer}`), `/${path}`)}`;
}

export function isRelative(specifier: string): boolean {
  return /^\.\.?([/\\]|$)/.test(specifier);
}

export function withoutExtension(path: string): string {
  return path.replace(/\.([cm]?[jt]s|json)$/i, "");
}

export function isCodeFile(path: string): boolean {
  return /\.[cm]?[jt]s$/i.test(path);
}

export function isJsonFile(path: string): boolean {
  return /\.json$/i.test(path);
}

export function isDeclarationFile(path: string): boolean {
  return /\.d\.[cm]?ts$/i.test(path);
}

const EXTENSIONS = [".ts", ".mts", ".cts", ".js", ".mjs", ".cjs", ".json"];

/** The one of `paths` that `wanted` means, with or without its extension. */
export function findFile(paths: string[], wanted: string): string | undefined {
  const candidates = [wanted, ...EXTENSIONS.map((each) => withoutExtension(wanted) + each)];
  const exact = candidates.find((candidate) => paths.includes(candidate));
  if (exact) return exact;
  // Windows and macOS ignore letter case, so the import worked on the student's own machine.
  return candidates
    .map((candidate) => paths.find((path) => path.toLowerCase() === candidate.toLowerCase()))
    .find((path) => path !== undefined);
}

/** As `findFile`, where `wanted` may also name a folder with an index file. */
export function findModule(paths: string[], wanted: string): string | undefined {
  return findFile(paths, wanted) ?? findFile(paths, posix.join(wanted, "index"));
}

/**
 * The file of a whole project that holds a module: a script of any kind, a folder's index file, or
 * JSON. The module may be named with its extension or without.
 */
export function findProjectModule(paths: readonly string[], module: string): string | undefined {
  const stem = isScriptFile(module) ? module.slice(0, module.lastIndexOf(".")) : module;
  const scripts = [stem, `${stem}/index`, stem.replace(/\/index$/, "")].flatMap((each) =>
    SCRIPT_EXTENSIONS.map((extension) => each + extension),
  );
  const near = paths.filter((path) => path.startsWith(stem.replace(/\/index$/, "")));
  return [module, ...scripts, `${module}.json`].find((path) => near.includes(path));
}

/** As `findProjectModule` among the solution's files, where "index" may also mean `index.html`. */
export function findSolutionModule(paths: readonly string[], module: string): string | undefined {
  return (
    findProjectModule(paths, module) ?? paths.find((path) => path.replace(/\.\w+$/, "") === module)
  );
}

export function projectOf(wanted: ExpectedFiles, { files, entries, isProject }: Sources): Project {
  const paths = Object.keys(files);
  return { wanted, entries, isProject, find: (path) => findFile(paths, path) };
}

/** Equal for two paths that name one module on Windows or macOS. */
export function moduleKey(path: string): string {
  return foldName(withoutExtension(path));
}

export function hasBaseNameOf(path: string, module: string): boolean {
  return moduleKey(posix.basename(path)) === moduleKey(posix.basename(module));
}

/** Where an import leads: to the submission's own files or to a provided module, and nowhere else. */
export function resolveImport(
  specifier: string,
  importer: string,
  project: Project,
): ResolvedImport {
  const { wanted, entries, find } = project;
  if (project.isProject) return resolveInProject(specifier, importer, project);
  const aliased = aliasedPath(specifier, wanted.aliases);
  const relative = aliased
    ? specifierFor(aliased, pathInProject(importer, entries))
    : specifier.replaceAll("\\", "/");
  const target = posix.join(posix.dirname(importer), relative);
  const meant = [target, posix.join(target, "index")];
  const isMeant = (name: string): boolean =>
    placesOf(name, entries).some((place) => meant.map(moduleKey).includes(moduleKey(place)));
  const isNamed = (name: string): boolean => hasBaseNameOf(target, name);

  const own = find(meant[0]!) ?? find(meant[1]!);
  const provided =
    wanted.provided.find(isMeant) ?? (own ? undefined : wanted.provided.find(isNamed));
  if (provided) return { kind: "provided", name: provided };
  // Course systems drop folders from an upload, which leaves a helper beside its importer.
  const path = own ?? find(posix.join(posix.dirname(importer), posix.basename(relative)));
  const graded =
    wanted.files.find((name) => path !== undefined && entries[name] === path) ??
    wanted.files.find((name) => !path && isMeant(name)) ??
    wanted.files.find((name) => isNamed(name) && (!path || isSibling(path, entries[name])));
  if (graded) return { kind: "graded", name: graded };
  return path ? { kind: "file", path } : { kind: "nothing", path: target };
}

/** Intake has put each file of a whole project in its place, so a namesake is another file. */
function resolveInProject(specifier: string, importer: string, project: Project): ResolvedImport {
  const { wanted, entries, find } = project;
  const target = importedPath(specifier, importer, wanted.aliases);
  const meant = [target, posix.join(target, "index")];
  const isMeant = (name: string): boolean => meant.map(moduleKey).includes(moduleKey(name));
  const path = find(meant[0]!) ?? find(meant[1]!);
  const provided = path ? undefined : wanted.provided.find(isMeant);
  if (provided) return { kind: "provided", name: provided };
  const graded = wanted.files.find((name) => (path ? entries[name] === path : isMeant(name)));
  if (graded) return { kind: "graded", name: graded };
  return path ? { kind: "file", path } : { kind: "nothing", path: target };
}

/** Where a module of the assignment belongs in the submission, going by each graded file's place. */
function placesOf(name: string, entries: Sources["entries"]): string[] {
  return Object.entries(entries).map(([graded, path]) => placeLike(name, graded, path));
}

/** Where a file of the submission belongs in the assignment's own layout. */
export function pathInProject(path: string, entries: Sources["entries"]): string {
  const all = Object.entries(entries);
  const [graded, place] = all.find((entry) => entry[1] === path) ?? all[0] ?? [path, path];
  // Only in a whole project can `queue/index.js` hold "queue", and there each file is in its place.
  const isNamed = `${posix.basename(place)}.`.startsWith(`${posix.basename(graded)}.`);
  return isNamed ? placeLike(path, place, graded) : path;
}

/** Where `path` comes to lie if it keeps its way from `anchor`, and `anchor` moves to `moved`. */
function placeLike(path: string, anchor: string, moved: string): string {
  return posix.join(posix.dirname(moved), posix.relative(posix.dirname(`/${anchor}`), `/${path}`));
}

/** Whether `path` lies beside a graded file's entry, as an older upload of that file would. */
function isSibling(path: string, entry: string | undefined): boolean {
  return entry !== undefined && posix.dirname(path) === posix.dirname(entry);
}

/** The name by which students know a graded module's file. */
export function fileNameOf(module: string, { extensions }: ExpectedFiles): string {
  return module + (extensions && Object.hasOwn(extensions, module) ? extensions[module] : ".ts");
}

/** Names compare as on Windows and macOS, whatever the case and the form of their accents. */
export function foldName(name: string): string {
  return name.normalize("NFC").toLowerCase();
}
