import { createRequire } from "node:module";

/** Put there by install-sandbox.js. */
const COMPILED_ENGINE = ".isolated-vm-5";

const ENGINES = [
  { name: "isolated-vm-7", oldestNode: 24 },
  { name: "isolated-vm-6", oldestNode: 22 },
  { name: COMPILED_ENGINE, oldestNode: 20 },
];

function isInstalled(name: string): boolean {
  try {
    createRequire(import.meta.url).resolve(`${name}/package.json`);
    return true;
  } catch {
    return false;
  }
}

/** The builds of isolated-vm that npm installed and that suit this Node, newest first. */
export function installedEngines(): string[] {
  const node = Number.parseInt(process.versions.node);
  return ENGINES.filter(({ name, oldestNode }) => node >= oldestNode && isInstalled(name)).map(
    ({ name }) => name,
  );
}

/** The line to show before running other people's code on the build that lacks a security fix. */
export function sandboxNotice(): string | null {
  if (installedEngines()[0] !== COMPILED_ENGINE) return null;
  return "Note: the sandbox is isolated-vm 5.0.4, which lacks the fix for GHSA-864f-rcv7-6rh4. Node 22 or later has the fix.";
}
