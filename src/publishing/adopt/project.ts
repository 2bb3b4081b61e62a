// Finds the project that a folder belongs to, and its files.
import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, join, posix, relative, sep } from "node:path";
import { messageOf, UserError } from "../../base/errors.js";
import { decodeText } from "../../base/text/decode.js";
import { matching } from "../../grading/assignment/files.js";
import { ProjectFiles } from "../../grading/assignment/project-files.js";

export interface Manifest {
  scripts?: Record<string, string>;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
  workspaces?: string[] | { packages?: string[] };
}

/** Paths other than `root` start from there, and are "." for the root itself. */
export interface FoundProject {
  /** The folder whose packages the tests use. */
  root: string;
  /** The folder that the instructor named, which holds the assignment's exercises. */
  scope: string;
  /** The folder of the nearest package.json, where `npm test` runs. */
  home: string;
  manifest: Manifest;
  files: ProjectFiles;
}

const MADE_BY_TOOLS = /(^|\/)(dist|build|coverage|gradebox-out)\/|^out\//;

export function requireFolder(folder: string): void {
  const found = statSync(folder, { throwIfNoEntry: false });
  if (!found) throw new UserError(`There is no folder ${folder}.`);
  if (!found.isDirectory())
    throw new UserError(`${folder} is a file. Give the project's folder, unpacked if it is a zip.`);
}

/** A folder's files, without what tools made and without any assignment that lies within it. */
export function openFolder(folder: string): ProjectFiles {
  requireFolder(folder);
  const files = ProjectFiles.inFolders(folder);
  const assignments = files.paths
    .filter((path) => path.endsWith("/grader.ts"))
    .map((path) => posix.dirname(path))
    .filter((path) => existsSync(join(folder, path, "solution")));
  return files.only(
    (path) =>
      !MADE_BY_TOOLS.test(path) &&
      !assignments.some((assignment) => isWithin(path, assignment)) &&
      statSync(files.places.get(path)!).isFile(),
  );
}

export function isWithin(path: string, folder: string): boolean {
  return folder === "." || path.startsWith(`${folder}/`);
}

function manifestIn(folder: string): Manifest | undefined {
  const path = join(folder, "package.json");
  try {
    return existsSync(path) ? Object(JSON.parse(decodeText(readFileSync(path)))) : undefined;
  } catch (error) {
    throw new UserError(`${path} cannot be read. ${messageOf(error)}`);
  }
}

function foldersFrom(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...foldersFrom(dirname(folder))];
}

/** `folder` may be a whole project, one of its workspaces, or a folder of its exercises. */
export function findProject(folder: string): FoundProject {
  requireFolder(folder);
  const pathFrom = (root: string, to: string): string =>
    relative(root, to).replaceAll(sep, "/") || ".";
  const nearest = foldersFrom(folder).find(manifestIn);
  // A course folder that has only Gradebox installed is no project.
  const home =
    nearest && (nearest === folder || manifestIn(nearest)!.scripts?.test) ? nearest : folder;
  const manifest = manifestIn(home) ?? {};
  const root =
    foldersFrom(dirname(home)).find((above) => {
      const { workspaces = [] } = manifestIn(above) ?? {};
      const patterns = Array.isArray(workspaces) ? workspaces : (workspaces.packages ?? []);
      const isMember = patterns.some((each) => matching([pathFrom(above, home)], each).length > 0);
      return isMember || existsSync(join(above, "pnpm-workspace.yaml"));
    }) ?? home;
  const declared = [manifest, manifestIn(root) ?? {}].flatMap((each) =>
    Object.keys({ ...each.dependencies, ...each.devDependencies }),
  );
  const absent = declared.find(
    (name) => ![home, root].some((place) => existsSync(join(place, "node_modules", name))),
  );
  if (absent)
    throw new UserError(
      `The project needs ${absent}, which is not installed. Run "npm install" in ${root}, and then this again.`,
    );
  return {
    root,
    scope: pathFrom(root, folder),
    home: pathFrom(root, home),
    manifest,
    files: openFolder(root),
  };
}

/** The files of another copy of the project, which may be of the whole or only of its scope. */
export function openCopy(folder: string, { files, scope }: FoundProject): ProjectFiles {
  const copy = openFolder(folder);
  const moved = new ProjectFiles(
    new Map([...copy.places].map(([path, file]) => [posix.join(scope, path), file])),
  );
  const fit = ({ paths }: ProjectFiles): number =>
    paths.filter((path) => isWithin(path, scope) && files.places.has(path)).length;
  return (fit(copy) > fit(moved) ? copy : moved).only((path) => isWithin(path, scope));
}
