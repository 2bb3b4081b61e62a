// A machine's own installs of projects' packages. Each holds manifests and packages, and no solution.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, renameSync } from "node:fs";
import { chmod } from "node:fs/promises";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import { messageOf, UserError } from "../../base/errors.js";
import { hashOf } from "../../base/hash.js";
import { makeFolder } from "../../base/storage/atomic.js";
import { writeFolder } from "../../base/storage/folders.js";
import { makeScratch, removeAbandoned } from "../../base/storage/scratch.js";
import { commandLine } from "../../base/text/command-line.js";
import type { PackageRecipe } from "../assignment/types.js";
import { decoded } from "../project/layout.js";
import { PACKAGE_NAME } from "../project/packages.js";
import { differencesIn, unbuiltIn } from "./installed.js";
import { LOCKFILES } from "./recipe.js";

const DRAFT = ".installing-";
const MOST_OUTPUT = 2_000;

/** "with-addons" also runs the install scripts of the packages that have native code. */
export type InstallPolicy = "never" | "without-scripts" | "with-addons";

export function storeFolder(): string {
  const { GRADEBOX_PACKAGES, XDG_CACHE_HOME } = process.env;
  return GRADEBOX_PACKAGES || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "gradebox");
}

/** The folder in which the recipe's packages are installed, and have been found complete. */
export async function storedPackages(
  recipe: PackageRecipe,
  policy: InstallPolicy,
  onNote?: (note: string) => void,
): Promise<string> {
  requireInside([
    ...[...recipe.roots, ...recipe.addons],
    ...Object.keys({ ...recipe.files, ...recipe.versions }),
  ]);
  // Native code fits only one version of Node.
  const key = hashOf([recipe.files, recipe.versions, process.versions.modules, process.arch]);
  const folder = join(storeFolder(), key);
  if (!existsSync(folder)) {
    if (policy === "never")
      throw new UserError(
        `The project's packages are not installed in ${folder}. Build the grader's image again from this export.`,
      );
    onNote?.(`Installing the project's packages in ${folder}.`);
    await install(recipe, folder);
  }
  requireVersions(folder, recipe, `Delete ${folder}, and they are installed again.`);
  if (policy === "with-addons" && unbuiltIn(folder, recipe).length > 0) {
    const names = unbuiltIn(folder, recipe).filter((name) => PACKAGE_NAME.test(name));
    for (const root of recipe.roots) await npm(join(folder, root), "rebuild", ...names);
  }
  const unbuilt = unbuiltIn(folder, recipe);
  if (unbuilt.length === 0) return folder;
  const homes = recipe.roots.map((root) => join(folder, root)).join(" and ");
  throw new UserError(
    `The native code of ${unbuilt.join(", ")} is not built here, as that takes an install script. ` +
      `If you trust it, run "${commandLine(["npm", "rebuild", ...unbuilt])}" in ${homes}.`,
  );
}

function requireInside(paths: string[]): void {
  const outside = paths.find((path) => isAbsolute(path) || path.split(/[/\\]/).includes(".."));
  if (outside !== undefined)
    throw new UserError(`The assignment names ${outside}, which lies outside its project.`);
}

function requireVersions(folder: string, recipe: PackageRecipe, cure: string): void {
  const [first] = differencesIn(folder, recipe);
  if (first)
    throw new UserError(
      `The project needs ${first.name} ${first.wanted}, but ${first.found ?? "none"} was installed. ${cure}`,
    );
}

/** The install gets its name only when it is whole, since several workers may share a store. */
async function install(recipe: PackageRecipe, folder: string): Promise<void> {
  makeFolder(storeFolder());
  await removeAbandoned(storeFolder(), DRAFT);
  const draft = await makeScratch(storeFolder(), DRAFT);
  try {
    writeFolder(draft.path, decoded(recipe.files));
    for (const cwd of recipe.roots.map((root) => join(draft.path, root))) {
      const verb = readdirSync(cwd).some((name) => LOCKFILES.includes(name)) ? "ci" : "install";
      const args = [verb, "--ignore-scripts", "--include=dev", "--include=optional"];
      // The instructor may have installed with this flag, which no file records.
      await npm(cwd, ...args).catch((error: unknown) =>
        npm(cwd, ...args, "--legacy-peer-deps").catch(() => Promise.reject(error)),
      );
    }
    requireVersions(
      draft.path,
      recipe,
      "Each package must come from a registry or from the project.",
    );
    // Students' code runs as another user.
    await chmod(draft.path, 0o755);
    renameSync(draft.path, folder);
  } catch (error) {
    if (!existsSync(folder)) throw error;
  } finally {
    draft.remove();
  }
}

async function npm(cwd: string, ...args: string[]): Promise<void> {
  const flags = ["--prefix", ".", "--global=false", "--no-audit", "--no-fund", "--umask=022"];
  // On Windows npm is a batch file. The words hold nothing that a shell would read.
  const child = spawn("npm", [...args, ...flags], {
    cwd,
    shell: process.platform === "win32",
    stdio: ["ignore", "ignore", "pipe"],
  });
  let said = "";
  child.stderr.on("data", (chunk) => (said = (said + String(chunk)).slice(-MOST_OUTPUT)));
  const [code] = await once(child, "close").catch((error: unknown) => [(said = messageOf(error))]);
  if (code === 0) return;
  throw new UserError(
    `"npm ${args[0]}" failed on the project's packages. Check that npm reaches its registry here, and that the solution's lockfile is up to date.\n${said.trim()}`,
  );
}
