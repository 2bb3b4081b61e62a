// The tools are required by name and never imported, so that no bundle, kit or fingerprint holds
// them unless its assignment uses them.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import type TypeScript from "typescript";
import { UserError } from "../../base/errors.js";
import { findManifest, packageRoot } from "../../base/installation.js";

export const NODE_TYPES = "types-node-24";
export const TYPE_TOOLS = ["typescript", NODE_TYPES];
export const LINT_TOOLS = [...TYPE_TOOLS, "eslint", "typescript-eslint", "@eslint/js", "globals"];

const require = createRequire(join(packageRoot, "package.json"));

export function manifestOfTool(name: string): string {
  const path = findManifest(name);
  if (path) return path;
  throw new UserError(`Types and lint need ${name}, which is not installed. Run "npm install".`);
}

/** Each tool's version, in the form that a package.json asks for it. */
export function toolVersions(names: string[]): Record<string, string> {
  return Object.fromEntries(
    names.map((alias) => {
      const { name, version } = JSON.parse(readFileSync(manifestOfTool(alias), "utf8"));
      return [alias, name === alias ? version : `npm:${name}@${version}`];
    }),
  );
}

/** Another version could give another mark. */
export function requireVersions(wanted: Record<string, string>): void {
  const installed = toolVersions(Object.keys(wanted));
  const other = Object.keys(wanted).find((name) => installed[name] !== wanted[name]);
  if (!other) return;
  throw new UserError(
    `This assignment is marked with ${other} ${wanted[other]}, but ${installed[other]} is ` +
      `installed in ${packageRoot}. Install the same version.`,
  );
}

let loaded: typeof TypeScript | undefined;

export function typescript(): typeof TypeScript {
  return (loaded ??= require("typescript") as typeof TypeScript);
}

/** One of the lint tools, or a part of one, as an ESLint config would import it. */
export function requireLintTool<Tool>(specifier: string): Tool {
  const besideParser = createRequire(require.resolve("typescript-eslint"));
  // npm may have given the parser the course's own TypeScript, which cannot read our syntax trees.
  typescript();
  require.cache[besideParser.resolve("typescript")] = require.cache[require.resolve("typescript")];
  return (specifier.startsWith("@typescript-eslint/") ? besideParser : require)(specifier) as Tool;
}
