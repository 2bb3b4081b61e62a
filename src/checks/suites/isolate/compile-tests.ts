import { posix } from "node:path";
import {
  aliasedPath,
  findFile,
  isOwnImport,
  moduleKey,
  resolveImport,
  withoutExtension,
} from "../../../base/module-paths.js";
import { platformName } from "../../../base/node/catalogue.js";
import { compileAdapted } from "../../../source/bundle/compile.js";
import { CompilerBudget } from "../../../source/bundle/compiler-budget.js";
import { moduleId, type Module, type ModuleId } from "../../../source/bundle/modules.js";
import { locateLine, locateOffset } from "../../../source/bundle/places.js";
import { packageModule, whyNoPackage } from "../../../source/bundle/specifiers.js";
import { syntaxFailure, unresolvedModule } from "../../../source/bundle/unloadable.js";
import { runnerModuleId } from "../runner-modules.js";
import type { TestSources, TestTargets } from "../types.js";
import { adaptTestFile } from "./test-edits.js";
import type { CompiledTests } from "./types.js";

const CODE = /\.([cm]?[jt]s|json)$/i;
const MOCKS = /(^|\/)__mocks__\//;

/** Compiles every file, each alone, so that a broken one costs only what imports it. */
export async function compileTests(
  sources: TestSources,
  targets: TestTargets,
): Promise<CompiledTests> {
  const paths = Object.keys(sources.files).filter((path) => CODE.test(path));
  const follow = follower(paths, targets);
  const compiled: CompiledTests = {
    sources,
    modules: new Map(),
    origins: new Map(),
    manualMocks: {},
  };
  for (const path of paths) {
    const id = moduleId("test", path);
    compiled.modules.set(id, await compileFile(path, compiled, follow));
    if (MOCKS.test(path)) for (const key of mockedBy(path, follow)) compiled.manualMocks[key] = id;
  }
  return compiled;
}

/** Gives the module that an import leads to, or why there is none. */
type Follow = (specifier: string, importer: string) => ModuleId | { why: string };

function follower(paths: string[], { wanted, packages = {} }: TestTargets): Follow {
  const places = Object.fromEntries(wanted.files.map((name) => [name, `${name}.ts`]));
  const known = [...Object.values(places), ...paths];
  const project = { wanted, entries: places, find: (path: string) => findFile(known, path) };
  return (specifier, importer) => {
    const aliased = aliasedPath(specifier, wanted.aliases);
    if (!isOwnImport(specifier, wanted))
      return (
        runnerModuleId(specifier) ??
        packageModule(specifier, packages) ?? { why: whyNoPackage(specifier, packages) }
      );
    const meant = aliased ?? posix.join(posix.dirname(importer), specifier);
    const exact = moduleKey(meant);
    const helper = paths.find((path) => moduleKey(path) === exact);
    const isGraded = Object.values(places).some((path) => moduleKey(path) === exact);
    const isProvided = wanted.provided.some((name) => moduleKey(name) === exact);
    // A helper may have the name of a graded file, which must not be taken for an older upload.
    if (helper && !isGraded && !isProvided)
      return moduleId("test", findFile(paths, meant) ?? helper);
    const target = resolveImport(specifier, importer, project);
    if (target.kind === "nothing") return { why: "there is no such file" };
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
  const platform = platformName(name);
  const bare = platform ? moduleId("platform", platform) : follow(name, path);
  return [typeof bare === "string" ? bare : name];
}

async function compileFile(path: string, into: CompiledTests, follow: Follow): Promise<Module> {
  const text = into.sources.files[path]!;
  const adapt: Parameters<typeof compileAdapted>[3] = (file) =>
    adaptTestFile(file, /\.m[jt]s$/i.test(path));
  const compiled = await compileAdapted(path, text, new CompilerBudget(), adapt);
  if ("error" in compiled) {
    const location = compiled.line ? locateLine({ path, text }, compiled.line) : undefined;
    return { kind: "broken", failure: syntaxFailure(path, compiled.error, location) };
  }
  const { linked, ...stripped } = compiled;
  const { specifiers, needless, edits, ...code } = linked;
  const origin = { path, text, edits, ...stripped };
  into.origins.set(moduleId("test", path), origin);
  const links: Record<string, ModuleId> = {};
  for (const [specifier, offset] of specifiers) {
    if (platformName(specifier)) continue;
    const target = follow(specifier, path);
    links[specifier] =
      typeof target === "string" ? target : moduleId("unresolved", `test ${path} ${specifier}`);
    if (typeof target === "string") continue;
    into.modules.set(
      links[specifier],
      unresolvedModule(specifier, target.why, () => locateOffset(origin, offset)),
    );
  }
  // A file that mocks loads its imports itself, once the mocks are in place.
  const imports = code.code.includes("$hoisted0(") ? [] : code.imports;
  return { kind: "code", ...code, imports, path, links };
}
