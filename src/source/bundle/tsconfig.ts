// Reads what a project's tsconfig.json says about running code, as Vite does. TypeScript's own
// reader would take longer to load than the rest of packing takes.
import { readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, relative, resolve } from "node:path";
import { tokenizer } from "acorn";
import picomatch from "picomatch";
import { messageOf, UserError } from "../../base/errors.js";
import type { TypeScriptOptions } from "../../base/sources.js";
import { decodeText } from "../../base/text/decode.js";

interface Config {
  extends?: string | string[];
  compilerOptions?: Partial<TypeScriptOptions> & { target?: string };
  references?: { path: string }[];
  /** Once read, these two hold absolute paths. */
  files?: string[];
  include?: string[];
}

/** Undefined if `folder` has no tsconfig.json. `modules` are the graded ones, without extensions. */
export function readTypeScriptOptions(
  folder: string,
  modules: string[],
): TypeScriptOptions | undefined {
  const file = resolve(folder, "tsconfig.json");
  if (!isFile(file)) return undefined;
  const root = readConfig(file);
  // In Vite's templates, the root only refers to one config for the app and one for its tools.
  const referred = (root.references ?? []).map(({ path }) => readConfig(find(`./${path}`, file)));
  const paths = modules.map((module) => `${module}.ts`);
  const { compilerOptions = {} } =
    [root, ...referred].find((config) => covers(config, folder, paths)) ?? root;
  const { target = "", useDefineForClassFields, experimentalDecorators } = compilerOptions;
  const hasFields = /^esnext$/i.test(target) || Number(target.slice("es".length)) >= 2022;
  return {
    useDefineForClassFields: useDefineForClassFields ?? hasFields,
    experimentalDecorators: experimentalDecorators === true,
  };
}

function isFile(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isFile() === true;
}

function covers({ files, include }: Config, folder: string, paths: string[]): boolean {
  if (!files && !include) return true;
  const patterns = [...(files ?? []), ...(include ?? [])]
    .map((each) => relative(folder, each).replaceAll("\\", "/") || "**")
    .flatMap((each) => [each, `${each}/**`]);
  return paths.some((path) => picomatch.isMatch(path, patterns));
}

function readConfig(file: string, extenders: string[] = []): Config {
  if (extenders.includes(file)) throw new UserError(`${file} extends itself. Mend its "extends".`);
  const own = parseConfig(file);
  for (const key of ["files", "include"] as const)
    if (own[key]) own[key] = [own[key]].flat().map((each) => resolve(dirname(file), each));
  const bases = [own.extends ?? []]
    .flat()
    .map((name) => readConfig(find(name, file), [...extenders, file]));
  const merged = [...bases, own].reduce((base, next) => ({
    ...base,
    ...next,
    compilerOptions: { ...base.compilerOptions, ...next.compilerOptions },
  }));
  return { ...merged, references: own.references };
}

/** It is JSON that may have comments and trailing commas. */
function parseConfig(file: string): Config {
  const text = decodeText(readFileSync(file));
  try {
    const json = [...tokenizer(text, { ecmaVersion: "latest" })]
      .map(({ start, end }) => text.slice(start, end))
      .filter((token, at, all) => token !== "," || !/^[\]}]$/.test(all[at + 1] ?? ""));
    return Object(JSON.parse(json.join("") || "{}")) as Config;
  } catch (error) {
    throw new UserError(`${file} is not valid JSON. Mend it: ${messageOf(error)}`);
  }
}

/** The config that a path or a package's name means. A package may offer it only as an export. */
function find(name: string, from: string): string {
  const require = createRequire(from);
  for (const candidate of [name, `${name}.json`, `${name}/tsconfig.json`]) {
    const folders = require.resolve.paths(candidate) ?? [];
    const found = folders.map((folder) => join(folder, candidate)).find(isFile);
    if (found) return found;
  }
  try {
    return require.resolve(name);
  } catch {
    throw new UserError(
      `${from} builds on "${name}", which is not there. Install it, or copy it to that place.`,
    );
  }
}
