// A submission and the provided modules, as advice needs to know them. Nothing in it is hidden.
import type { AnyNode } from "acorn";
import type { Location } from "../../base/failure.js";
import { isCodeFile, moduleKey, specifierFor, withoutExtension } from "../../base/module-paths.js";
import type { CodeModule, Module, ModuleId, Modules } from "../bundle/modules.js";
import { locateOffset } from "../bundle/places.js";
import { outlineOf, type FileOutline } from "./outline.js";
import { typesIn, type ProvidedType } from "./provided-types.js";
import { bareCode } from "./source-text.js";

/** Far more than a person writes in one file. A longer one gets no advice. */
export const LONGEST_FILE = 60_000;

export interface OwnFile extends FileOutline {
  id: ModuleId;
  module: CodeModule;
  path: string;
  text: string;
  /** The lines of `text` without comments and strings. */
  lines: string[];
  locate(node: AnyNode): Location | undefined;
}

/** The provided modules are the same for every student of a run. */
const outlines = new WeakMap<CodeModule, FileOutline>();

export function outlineOfModule(module: CodeModule): FileOutline {
  if (!outlines.has(module))
    outlines.set(module, outlineOf(module.origin?.javascript ?? module.code));
  return outlines.get(module)!;
}

function ownFile(id: ModuleId, module: Module): OwnFile[] {
  const origin = module.kind === "code" ? module.origin : undefined;
  if (module.kind !== "code" || !origin || origin.text.length > LONGEST_FILE) return [];
  const { path, text } = origin;
  const locate = (node: AnyNode): Location | undefined => locateOffset(origin, node.start);
  const lines = bareCode(text).split("\n");
  return [{ ...outlineOfModule(module), id, module, path, text, lines, locate }];
}

/** What a file writes after `from` to import a module. */
export function importPath({ path }: CodeModule, importer: OwnFile): string {
  return specifierFor(withoutExtension(path), importer.module.path).replace(/^\.\/(?=\.\.)/, "");
}

export class Workspace {
  readonly provided: CodeModule[];
  /** The source of the provided modules. The getters' code has no comments and no strings. */
  readonly providedText: string;
  #providedCode: string | undefined;
  #files: OwnFile[] | undefined;

  constructor(
    readonly modules: Modules,
    /** The student's files and the starter's, as text by path. */
    readonly texts: Record<string, string>,
    readonly starter: Record<string, string>,
  ) {
    this.provided = [...modules].flatMap(([id, module]) =>
      id.startsWith("provided:") && module.kind === "code" ? [module] : [],
    );
    const keys = this.provided.map(({ path }) => moduleKey(path));
    const given = Object.entries(starter).filter(([path]) => keys.includes(moduleKey(path)));
    this.providedText = given.map(([, text]) => text).join("\n");
  }

  get providedCode(): string {
    return (this.#providedCode ??= bareCode(this.providedText));
  }

  /** The provided modules' code and the student's. */
  get allCode(): string {
    return [this.providedCode, ...this.files.map(({ lines }) => lines.join("\n"))].join("\n");
  }

  /** The names in capitals that the provided modules export. */
  get constants(): string[] {
    const names = this.provided.flatMap(({ exportNames }) => exportNames);
    return names.filter((name) => /^[A-Z_]+$/.test(name));
  }

  get providedTypes(): ProvidedType[] {
    return typesIn(this.providedCode);
  }

  /** The starter's code other than the provided modules. */
  get starterCode(): string {
    const own = Object.entries(this.starter).filter(
      ([path, text]) => isCodeFile(path) && !this.providedText.includes(text),
    );
    return own.map(([, text]) => bareCode(text)).join("\n");
  }

  /** The provided modules and the student's own. */
  get importable(): CodeModule[] {
    return [...this.provided, ...this.files.map(({ module }) => module)];
  }

  /** The student's files that compile. */
  get files(): OwnFile[] {
    return (this.#files ??= [...this.modules].flatMap(([id, module]) => ownFile(id, module)));
  }

  fileAt(location: Location | undefined): OwnFile | undefined {
    return location && this.files.find(({ path }) => path === location.file);
  }

  /** The student's or provided module that an import leads to. */
  imported({ module }: OwnFile, specifier: string): CodeModule | undefined {
    const target = this.modules.get(module.links[specifier]!);
    return this.importable.find((each) => each === target);
  }
}
