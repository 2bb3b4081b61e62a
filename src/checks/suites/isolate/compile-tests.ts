import {
  findFile,
  importedPath,
  isCodeFile,
  isJsonFile,
  isOwnImport,
  moduleKey,
  resolveImport,
  withoutExtension,
} from "../../../base/module-paths.js";
import { builtInName } from "../../../base/node/catalogue.js";
import type { TypeScriptOptions } from "../../../base/sources.js";
import { compile } from "../../../source/bundle/compile.js";
import { CompilerBudget } from "../../../source/bundle/compiler-budget.js";
import { fileModule, type ImportTarget } from "../../../source/bundle/file-module.js";
import { moduleId, type Module } from "../../../source/bundle/modules.js";
import { packageTarget } from "../../../source/bundle/specifiers.js";
import { runnerModuleId } from "../runner-modules.js";
import type { TestSources, TestTargets } from "../types.js";
import { adaptTestFile } from "./test-edits.js";
import type { CompiledTests } from "./types.js";

const MOCKS = /(^|\/)__mocks__\//;

/** Compiles every file, each alone, so that a broken one costs only what imports it. */
export async function compileTests(
  sources: TestSources,
  targets: TestTargets,
): Promise<CompiledTests> {
  const paths = Object.keys(sources.files).filter((path) => isCodeFile(path) || isJsonFile(path));
  const follow = follower(paths, targets);
  const compiled: CompiledTests = {
    sources,
    modules: new Map(),
    origins: new Map(),
    manualMocks: {},
  };
  for (const path of paths) {
    const id = moduleId("test", path);
    compiled.modules.set(id, await compileFile(path, compiled, follow, targets.wanted.typescript));
    if (MOCKS.test(path)) for (const key of mockedBy(path, follow)) compiled.manualMocks[key] = id;
  }
  return compiled;
}

type Follow = (specifier: string, importer: string) => ImportTarget;

function follower(paths: string[], { wanted, packages = {} }: TestTargets): Follow {
  const places = Object.fromEntries(wanted.files.map((name) => [name, `${name}.ts`]));
  const known = [...Object.values(places), ...paths];
  const project = { wanted, entries: places, find: (path: string) => findFile(known, path) };
  return (specifier, importer) => {
    if (!isOwnImport(specifier, wanted))
      return runnerModuleId(specifier) ?? packageTarget(specifier, packages);
    const meant = importedPath(specifier, importer, wanted.aliases);
    const exact = moduleKey(meant);
    const helper = paths.find((path) => moduleKey(path) === exact);
    const isGraded = Object.values(places).some((path) => moduleKey(path) === exact);
    const isProvided = wanted.provided.some((name) => moduleKey(name) === exact);
    // A helper may have the name of a graded file, which must not be taken for an older upload.
    if (helper && !isGraded && !isProvided)
      return moduleId("test", findFile(paths, meant) ?? helper);
    const target = resolveImport(specifier, importer, project);
    if (target.kind === "nothing") return { why: "there is no such file", path: meant };
    return target.kind === "file"
      ? moduleId("test", target.path)
      : moduleId(target.kind, target.name);
  };
}

/** `lib/__mocks__/db.ts` stands in for `lib/db.ts`, and `__mocks__/axios.js` for a package. */
function mockedBy(path: string, follow: Follow): string[] {
  const name = withoutExtension(path.replace(/^(.*\/)?__mocks__\//, ""));
  const beside = follow(`./${name}`, path.replace(/__mocks__\/.*/, "index.ts"));
  if (typeof beside === "string") return [beside];
  const platform = builtInName(name);
  const bare = platform ? moduleId("platform", platform) : follow(name, path);
  return [typeof bare === "string" ? bare : name];
}

async function compileFile(
  path: string,
  into: CompiledTests,
  follow: Follow,
  typescript: TypeScriptOptions | undefined,
): Promise<Module> {
  const text = into.sources.files[path]!;
  const compiled = await compile(path, text, new CompilerBudget(), {
    typescript,
    adapt: (file) => adaptTestFile(file, /\.m[jt]s$/i.test(path)),
  });
  const followFrom = (specifier: string): ImportTarget => follow(specifier, path);
  const module = fileModule({ owner: "test", path, text }, compiled, followFrom, into.modules);
  if (module.kind !== "code") return module;
  const { origin, ...code } = module;
  into.origins.set(moduleId("test", path), origin!);
  // A file that mocks loads its imports itself, once the mocks are in place.
  return code.code.includes("$hoisted0(") ? { ...code, imports: [] } : code;
}
