// Allows or refuses packages that students have imported.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../base/errors.js";
import { writeAtomically } from "../../base/storage/atomic.js";
import { packageName } from "../../source/bundle/specifiers.js";
import { solutionIn, type Folders } from "../assignment/locate.js";
import { PACKAGE_NAME, readRefused, REFUSED_FILE } from "./packages.js";

/** A version or a tag, and never a URL, a path or another package's name. */
const VERSION = /^(.+?)(@\w[\w.-]*)?$/;

function nameOf(typed: string): string {
  const name = VERSION.exec(typed)?.[1] ?? "";
  if (PACKAGE_NAME.test(name) && packageName(name) === name) return name;
  throw new UserError(
    `"${typed}" is no package's name. Give names such as uuid or uuid@9, with commas between.`,
  );
}

/** Installs the allowed ones in the solution, from the registry and without their install scripts. */
export function decidePackages(folders: Folders, allow: string[], refuse: string[]): void {
  const [allowed, refused] = [allow.map(nameOf), refuse.map(nameOf)];
  const cwd = solutionIn(folders);
  if (!existsSync(join(cwd, "package.json")))
    throw new UserError(
      `${folders.id} is no project, as ${cwd} has no package.json. List what students may import under "packages" in grader.ts.`,
    );
  const both = allowed.find((name) => refused.includes(name));
  if (both) throw new UserError(`${both} is both allowed and refused. Choose one.`);
  if (allow.length > 0) {
    const args = [
      "install",
      "--ignore-scripts",
      "--no-audit",
      "--no-fund",
      "--include=dev",
      ...allow,
    ];
    // On Windows npm is a batch file. The names hold nothing that a shell would read.
    const npm = spawnSync("npm", args, {
      cwd,
      encoding: "utf8",
      shell: process.platform === "win32",
    });
    if (npm.status !== 0)
      throw new UserError(
        `npm could not install ${allow.join(", ")}, so nothing was graded. Check the names, or install them yourself in ${cwd}.\n${npm.error?.message ?? npm.stderr.trim()}`,
      );
  }
  const before = readRefused(folders.grader);
  const names = new Set([...before, ...refused].filter((name) => !allowed.includes(name)));
  if (before.length + names.size > 0)
    writeAtomically(
      join(folders.grader, REFUSED_FILE),
      [...names]
        .sort()
        .map((name) => `${name}\n`)
        .join(""),
    );
}
