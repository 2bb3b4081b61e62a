import { posix } from "node:path";
import {
  fileNameOf,
  findFile,
  importedPath,
  isJsonFile,
  isOwnImport,
  pathInProject,
  projectOf,
  resolveImport,
  withoutExtension,
} from "../../base/module-paths.js";
import type { Sources, ExpectedFiles } from "../../base/sources.js";
import { compile, guessTypeScript } from "./compile.js";
import { CompilerBudget } from "./compiler-budget.js";
import { fileModule, type ImportTarget } from "./file-module.js";
import { plainModule } from "./link.js";
import { moduleId, type Module, type ModuleId, type Modules } from "./modules.js";
import { packageTarget } from "./specifiers.js";
import { missingFileFailure } from "./unloadable.js";

/** A submission's modules, compiled one by one so that a broken file costs only what imports it. */
export interface Bundle {
  modules: Modules;
  notes: string[];
}

export interface BundleOptions {
  wanted: ExpectedFiles;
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
  const typescript = wanted.typescript ?? guessTypeScript(Object.values(sources.files));
  const project = projectOf(wanted, sources);

  /** Adds each helper that it comes to, by id, to `helpers`. */
  function follow(
    specifier: string,
    importer: string,
    helpers: Map<ModuleId, string>,
  ): ImportTarget {
    if (!isOwnImport(specifier, wanted)) return packageTarget(specifier, packages);
    const target = resolveImport(specifier, importer, project);
    const meant = importedPath(specifier, pathInProject(importer, sources.entries), wanted.aliases);
    const isCode =
      target.kind !== "nothing" && !(target.kind === "file" && isJsonFile(target.path));
    const dataFile = isCode ? undefined : findFile(Object.keys(data).filter(isJsonFile), meant);
    if (dataFile) {
      const id = moduleId("data", dataFile);
      if (!modules.has(id)) modules.set(id, jsonModule(dataFile, data[dataFile]!));
      return id;
    }
    if (target.kind === "nothing") {
      const refused = findFile(Object.keys(sources.problems), target.path);
      const why = refused ? sources.problems[refused]! : "no such file was handed in";
      return { why, path: meant };
    }
    if (target.kind !== "file") return moduleId(target.kind, target.name);
    if (differsInCase(specifier, target.path) && notes.size < MOST_NOTES)
      notes.add(`${importer} imports "${specifier}", which was taken to mean ${target.path}.`);
    helpers.set(moduleId(owner, target.path), target.path);
    return moduleId(owner, target.path);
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
      if (modules.has(id)) continue;
      const text = sources.files[path]!;
      const compiled = await compile(path, text, budget, { typescript });
      const followFrom = (specifier: string): ImportTarget => follow(specifier, path, pending);
      const module = fileModule({ owner, path, text }, compiled, followFrom, modules);
      if (module.kind === "code") module.path = pathInProject(path, sources.entries);
      modules.set(id, module);
    }
  }
  return { modules, notes: [...notes] };
}

function jsonModule(path: string, base64: string): Module {
  const json = new TextDecoder().decode(Buffer.from(base64, "base64"));
  return plainModule(path, `module.exports = JSON.parse(${JSON.stringify(json)});`);
}

function differsInCase(specifier: string, path: string): boolean {
  const [asked, found] = [specifier, path].map((each) => withoutExtension(posix.basename(each)));
  return asked !== found && asked!.toLowerCase() === found!.toLowerCase();
}
