// Runs after `npm install`, and on Node 20 compiles the sandbox. Later versions of Node get a
// prebuilt one from optionalDependencies. This one cannot be listed there, because its manifest
// accepts every Node, so npm would spend minutes trying to compile it on those too.
import { spawnSync } from "node:child_process";
import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";

// npm removes a package that no manifest lists, unless its name begins with a dot.
const NAME = ".isolated-vm-5";
const MANIFEST = {
  private: true,
  dependencies: { "isolated-vm": "5.0.4" },
  allowScripts: { "isolated-vm": true },
};

function loads() {
  try {
    createRequire(import.meta.url)(NAME);
    return true;
  } catch {
    return false;
  }
}

function compile() {
  // npm runs a package's scripts in that package's own folder.
  const target = resolve("node_modules", NAME);
  const workshop = `${target}-build`;
  mkdirSync(workshop, { recursive: true });
  try {
    writeFileSync(join(workshop, "package.json"), JSON.stringify(MANIFEST));
    // The outer npm's settings are inherited, which keeps its registry and proxy but also its -g.
    const command = "npm install --prefix . --global=false --location=project --no-audit --no-fund";
    const { status } = spawnSync(command, { cwd: workshop, shell: true, stdio: "inherit" });
    // Only grading needs the sandbox, and it names the cause, so the install goes on.
    if (status !== 0) return console.error("Gradebox's sandbox did not compile.");
    rmSync(target, { recursive: true, force: true });
    renameSync(join(workshop, "node_modules", "isolated-vm"), target);
  } finally {
    rmSync(workshop, { recursive: true, force: true });
  }
}

if (Number.parseInt(process.versions.node) < 22 && !loads()) compile();
