import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { buildPack } from "../assignment/build-pack.js";
import type { Folders } from "../assignment/locate.js";
import type { Outline, Pack } from "../assignment/types.js";
import { distPath, packageRoot } from "../installation.js";
import { sumPoints } from "../text/points.js";
import { createPool } from "../work/pool.js";
import { asJson, kitProjectFiles, RUNTIME_FOLDER } from "./kit-project.js";

export { RUNTIME_FOLDER };

export interface Kit {
  outline: Outline;
  /** Content by path, with forward slashes. */
  files: Map<string, string>;
}

/** The public checks, with what they need to know of the solution and of the hidden checks. */
async function studentPack(folders: Folders): Promise<Pack> {
  const [full, pack] = await Promise.all([
    buildPack(folders, "instructor"),
    buildPack(folders, "student"),
  ]);
  const pool = createPool(full, { jobs: 1 });
  const recorded = await pool
    .run({ kind: "record", sources: full.solution! })
    .finally(() => pool.close());
  const hidden = full.outline.checks.filter((check) => check.hidden);
  const withheld = { checks: hidden.length, points: sumPoints(hidden.map(({ points }) => points)) };
  return { ...pack, recorded, outline: { ...pack.outline, files: full.outline.files, withheld } };
}

/** A copy of the engine with one assignment in it, so that a kit needs no published Gradebox. */
function runtimeFiles(pack: Pack): [string, string][] {
  const read = (...path: string[]): string => readFileSync(distPath(...path), "utf8");
  const ours = JSON.parse(readFileSync(join(packageRoot, "package.json"), "utf8")) as Record<
    string,
    unknown
  >;
  const { name, version, license, type, engines, bin, optionalDependencies } = ours;
  const dependencies = JSON.parse(read("kit", "dependencies.json")) as unknown;
  const manifest = {
    name,
    version,
    license,
    type,
    engines,
    bin,
    exports: "./dist/index.js",
    dependencies,
    optionalDependencies,
  };
  const scripts = readdirSync(distPath("kit")).filter((file) => file.endsWith(".js"));
  return [
    ["package.json", asJson(manifest)],
    ["LICENSE", readFileSync(join(packageRoot, "LICENSE"), "utf8")],
    ["dist/build-id", read("build-id")],
    [`dist/assignments/${pack.id}.json`, JSON.stringify(pack)],
    ...scripts.map((file): [string, string] => [`dist/${file}`, read("kit", file)]),
    ...readdirSync(distPath("assets")).map((file): [string, string] => [
      `dist/assets/${file}`,
      read("assets", file),
    ]),
  ];
}

/** All that a student gets. It holds no solution and no hidden check. */
export async function makeKit(folders: Folders): Promise<Kit> {
  const pack = await studentPack(folders);
  const files = new Map([
    ...Object.entries({ ...kitProjectFiles(pack), ...pack.starter }),
    ...runtimeFiles(pack).map(([path, content]) => [`${RUNTIME_FOLDER}/${path}`, content] as const),
  ]);
  return { outline: pack.outline, files };
}
