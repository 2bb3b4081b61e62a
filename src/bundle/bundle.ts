import type { Sources, Wanted } from "../intake/types.js";
import { compile, type CompileError } from "./compile.js";
import { caseNote, resolveImport } from "./resolve.js";

export interface CodeModule {
  code: string;
  /** The id that each import leads to. */
  links: Record<string, string>;
  /** For the student's own files, so that an error can name its line. */
  origin?: { path: string; text: string; map: string };
}

export type BundledModule =
  CodeModule | { uncompilable: CompileError; path: string; text: string } | { absent: string };

/**
 * A submission's modules, compiled one by one so that a broken file costs only what imports it.
 * Ids are `graded:Name`, `provided:name`, `adapter:name`, or a helper's path behind its owner.
 */
export interface Bundle {
  modules: Map<string, BundledModule>;
  notes: string[];
}

function requiredSpecifiers(code: string): string[] {
  return Array.from(code.matchAll(/\brequire\("((?:[^"\\\n]|\\\\)*)"\)/g), (match) =>
    match[1]!.replaceAll("\\\\", "\\"),
  );
}

/** Compiles, from memory, the graded files and whatever they import. */
export async function bundleSubmission(
  sources: Sources,
  wanted: Wanted,
  owner: "student" | "solution" = "student",
): Promise<Bundle> {
  const bundle: Bundle = { modules: new Map(), notes: [] };
  const pending = new Map<string, string>();
  for (const name of wanted.files) {
    const path = sources.entries[name];
    const absent = sources.problems[name] ?? `${name}.ts was not handed in.`;
    if (path === undefined) bundle.modules.set(`graded:${name}`, { absent });
    else pending.set(`graded:${name}`, path);
  }

  function link(specifier: string, importer: string): string {
    const target = resolveImport(specifier, importer, sources, wanted);
    if (target.kind === "nothing") {
      bundle.modules.set(`nothing:${target.why}`, { absent: target.why });
      return `nothing:${target.why}`;
    }
    if (target.kind !== "file") return `${target.kind}:${target.name}`;
    const note = caseNote(specifier, importer, target.path);
    if (note && bundle.notes.length < 20) bundle.notes.push(note);
    pending.set(`${owner}:${target.path}`, target.path);
    return `${owner}:${target.path}`;
  }

  // The loop also visits the entries that `link` adds on the way.
  for (const [id, path] of pending) {
    const text = sources.files[path]!;
    const compiled = await compile(path, text);
    if ("error" in compiled) {
      bundle.modules.set(id, { uncompilable: compiled.error, path, text });
      continue;
    }
    const specifiers = [...new Set(requiredSpecifiers(compiled.code))];
    const links = Object.fromEntries(specifiers.map((each) => [each, link(each, path)]));
    const origin = owner === "student" ? { path, text, map: compiled.map } : undefined;
    bundle.modules.set(id, { code: compiled.code, links, origin });
  }
  return bundle;
}

/** The grader's own modules, which were compiled with the assignment and import only provided ones. */
export function graderModules(
  provided: Record<string, string>,
  adapters: Record<string, string>,
): Map<string, BundledModule> {
  const links = Object.fromEntries(
    Object.keys(provided).map((name) => [`./${name}`, `provided:${name}`]),
  );
  const withIds = (kind: string, modules: Record<string, string>): [string, CodeModule][] =>
    Object.entries(modules).map(([name, code]) => [`${kind}:${name}`, { code, links }]);
  return new Map([...withIds("provided", provided), ...withIds("adapter", adapters)]);
}

/** The ids of these modules and of all that they import, directly or not. */
export function reachable(modules: Map<string, BundledModule>, roots: string[]): Set<string> {
  const found = new Set(roots);
  for (const id of found) {
    const module = modules.get(id);
    if (module && "links" in module) Object.values(module.links).forEach((to) => found.add(to));
  }
  return found;
}
