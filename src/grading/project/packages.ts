// A project's installed packages, and those that students import although it lacks them.
import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join, posix } from "node:path";
import { messageOf, UserError } from "../../base/errors.js";
import { hashOf } from "../../base/hash.js";
import { filesIn } from "../../base/storage/folders.js";
import { captures } from "../../base/text/captures.js";
import { withoutComments } from "../../base/text/comments.js";
import { decodeText } from "../../base/text/decode.js";
import { packageName } from "../../source/bundle/specifiers.js";

export const REFUSED_FILE = "refused-packages.txt";
/** npm's rule for names. It leaves out paths, URLs and most aliases. */
export const PACKAGE_NAME = /^(@[a-z0-9][\w.-]*\/)?[a-z0-9][\w.-]{0,213}$/i;

const TYPE_IMPORT = /^import type .*/gm;
const IMPORT =
  /(?:\bfrom|\bimport|\b(?:require|import|mock|doMock)(?:Actual|Mock)? ?\()\s{0,9}["']([^"'\n]{1,250})["']/g;

export interface Manifest {
  scripts?: Record<string, string>;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
  workspaces?: string[] | { packages?: string[] };
}

export interface Install {
  folder: string;
  /** The paths of its node_modules folders. A workspace may have several. */
  packageFolders: string[];
  hash: string;
}

export function describeInstall(folder: string): Install {
  const packageFolders = filesIn(folder)
    .filter((path) => posix.basename(path) === "package.json")
    .map((path) => posix.join(path, "../node_modules"))
    .filter((path) => existsSync(join(folder, path)));
  const contents = packageFolders.map((path) => {
    const record = join(folder, path, ".package-lock.json");
    const names = readdirSync(join(folder, path)).filter((name) => !name.startsWith("."));
    return [path, names.sort(), existsSync(record) && readFileSync(record, "utf8")];
  });
  return { folder, packageFolders, hash: hashOf(contents) };
}

/** The packages that a project's package.json lists and that code can import. */
export function declaredIn(folder: string): string[] {
  const { dependencies, devDependencies } = manifestIn(folder) ?? {};
  const names = Object.keys({ ...dependencies, ...devDependencies });
  return names.filter((name) => !name.startsWith("@types/"));
}

export function workspacePatternsOf({ workspaces = [] }: Manifest): string[] {
  return Array.isArray(workspaces) ? workspaces : (workspaces.packages ?? []);
}

export function manifestIn(folder: string): Manifest | undefined {
  const path = join(folder, "package.json");
  try {
    return existsSync(path) ? Object(JSON.parse(decodeText(readFileSync(path)))) : undefined;
  } catch (error) {
    throw new UserError(`${path} cannot be read. ${messageOf(error)}`);
  }
}

/** A clone of an assignment's repository has no node_modules. */
export function requireInstalled({ folder, packageFolders }: Install): void {
  if (packageFolders.length === 0 && declaredIn(folder).length > 0)
    throw new UserError(
      `The project's packages are not installed. Run "npm install" in ${folder}.`,
    );
}

/** The real folders of those packages that are installed, by their path in the project. */
export function packagesIn(folder: string, packageFolders: string[]): Record<string, string> {
  const found = packageFolders.filter((path) => existsSync(join(folder, path)));
  return Object.fromEntries(found.map((path) => [path, realpathSync(join(folder, path))]));
}

export function readRefused(assignmentFolder: string): string[] {
  const path = join(assignmentFolder, REFUSED_FILE);
  return existsSync(path) ? (readFileSync(path, "utf8").match(/\S+/g) ?? []).sort() : [];
}

export function refusedNote(name: string): string {
  return `Your code imports ${name}, which this assignment does not allow.`;
}

/** What a script imports or mocks, going by its text. */
export function specifiersIn(code: string): string[] {
  return captures(IMPORT, code.replace(TYPE_IMPORT, ""));
}

/** The packages that code imports, and that the project in `folder` has not installed. */
export function importedPackages(code: Record<string, string>, folder: string): string[] {
  return importsBeyond(code, (name, importer) => isInstalled(name, importer, folder));
}

export function importsBeyond(
  code: Record<string, string>,
  isKnown: (name: string, importer: string) => boolean,
): string[] {
  // A bundler's settings may let code import "components/List" for one of its own files.
  const ownFolders = new Set(Object.keys(code).flatMap((path) => path.split("/").slice(0, -1)));
  const names = Object.entries(code).flatMap(([path, text]) =>
    specifiersIn(withoutComments(text))
      .filter((specifier) => !isBuiltin(specifier))
      .filter((specifier) => !ownFolders.has(/^@?([^/]+)\//.exec(specifier)?.[1] ?? "/"))
      .map(packageName)
      .filter((name) => PACKAGE_NAME.test(name) && !isKnown(name, path)),
  );
  return [...new Set(names)].sort();
}

function isInstalled(name: string, importer: string, folder: string): boolean {
  const above = posix.dirname(importer);
  if (existsSync(join(folder, above, "node_modules", name))) return true;
  return above !== "." && isInstalled(name, above, folder);
}
