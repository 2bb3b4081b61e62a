import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../src/base/installation.js";

const COMMIT = "eb27050";

/** The first release's command line, built from this repository's history and kept for next time. */
export function firstReleaseCli(): string {
  const folder = join(
    packageRoot,
    "node_modules",
    ".cache",
    `gradebox-${COMMIT}-node-${process.versions.modules}`,
  );
  const cli = join(folder, "dist", "cli.js");
  if (existsSync(cli)) return cli;
  mkdirSync(folder, { recursive: true });
  const archive = execFileSync("git", ["archive", COMMIT], {
    cwd: packageRoot,
    maxBuffer: Infinity,
  });
  execFileSync("tar", ["-x"], { cwd: folder, input: archive });
  execFileSync(process.execPath, [process.env.npm_execpath!, "ci"], {
    cwd: folder,
    stdio: "ignore",
  });
  return cli;
}
