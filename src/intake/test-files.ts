import { posix } from "node:path";
import { isJsonFile, pathInProject } from "../base/module-paths.js";
import type { Sources } from "../base/sources.js";

// Not "primality-test.ts", which may well be what a student is asked to write.
const TEST_NAME = /\.(test|spec)(\.[cm]?[jt]sx?)?$|(^|\/)test(\.[cm]?[jt]sx?)?$/i;
const TEST_FOLDER = /(^|\/)(tests?|__tests__|__mocks__)\//i;
/** Names that a test may have, and so may other code. */
const LOOSE_TEST_NAME = /(^|\/)(specs?\/|test[-_][^/]*$)|[-_](test|spec)\.\w+$/i;
const ENDING = /([._-](test|spec))?\.\w+$/i;

/** A test file's path in two: "test/queue.test.ts" is "test/queue" and ".test.ts". */
export function splitTestPath(path: string): { stem: string; ending: string } {
  const stem = path.replace(ENDING, "");
  return { stem, ending: path.slice(stem.length) };
}

/** Whether a path within a project, with or without its extension, is named as a test is. */
export function hasTestName(path: string): boolean {
  return TEST_NAME.test(path);
}

/** Whether a path within a project is that of a test, or of a helper in a folder of tests. */
export function isTestFile(path: string): boolean {
  return hasTestName(path) || TEST_FOLDER.test(path);
}

/** Whether a file that is known to call `it` or `test` is named or placed like a test. */
export function mayBeTestFile(path: string): boolean {
  return isTestFile(path) || LOOSE_TEST_NAME.test(path);
}

/** The paths in `sources.files` that hold the student's code: no tests, their helpers, or JSON. */
export function codeFilesOf({ files, entries }: Sources): string[] {
  return Object.keys(files).filter(
    (path) => !isJsonFile(path) && !isTestFile(pathInProject(path, entries)),
  );
}

const SETTINGS_NAME =
  /(^|\/)(\.[^/]+|package(-lock)?\.json|package\.yaml|browserslist|npm-shrinkwrap\.json|yarn\.lock|pnpm-[\w-]+\.yaml|[jt]sconfig(\.[\w.-]+)?\.json|(vite|vitest|jest|babel|eslint|prettier|postcss|tailwind|craco|ava|next|nuxt|svelte|vue)\.(config|setup|workspace|projects)(\.\w+)+|setupTests\.\w+)$/i;
const HELPER_FOLDER = /(^|\/)(__snapshots__|__fixtures__|fixtures|mocks)\//i;

/** Whether a file of this name steers npm, a compiler or a test runner. */
export function isSettingsFile(path: string): boolean {
  return SETTINGS_NAME.test(path);
}

/** Whether a path within a project is that of a test, or lies among tests' helpers and fixtures. */
export function belongsToTests(path: string): boolean {
  return isTestFile(path) || HELPER_FOLDER.test(path);
}

/** The folder of the exercise that a test belongs to: "maps/test/a.test.js" gives "maps". */
export function exerciseOf(path: string): string {
  return (
    posix.dirname(path).replace(/(^|\/)(src\/)?(tests?|specs?|__tests__|src)(\/.*)?$/i, "") || "."
  );
}
