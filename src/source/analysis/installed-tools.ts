// Finds a project's own TypeScript or ESLint, and its settings, on the instructor's machine.
import { existsSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { UserError } from "../../base/errors.js";
import { filesIn } from "../../base/storage/folders.js";
import { captures } from "../../base/text/captures.js";
import { decodeText } from "../../base/text/decode.js";
import { belongsToTests } from "../../intake/test-files.js";
import type { AssignmentOnDisk, InstalledTool, ToolPlace } from "./types.js";

const FLAT_CONFIG = /(^|\/)eslint\.config\.[cm]?[jt]s$/;
const ESLINTRC = /(^|\/)\.eslintrc(\.(c?js|json|ya?ml))?$/;
const TOOL_CONFIG = /(^|\/)(\.eslintrc|eslint\.config|tsconfig|package)[\w.-]*$/;
/** The values that name further settings. Others, such as `include`, may name the solution's code. */
const NAMED_SETTINGS =
  /\b(?:extends|parser|project|path)["']?\s*:\s*(\[[^\]]*\]|(?:- +\S+\s*)+|[^\s,]+)/g;

function textOf(folder: string, path: string): string {
  return decodeText(readFileSync(join(folder, path)));
}

export function isEslintrc(folder: string, path: string): boolean {
  if (posix.basename(path) !== "package.json") return ESLINTRC.test(path);
  return /"eslintConfig"\s*:/.test(textOf(folder, path));
}

/** The folder of `path` and each one above it, up to the project's own, which is ".". */
function foldersAbove(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === "." ? [folder] : [folder, ...foldersAbove(folder)];
}

/** The version of a package as a file of the project finds it, as in [8, 57]. */
function versionOf(name: string, root: string, from: string): [number, number] | undefined {
  const manifest = foldersAbove(from)
    .map((folder) => posix.join(folder, "node_modules", name, "package.json"))
    .find((path) => existsSync(join(root, path)));
  if (!manifest) return undefined;
  const { version } = JSON.parse(textOf(root, manifest)) as { version: string };
  return version.split(".", 2).map(Number) as [number, number];
}

function typePlaces(root: string, paths: string[]): ToolPlace[] {
  return paths
    .filter((path) => posix.basename(path) === "tsconfig.json")
    .flatMap((path) => {
      const tool = (["vue-tsc", "typescript"] as const).find((name) => versionOf(name, root, path));
      return tool ? { folder: posix.dirname(path), tool } : [];
    });
}

function lintPlaces(root: string, paths: string[]): ToolPlace[] {
  const flat = paths.filter((path) => FLAT_CONFIG.test(path));
  const places = new Map<string, ToolPlace["tool"]>();
  for (const path of flat) {
    const [major, minor] = versionOf("eslint", root, path) ?? [0, 0];
    if (major > 8 || (major === 8 && minor >= 23)) places.set(posix.dirname(path), "eslint");
  }
  for (const path of paths.filter((each) => isEslintrc(root, each))) {
    const above = foldersAbove(path);
    const hasFlat = (folder: string): boolean => flat.some((one) => posix.dirname(one) === folder);
    const [major] = versionOf("eslint", root, path) ?? [0];
    // As in ESLint, a flat config takes the place of an .eslintrc.
    if (above.some((folder) => places.get(folder) === "eslint")) continue;
    if (major >= 7 && major <= 9) {
      const home = above.find((folder) => paths.includes(posix.join(folder, "package.json")));
      places.set(home ?? ".", "eslintrc");
    } else if (major > 0 && !above.some(hasFlat)) {
      throw new UserError(
        `The ESLint ${major} in ${root} cannot be used with the settings in ${path}. Run "npm install --save-dev eslint@8" there, or move them to an eslint.config.js.`,
      );
    } else if (!above.some(hasFlat)) refuseEslintrc(join(root, path));
  }
  return [...places].map(([folder, tool]) => ({ folder, tool }));
}

/** Gradebox's own ESLint would mark by other rules than the course's. */
export function refuseEslintrc(file: string): never {
  throw new UserError(
    `Only a project's own ESLint can follow the settings in ${file}. Keep them in solution/, run "npm install --save-dev eslint@8" there, and give a suite its "command". Or give lints its "rules", or an eslint.config.js.`,
  );
}

/** The project's settings, with those that they name, wherever these lie. */
function settingsIn(root: string, paths: string[]): Record<string, string> {
  const configs = new Set(paths.filter((path) => TOOL_CONFIG.test(path) && !/-lock\./.test(path)));
  // The loop also visits what is added on the way.
  for (const config of configs) {
    const values = captures(NAMED_SETTINGS, textOf(root, config)).join(" ");
    for (const named of captures(/(?<![\w.])(\.\.?\/[\w@./-]+)/g, values)) {
      const stem = posix.join(posix.dirname(config), named);
      const endings = ["", ".json", ...(config.includes("tsconfig") ? [] : [".js"])];
      const path = endings.map((end) => stem + end).find((each) => paths.includes(each));
      if (path) configs.add(path);
    }
  }
  const texts = [...configs].map((path) => [path, textOf(root, path)]);
  // A config may take its ignores from this file, which `new` does not copy.
  const ignored = existsSync(join(root, ".gitignore")) ? textOf(root, ".gitignore") : "";
  return { ".gitignore": ignored, ...Object.fromEntries(texts) };
}

/** Undefined unless the assignment is a project that has the tool, and settings for it. */
export function installedTool(
  kind: "types" | "lint",
  { folder, project }: AssignmentOnDisk,
): InstalledTool | undefined {
  if (!project) return undefined;
  const root = join(folder, "solution");
  const paths = filesIn(root).filter((path) => !belongsToTests(path));
  const places = (kind === "lint" ? lintPlaces : typePlaces)(root, paths);
  if (places.length === 0) return undefined;
  const settings = Object.entries(settingsIn(root, paths));
  return {
    places,
    settings: Object.fromEntries(settings.filter(([path]) => !Object.hasOwn(project.shared, path))),
  };
}
