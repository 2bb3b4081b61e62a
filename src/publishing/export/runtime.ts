import { readFileSync } from "node:fs";
import { join } from "node:path";
import { distPath, packageRoot } from "../../base/installation.js";
import { filesUnder } from "../../base/storage/folders.js";
import type { Pack } from "../../grading/assignment/types.js";
import { toolsOf } from "../../source/analysis/types.js";

/** Content by path, with forward slashes. */
export type Files = Record<string, string>;

export function asJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

export function inFolder<Content>(
  folder: string,
  files: Record<string, Content>,
): Record<string, Content> {
  return Object.fromEntries(
    Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]),
  );
}

function builtFiles(folder: string): Files {
  return Object.fromEntries(
    filesUnder(distPath(folder)).map((path) => [
      path,
      readFileSync(distPath(folder, path), "utf8"),
    ]),
  );
}

/** The Gradebox package with one assignment in it, so that whatever carries it needs no release. */
export function runtimeFiles(pack: Pack): Files {
  const read = (name: string): string => readFileSync(join(packageRoot, name), "utf8");
  const ours = JSON.parse(read("package.json")) as Record<string, unknown>;
  const { name, version, license, type, engines, bin, optionalDependencies, allowScripts } = ours;
  const {
    "dependencies.json": dependencies,
    "left-out.json": leftOut,
    ...scripts
  } = builtFiles("kit");
  const assets = builtFiles("assets");
  for (const name of JSON.parse(leftOut!) as string[]) delete assets[name];
  return {
    "package.json": asJson({
      ...{ name, version, license, type, engines, bin },
      exports: "./dist/index.js",
      dependencies: { ...JSON.parse(dependencies!), ...toolsOf(pack.prepared) } as unknown,
      optionalDependencies,
      scripts: { postinstall: "node install-sandbox.js" },
      allowScripts,
    }),
    "install-sandbox.js": read("scripts/install-sandbox.js"),
    LICENSE: read("LICENSE"),
    "dist/build-id": read("dist/build-id"),
    [`dist/assignments/${pack.id}.json`]: JSON.stringify(pack),
    ...inFolder("dist", scripts),
    ...inFolder("dist/assets", assets),
  };
}
