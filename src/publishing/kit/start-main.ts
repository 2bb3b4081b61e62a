// Installs and starts Gradebox in a project's kit. It runs before any package is there, so it imports none.
// Gradebox lies within node_modules, which linters and runners pass over, in a folder that has its own
// packages. The course's packages and lockfile therefore stay as they are.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

export interface RuntimeArchive {
  /** The folders below the kit's own that have packages to install. */
  roots: string[];
  files: Record<string, string>;
}

const kit = fileURLToPath(new URL("..", import.meta.url));
// npm leaves a folder alone if its name begins with a dot.
const home = join(kit, "node_modules", ".gradebox");
const receipt = join(home, "installed");
const archive = readFileSync(new URL("runtime", import.meta.url), "utf8");
const digest = createHash("sha256").update(archive.trim()).digest("hex");

function npmInstall(cwd: string, flags = ""): boolean {
  // The outer npm's settings are inherited, which keeps its registry and proxy but also its folder.
  const command = `npm install --prefix . --global=false --no-audit --no-fund ${flags}`;
  return spawnSync(command, { cwd, shell: true, stdio: "inherit" }).status === 0;
}

function install(): boolean {
  const { roots, files } = JSON.parse(archive) as RuntimeArchive;
  for (const path of [receipt, join(home, "dist")]) rmSync(path, { recursive: true, force: true });
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), text);
  }
  return roots.every((root) => npmInstall(join(kit, root))) && npmInstall(home, "--omit=dev");
}

if (process.argv[2] === "--install") {
  if (install()) writeFileSync(receipt, digest);
  else process.exitCode = 1;
} else if (existsSync(receipt) && readFileSync(receipt, "utf8") === digest) {
  await import(pathToFileURL(join(home, "dist", "cli.js")).href);
} else {
  console.error(
    `gradebox: This kit is not installed yet. Run "npm install" in ${kit} first.\n` +
      'If your npm is set to ignore scripts, then also run "npm run postinstall" there.',
  );
  process.exitCode = 2;
}
