// The declaration files of installed packages, read whole so that no import leads to the disk.
import { readFileSync, realpathSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { findManifest } from "../../base/installation.js";
import { isDeclarationFile } from "../../base/module-paths.js";
import { filesIn } from "../../base/storage/folders.js";

/** The files below `folder` that `isWanted`, as text by path. */
export function readTexts(folder: string, isWanted: (path: string) => boolean): [string, string][] {
  const paths = filesIn(folder).filter(isWanted);
  return paths.map((path) => [path, readFileSync(join(folder, path), "utf8")]);
}

export function typesPackageOf(name: string): string {
  return `@types/${name.replace(/^@(.*)\//, "$1__")}`;
}

/** Those of these packages and of all that they depend on, by path within one node_modules. */
export function readDeclarations(names: string[], importer: string): Record<string, string> {
  const files: Record<string, string> = {};
  // Node's types are Gradebox's to supply.
  const visited = new Set(["@types/node"]);
  const isWanted = (path: string): boolean =>
    isDeclarationFile(path) || posix.basename(path) === "package.json";
  function visit(name: string, from: string): void {
    const found = visited.has(name) ? undefined : findManifest(name, from);
    if (!found) return;
    visited.add(name);
    const manifest = realpathSync(found);
    const texts = readTexts(dirname(manifest), isWanted);
    if (!texts.some(([path]) => isDeclarationFile(path))) return visit(typesPackageOf(name), from);
    for (const [path, text] of texts) files[`${name}/${path}`] = text;
    const { dependencies, peerDependencies } = JSON.parse(readFileSync(manifest, "utf8"));
    for (const next of Object.keys({ ...dependencies, ...peerDependencies })) visit(next, manifest);
  }
  for (const name of names) visit(name, importer);
  return files;
}
