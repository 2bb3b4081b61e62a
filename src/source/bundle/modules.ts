import type { Failure, Location } from "../../base/failure.js";

type ModuleRole =
  /** A file that checks name, by that name. */
  | "graded"
  /** A helper of the student's or of the solution's, by its path. */
  | "student"
  | "solution"
  /** The assignment's own modules, and the files of the packages that it allows. */
  | "provided"
  | "adapter"
  | "package"
  /** A data file of the assignment's that is imported as JSON, by its path. */
  | "data"
  /** A test file or a helper of one, by its path, and the parts of the harness that runs it. */
  | "test"
  | "harness"
  /** One of Node's modules. */
  | "platform"
  /** The solution's copy of a graded file, and the student's copy that it stands in for. */
  | "lent"
  | "replaced"
  /** An import that leads nowhere. */
  | "unresolved";

/** Made by `moduleId` and only ever compared. What there is to know of a module is in the module. */
export type ModuleId = `${ModuleRole}:${string}`;

export function moduleId(role: ModuleRole, name: string): ModuleId {
  return `${role}:${name}`;
}

/** What a student's or the solution's file was compiled from, so that a place in it can be named. */
export interface CompiledFrom {
  /** As it was handed in. */
  path: string;
  text: string;
  /** The file without its types, and the map from that to `text`. */
  javascript: string;
  map: string;
}

/** A change to a file's JavaScript, by offsets. It adds and removes no line. */
export interface TextEdit {
  start: number;
  end: number;
  text: string;
}

/** The variables on which a loop's end depends, by their compiled names. */
export interface LoopExit {
  names: string[];
  /** Something in the loop could change them. */
  mayChange: boolean;
  runaway?: { name: string; isRising: boolean };
}

export interface CodeModule {
  kind: "code";
  /** Where the module sees itself in the project. */
  path: string;
  /** The text of a function: see `ModuleFactory`. Its first line is ours. */
  code: string;
  /** The module that each specifier leads to. Node's own modules need no link. */
  links: Record<string, ModuleId>;
  /** The specifiers that are loaded before it runs. */
  imports: string[];
  /** It has an `await` at its top level. */
  isAsync: boolean;
  /** It is an ES module, and not CommonJS. */
  isModule?: boolean;
  exportNames: string[];
  /** The exports that are assigned again after they are declared. */
  changingExports: string[];
  /** By their offsets, the loops that can be shown to be stuck. */
  loopExits?: Record<number, LoopExit>;
  /** Absent from code that is not the student's, whose lines they are never shown. */
  origin?: CompiledFrom & { edits: TextEdit[] };
}

export type Module =
  | CodeModule
  /** Our exports of a graded file, with the student's further ones. */
  | { kind: "overlay"; links: { ours: ModuleId; theirs: ModuleId }; exportNames: string[] }
  /** It does not compile, or was not handed in. */
  | { kind: "broken"; failure: Failure }
  /** Code may catch the error for a `require` of this one, as it may in Node. A package has no `path`. */
  | { kind: "unresolved"; specifier: string; path?: string; reason: string; location?: Location };

export type Modules = Map<ModuleId, Module>;

/** The ids of these modules and of all that they import, directly or not. */
export function reachable(modules: Modules, roots: ModuleId[]): Set<ModuleId> {
  const found = new Set(roots);
  for (const id of found) {
    const module = modules.get(id);
    if (module && "links" in module) Object.values(module.links).forEach((to) => found.add(to));
  }
  return found;
}
