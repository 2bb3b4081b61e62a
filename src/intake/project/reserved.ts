// Which paths a student's file may take in the project.
import { isScriptFile } from "../../base/file-kinds.js";
import { foldName } from "../../base/module-paths.js";
import { isClutter, isEnvFile } from "../clutter.js";
import { belongsToTests, isSettingsFile, mayBeTestFile } from "../test-files.js";
import type { KnownPaths } from "./known-paths.js";
import { folderOf, foldersOf } from "./names.js";

/**
 * "open" takes any file. "if-imported" takes one that the student's code names, and "if-tested" one
 * that their own graded tests name. A file at a "closed" path is never taken.
 */
export type Access = "open" | "if-imported" | "if-tested" | "closed";

const STEERS_RUNNER = /(^|\/)(__mocks__|__snapshots__)\/|\.snap$/i;
const MADE_BY_TOOL = /(^|\/)(dist|build|coverage|[^/]+\.zip)\/$/i;
// Some runners try `helper.web.js` before `helper.js`.
const LEFT_OUT_OF_IMPORTS = /(\.(web|native|ios|android))?\.\w+$/;
// A zip can hold names that no file system does.
const LONGEST_NAME = 255;
const LONGEST_PATH = 900;

/** The path by which a file can be imported with no extension, or else its whole path. */
function bareImport(path: string): string {
  const isResolved = isScriptFile(path) || /\.(json|node)$/.test(path);
  return isResolved ? path.replace(LEFT_OUT_OF_IMPORTS, "") : path;
}

function isWritable(path: string): boolean {
  const fits = (name: string): boolean => name !== ".." && Buffer.byteLength(name) <= LONGEST_NAME;
  return (
    !/^\/|[\0\\]/.test(path) &&
    Buffer.byteLength(path) <= LONGEST_PATH &&
    path.split("/").every(fits)
  );
}

export function accessIn(known: KnownPaths): (path: string) => Access {
  const ours = [...known.instructors].map(foldName);
  const files = new Set([...ours, ...[...known.students].map(foldName)]);
  const imports = new Set(
    ours.flatMap((path) => {
      const bare = bareImport(path);
      const folder = /^(.*)\/(index|package)$/.exec(bare)?.[1];
      return [path, bare, `${bare}/index`, ...(folder ? [folder, `${folder}/index`] : [])];
    }),
  );
  const theirFolders = new Set([...known.students].flatMap(foldersOf));
  const isModule = (path: string): boolean =>
    known.matchesOf(path).some((match) => match.path === path && known.modules.has(match.place));

  function isInTheWay(path: string): boolean {
    return (
      imports.has(path) ||
      imports.has(bareImport(path)) ||
      known.folders.has(`${path}/`) ||
      foldersOf(path).some((folder) => files.has(folder.slice(0, -1)))
    );
  }

  return (path) => {
    if (known.instructors.has(path)) return "closed";
    if (known.modules.has(path)) return "open";
    const isForTools = isEnvFile(path)
      ? isClutter(folderOf(path))
      : isSettingsFile(path) || isClutter(path);
    if (isForTools || STEERS_RUNNER.test(path)) return "closed";
    const isKnown = known.students.has(path);
    if (!isKnown && (isInTheWay(foldName(path)) || !isWritable(path))) return "closed";
    if (isModule(path)) return "open";
    if (belongsToTests(path)) return "if-tested";
    const isMade = foldersOf(path).some((one) => MADE_BY_TOOL.test(one) && !theirFolders.has(one));
    // A runner would start a file such as `mine_test.js` as one more test.
    const mayBeRun = isScriptFile(path) && mayBeTestFile(path);
    return !isKnown && (isMade || mayBeRun) ? "if-imported" : "open";
  };
}
