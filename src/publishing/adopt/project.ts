// Finds the project that a folder belongs to, and its files.
import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { dirname, join, posix, relative, sep } from "node:path";
import { UserError } from "../../base/errors.js";
import { foldersFrom } from "../../base/storage/folders.js";
import { matching } from "../../grading/assignment/files.js";
import { ProjectFiles } from "../../grading/assignment/project-files.js";
import { usesOf } from "../../grading/assignment/test-imports.js";
import {
  declaredIn,
  describeInstall,
  manifestIn,
  packagesIn,
  workspacePatternsOf,
  type Manifest,
} from "../../grading/project/packages.js";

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
  /** The real folders of its installed packages, by their path in the project. */
  packages: Record<string, string>;
}

const MADE_BY_TOOLS = /(^|\/)(dist|build|coverage|gradebox-out)\/|^out\//;

function requireFolder(folder: string): void {
  const found = statSync(folder, { throwIfNoEntry: false });
  if (!found) throw new UserError(`There is no folder ${folder}.`);
  if (!found.isDirectory())
    throw new UserError(`${folder} is a file. Give the project's folder, unpacked if it is a zip.`);
}

/** A folder's files, without what tools made and without any assignment that lies within it. */
function openFolder(folder: string): ProjectFiles {
  requireFolder(folder);
  const files = ProjectFiles.inFolders(folder);
  const assignments = files.paths
    .filter((path) => path.endsWith("/grader.ts"))
    .map((path) => posix.dirname(path))
    .filter((path) => existsSync(join(folder, path, "solution")));
  return files.only(
    (path) =>
      !MADE_BY_TOOLS.test(path) &&
      !assignments.some((assignment) => liesBelow(path, assignment)) &&
      statSync(files.places.get(path)!).isFile(),
  );
}

export function liesBelow(path: string, folder: string): boolean {
  return folder === "." || path.startsWith(`${folder}/`);
}

export function pathFrom(root: string, to: string): string {
  return relative(root, to).replaceAll(sep, "/") || ".";
}

/** `folder` may be a whole project, one of its workspaces, or a folder of its exercises. */
export function findProject(folder: string): FoundProject {
  requireFolder(folder);
  const nearest = foldersFrom(folder).find(manifestIn);
  // A course folder that has only Gradebox installed is no project.
  const home =
    nearest && (nearest === folder || manifestIn(nearest)!.scripts?.test) ? nearest : folder;
  const root = foldersFrom(dirname(home)).find((above) => hasWorkspace(above, home)) ?? home;
  return {
    root,
    scope: pathFrom(root, folder),
    home: pathFrom(root, home),
    manifest: manifestIn(home) ?? {},
    files: openFolder(root),
    packages: findPackages(root, home),
  };
}

function hasWorkspace(root: string, member: string): boolean {
  const patterns = workspacePatternsOf(manifestIn(root) ?? {});
  const isListed = patterns.some((each) => matching([pathFrom(root, member)], each).length > 0);
  return isListed || existsSync(join(root, "pnpm-workspace.yaml"));
}

/** As under Node, a folder above the project may hold its packages. */
function findPackages(root: string, home: string): FoundProject["packages"] {
  const declared = [home, root].flatMap(declaredIn);
  // The packages of a folder above take the place of the root's, so only a workspace's add to them.
  const workspace = home === root ? [] : [home];
  const absentFrom = (folder: string): string | undefined =>
    declared.find(
      (name) =>
        ![...workspace, folder].some((each) => existsSync(join(each, "node_modules", name))),
    );
  const own = packagesIn(root, describeInstall(root).packageFolders);
  const installed = foldersFrom(root).find((folder) => absentFrom(folder) === undefined);
  if (installed === root) return own;
  if (installed) return { ...own, node_modules: realpathSync(join(installed, "node_modules")) };
  throw new UserError(
    `The project needs ${absentFrom(root)}, which is not installed. Run "npm install" in ${root}, and then this again.`,
  );
}

export function dotFilesIn({ root, home }: FoundProject): string[] {
  return readdirSync(join(root, home)).filter((name) => name.startsWith("."));
}

/** The scope's files, those in the folders above it that `keepsAbove`, and whatever these import. */
export async function filesInScope(
  { files, scope }: FoundProject,
  keepsAbove: (path: string) => boolean = () => true,
): Promise<ProjectFiles> {
  if (scope === ".") return files;
  const isAbove = (path: string): boolean => liesBelow(scope, posix.dirname(path));
  const roots = files.paths.filter(
    (path) => liesBelow(path, scope) || (isAbove(path) && keepsAbove(path)),
  );
  const used = new Set((await usesOf(roots, files, undefined)).files);
  return files.only((path) => used.has(path));
}

/** The files of another copy of the project, which may be of the whole or only of its scope. */
export function openCopy(folder: string, { files, scope }: FoundProject): ProjectFiles {
  const copy = openFolder(folder);
  const moved = new ProjectFiles(
    new Map([...copy.places].map(([path, file]) => [posix.join(scope, path), file])),
  );
  const fit = ({ paths }: ProjectFiles): number =>
    paths.filter((path) => liesBelow(path, scope) && files.places.has(path)).length;
  return (fit(copy) > fit(moved) ? copy : moved).only((path) => liesBelow(path, scope));
}
