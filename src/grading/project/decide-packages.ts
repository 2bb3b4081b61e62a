// Allows or refuses packages that students have imported.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { UserError } from "../../base/errors.js";
import { writeAtomically } from "../../base/storage/atomic.js";
import { commandLine } from "../../base/text/command-line.js";
import type { Pack } from "../assignment/types.js";
import { PACKAGE_NAME, REFUSED_FILE } from "./packages.js";

/** A version or a tag may follow the name. */
const VERSION = /(?<=.)@\w[\w.-]*$/;
/** npm takes such a name for a file. */
const ARCHIVE = /\.(tgz|tar|tar\.gz)$/i;

function nameOf(typed: string): string {
  const name = typed.replace(VERSION, "");
  if (PACKAGE_NAME.test(name) && !ARCHIVE.test(typed)) return name;
  throw new UserError(
    `"${typed}" is no package's name. Give names such as uuid or uuid@9, with commas between.`,
  );
}

/** From the registry, and without install scripts. */
function install(packages: string[], cwd: string): void {
  // Without a manifest here, npm would install in some folder above.
  if (!existsSync(join(cwd, "package.json"))) writeAtomically(join(cwd, "package.json"), "{}\n");
  const flags = ["--ignore-scripts", "--no-audit", "--no-fund", "--include=dev"];
  // On Windows npm is a batch file. The names hold nothing that a shell would read.
  const shell = process.platform === "win32";
  const npm = spawnSync("npm", ["install", ...flags, ...packages], {
    cwd,
    encoding: "utf8",
    shell,
  });
  if (npm.status === 0) return;
  throw new UserError(
    `npm could not install ${packages.join(", ")}, so nothing was graded. Check the names, or install them yourself in ${cwd}.\n${npm.error?.message ?? npm.stderr.trim()}`,
  );
}

/** Changes the assignment's folder, which must then be packed again. */
export function decidePackages(
  { id, project, installed }: Pack,
  allow: string[],
  refuse: string[],
): void {
  const [allowed, refused] = [allow.map(nameOf), refuse.map(nameOf)];
  if (!project || !installed)
    throw new UserError(
      `No suite of ${id} has a "command", so it has no project to install in. List what students may import under "packages" in grader.ts.`,
    );
  const { folder } = installed;
  const both = allowed.find((name) => refused.includes(name));
  if (both) throw new UserError(`${both} is both allowed and refused. Choose one.`);
  const present = refused.find((name) => existsSync(join(folder, "node_modules", name)));
  if (present)
    throw new UserError(
      `${present} is installed in the project, so every student can import it. To refuse it, first run "${commandLine(["npm", "uninstall", present])}" in ${folder}.`,
    );
  if (allow.length > 0) install(allow, folder);

  const before = project.refusedPackages;
  const names = [...new Set([...before, ...refused])].filter((name) => !allowed.includes(name));
  const lines = names.sort().map((name) => `${name}\n`);
  if (before.length + names.length > 0)
    writeAtomically(join(dirname(folder), REFUSED_FILE), lines.join(""));
}
