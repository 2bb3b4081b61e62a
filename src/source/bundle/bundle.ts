import { posix } from "node:path";
import {
  fileNameOf,
  findFile,
  importedPath,
  isOwnImport,
  pathInProject,
  resolveImport,
  withoutExtension,
} from "../../base/module-paths.js";
import { platformName } from "../../base/node/catalogue.js";
import type { Sources, Wanted } from "../../base/sources.js";
import { compile, hasExperimentalDecorators } from "./compile.js";
import { CompilerBudget } from "./compiler-budget.js";
import { factoryText } from "./link.js";
import { moduleId, type Module, type ModuleId, type Modules } from "./modules.js";
import { locateLine, locateOffset } from "./places.js";
import { packageModule, whyNoPackage } from "./specifiers.js";
import { missingFileFailure, syntaxFailure, unresolvedModule } from "./unloadable.js";

/** A submission's modules, compiled one by one so that a broken file costs only what imports it. */
export interface Bundle {
  modules: Modules;
  notes: string[];
}

export interface BundleOptions {
  wanted: Wanted;
  /** The module behind each specifier of the packages that the assignment allows. */
  packages?: Record<string, ModuleId>;
  /** The assignment's data files, in base64 by path. Those that are JSON can be imported. */
  data?: Record<string, string>;
  owner?: "student" | "solution";
}

const MOST_NOTES = 20;

/** Compiles, from memory, the graded files and whatever they import. */
export async function bundleSubmission(sources: Sources, options: BundleOptions): Promise<Bundle> {
  const { wanted, packages = {}, data = {}, owner = "student" } = options;
  const modules: Modules = new Map();
  const notes = new Set<string>();
  const paths = Object.keys(sources.files);
  const experimentalDecorators = hasExperimentalDecorators(Object.values(sources.files));
  const project = {
    wanted,
    entries: sources.entries,
    find: (path: string) => findFile(paths, path),
  };

  /** The module that an import leads to, or why there is none. */
  function follow(
    specifier: string,
    importer: string,
    helpers: Map<ModuleId, string>,
  ): ModuleId | { why: string } {
    if (!isOwnImport(specifier, wanted)) {
      const file = packageModule(specifier, packages);
      return file ?? { why: whyNoPackage(specifier, packages) };
    }
    const target = resolveImport(specifier, importer, project);
    const meant = importedPath(specifier, pathInProject(importer, sources.entries), wanted.aliases);
    const isCode = target.kind !== "nothing" && !(target.kind === "file" && isJson(target.path));
    const dataFile = isCode ? undefined : findFile(Object.keys(data).filter(isJson), meant);
    if (dataFile) {
      const id = moduleId("data", dataFile);
      if (!modules.has(id))
        modules.set(
          id,
          jsonModule(dataFile, new TextDecoder().decode(Buffer.from(data[dataFile]!, "base64"))),
        );
      return id;
    }
    if (target.kind === "nothing") {
      const refused = findFile(Object.keys(sources.problems), target.path);
      return { why: refused ? sources.problems[refused]! : "no such file was handed in" };
    }
    if (target.kind !== "file") return moduleId(target.kind, target.name);
    if (differsInCase(specifier, target.path) && notes.size < MOST_NOTES)
      notes.add(`${importer} imports "${specifier}", which was taken to mean ${target.path}.`);
    helpers.set(moduleId(owner, target.path), target.path);
    return moduleId(owner, target.path);
  }

  async function compileFile(
    path: string,
    helpers: Map<ModuleId, string>,
    budget: CompilerBudget,
  ): Promise<Module> {
    const text = sources.files[path]!;
    const compiled = await compile(path, text, budget, experimentalDecorators);
    if ("error" in compiled) {
      const location = compiled.line ? locateLine({ path, text }, compiled.line) : undefined;
      return { kind: "broken", failure: syntaxFailure(path, compiled.error, location) };
    }
    const { linked, ...stripped } = compiled;
    const { specifiers, needless, edits, ...code } = linked;
    const origin = owner === "student" ? { path, text, edits, ...stripped } : undefined;
    const links: [string, ModuleId][] = [];
    for (const [specifier, offset] of specifiers) {
      if (platformName(specifier)) continue;
      const target = follow(specifier, path, helpers);
      const id =
        typeof target === "string"
          ? target
          : moduleId("unresolved", `${owner} ${path} ${specifier}`);
      links.push([specifier, id]);
      if (typeof target === "string") continue;
      // Editors add such imports unasked. TypeScript drops them, and they cost nothing in JavaScript.
      if (needless.has(specifier)) {
        modules.set(id, jsonModule(specifier, "{}"));
        continue;
      }
      modules.set(
        id,
        unresolvedModule(specifier, target.why, () => origin && locateOffset(origin, offset)),
      );
    }
    const place = pathInProject(path, sources.entries);
    return { kind: "code", ...code, path: place, links: Object.fromEntries(links), origin };
  }

  for (const name of wanted.files) {
    const entry = sources.entries[name];
    if (entry === undefined) {
      const failure = missingFileFailure(sources, name, fileNameOf(name, wanted));
      modules.set(moduleId("graded", name), { kind: "broken", failure });
      continue;
    }
    const pending = new Map([[moduleId("graded", name), entry]]);
    // A budget for each graded file, so that one file's slow helpers cost no other file.
    const budget = new CompilerBudget();
    // The loop also visits the helpers that are added on the way.
    for (const [id, path] of pending) {
      if (!modules.has(id)) modules.set(id, await compileFile(path, pending, budget));
    }
  }
  return { modules, notes: [...notes] };
}

function isJson(path: string): boolean {
  return /\.json$/i.test(path);
}

function jsonModule(path: string, json: string): Module {
  const code = factoryText(`module.exports = JSON.parse(${JSON.stringify(json)});`);
  const unlinked = { links: {}, imports: [], exportNames: [], changingExports: [] };
  return { kind: "code", path, code, isAsync: false, ...unlinked };
}

function differsInCase(specifier: string, path: string): boolean {
  const [asked, found] = [specifier, path].map((each) => withoutExtension(posix.basename(each)));
  return asked !== found && asked!.toLowerCase() === found!.toLowerCase();
}
