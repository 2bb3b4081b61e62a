// Turns a file into a function, which a context can run again and again. The engine's own modules
// run only once a context, and esbuild's CommonJS is neither strict nor able to await.
import type { AnyNode, Identifier } from "acorn";
import type { Scope } from "eslint-scope";
import { LOOP } from "../../base/node/loop-watch.js";
import { loopEdits } from "./loops.js";
import type { CodeModule, TextEdit } from "./modules.js";
import { passOver, type PassingOver } from "./pass-over.js";
import { renamingEdits } from "./renamed.js";
import { prober } from "./stuck-loops.js";
import {
  declaredNames,
  globalScopeOf,
  isImportMeta,
  nameOf,
  readSyntax,
  textOf,
  type Syntax,
} from "./syntax.js";

export interface LinkOptions {
  /** Its name says that it is an ES module, whatever it holds. */
  isModule?: boolean;
  watchLoops?: boolean;
  /** The text as it was written, from which renamed classes and functions get their names back. */
  source?: string;
  /** Top-level functions whose every use goes to the solution's. */
  lent?: string[];
  passingOver?: PassingOver;
  /** Works out `changingExports`, which only a provided module needs. */
  findChanges?: boolean;
  /** Makes further changes, as a test file needs. */
  adapt?(file: { syntax: Syntax; scope: Scope; javascript: string }): Adaptation;
}

export interface Adaptation {
  edits: TextEdit[];
  /** Further specifiers that need a link, with their offsets. */
  specifiers: Map<string, number>;
  /** Gives the statements that run first, given those that would. Each import is one of them. */
  prologue(statements: string[]): string[];
  isAsync: boolean;
}

export interface Linked {
  module: Omit<CodeModule, "path" | "links" | "origin">;
  /** Each specifier that is written out in full, with the offset of its first use. */
  specifiers: Map<string, number>;
  /** Those that only give names which the file never uses. */
  needless: Set<string>;
  edits: TextEdit[];
}

/** The name under which a module gets its `ModuleTools`. */
export const TOOLS = "$gb";

/** Spaces and comments may stand between the two words. */
const EXPORT_DEFAULT = /^export(\s|\/\/.*|\/\*[^]*?\*\/)+default/;

/** The text of a `ModuleFactory`. In a function of its own, `body` may declare any of these names. */
export function factoryText(body: string, { prologue = "", isAsync = false } = {}): string {
  const parameters = `exports, require, module, __filename, __dirname, ${TOOLS}`;
  return `(${LOOP} => (${parameters}) => ${isAsync ? "async " : ""}function () {${prologue}\n${body}\n})`;
}

/** A CommonJS module that needs no linking. */
export function plainModule(path: string, script: string): CodeModule {
  const unlinked = { links: {}, imports: [], exportNames: [], changingExports: [] };
  return { kind: "code", path, code: factoryText(script), isAsync: false, ...unlinked };
}

/** Throws a SyntaxError whose `pos` is an offset into `javascript`. */
export function link(javascript: string, options: LinkOptions = {}): Linked {
  return new Linker(javascript, readSyntax(javascript), options).link();
}

class Linker {
  readonly #edits: TextEdit[];
  readonly #specifiers = new Map<string, number>();
  readonly #needed = new Set<string>();
  readonly #imports: string[] = [];
  readonly #prologue: string[] = [];
  /** The expression that takes the place of each imported or lent name. */
  readonly #replacements = new Map<string, string>();
  /** The local name or the expression behind each export. */
  readonly #exports = new Map<string, string>();
  readonly #commonJsExports = new Set<string>();
  readonly #callees = new Set<AnyNode>();
  /** Names in `export { … }`, which goes as a whole. */
  readonly #listed = new Set<AnyNode>();
  readonly #shorthands = new Set<number>();
  #scope: Scope | undefined;

  constructor(
    private readonly javascript: string,
    private readonly syntax: Syntax,
    private readonly options: LinkOptions,
  ) {
    this.#edits = options.source ? renamingEdits(syntax, options.source) : [];
  }

  link(): Linked {
    const { syntax, javascript } = this;
    const { program } = syntax;
    const adapted = this.options.adapt?.({ syntax, scope: this.#topLevel(), javascript });
    const isAsync = syntax.isAsync || adapted?.isAsync === true;
    for (const edit of adapted?.edits ?? []) this.#edits.push(edit);
    for (const [specifier, at] of adapted?.specifiers ?? []) this.#specifiers.set(specifier, at);
    const { lent = [], isModule, passingOver } = this.options;
    const passed = passingOver && passOver(syntax, passingOver, TOOLS);
    for (const edit of passed?.edits ?? []) this.#edits.push(edit);
    if (this.javascript.startsWith("#!")) this.#replace(0, 2, "//");
    for (const statement of program.body) this.#linkStatement(statement);
    this.syntax.visit((node) => this.#linkExpression(node));
    for (const name of lent) {
      if (!this.#replacements.has(name) && this.#topLevel().set.has(name))
        this.#replacements.set(name, `${TOOLS}.lent.${name}`);
    }
    for (const [name, use] of passed?.replacements ?? [])
      if (!this.#replacements.has(name)) this.#replacements.set(name, use);
    this.#replaceReferences();
    // A package is linked as it was written. Any edit could join two statements that only a line break parts.
    for (const offset of syntax.semicolons) this.#replace(offset, offset, ";");

    const getters = [...this.#exports.keys()].sort().map((name) => {
      const local = this.#exports.get(name)!;
      return `[${JSON.stringify(name)}]: () => ${this.#replacements.get(local) ?? local}`;
    });
    // The exports come first, so that a module in a cycle finds this one's functions.
    const prologue = [
      this.syntax.isModule || isModule || adapted ? '"use strict";' : "",
      program.body.some(({ type }) => type.startsWith("Export"))
        ? `${TOOLS}.export({${getters.join(", ")}});`
        : "",
      ...(adapted?.prologue(this.#prologue) ?? this.#prologue),
    ].join("");
    const epilogue = lent
      .filter((name) => this.#commonJsExports.has(name))
      .map((name) => `\nmodule.exports.${name} = ${TOOLS}.lent.${name};`)
      .concat(passed?.epilogue ?? []);
    const loops = this.options.watchLoops ? this.#watchLoops(!adapted) : undefined;
    const edits = (loops?.edits ?? [])
      .concat(this.#edits)
      .sort((a, b) => a.start - b.start || a.end - b.end);
    return {
      module: {
        kind: "code",
        code: factoryText(applyEdits(edits, this.javascript) + epilogue.join(""), {
          prologue,
          isAsync,
        }),
        imports: this.#imports,
        isAsync,
        isModule: this.syntax.isModule || isModule,
        exportNames: [...this.#exports.keys(), ...this.#commonJsExports],
        changingExports: this.options.findChanges ? this.#changingExports() : [],
        loopExits: loops?.exits,
      },
      specifiers: this.#specifiers,
      needless: new Set([...this.#specifiers.keys()].filter((each) => !this.#needed.has(each))),
      edits,
    };
  }

  /** A test file's names are replaced in ways that a probe could not follow. */
  #watchLoops(mayProbe: boolean): ReturnType<typeof loopEdits> {
    const { syntax } = this;
    let probeOf: ReturnType<typeof prober> | undefined;
    return loopEdits(syntax, (loop) => {
      if (!mayProbe) return undefined;
      probeOf ??= prober({ syntax, topLevel: this.#topLevel(), replacements: this.#replacements });
      return probeOf(loop);
    });
  }

  #linkStatement(node: AnyNode): void {
    switch (node.type) {
      case "ImportDeclaration": {
        const isUsed = ({ local }: { local: Identifier }): boolean =>
          this.#topLevel().set.get(local.name)!.references.length > 0;
        const isNeeded = node.specifiers.length === 0 || node.specifiers.some(isUsed);
        const from = this.#import(node.source, isNeeded);
        for (const each of node.specifiers) {
          const name = each.type === "ImportSpecifier" ? nameOf(each.imported) : "default";
          const isWhole = each.type === "ImportNamespaceSpecifier";
          this.#replacements.set(each.local.name, this.#member(from, isWhole ? undefined : name));
        }
        return this.#replace(node.start, node.end, "");
      }
      case "ExportAllDeclaration": {
        const from = this.#import(node.source);
        if (node.exported) this.#exports.set(nameOf(node.exported)!, this.#member(from));
        else this.#prologue.push(`${TOOLS}.exportAll(${from});`);
        return this.#replace(node.start, node.end, "");
      }
      case "ExportNamedDeclaration": {
        const from = node.source && this.#import(node.source);
        for (const { local, exported } of node.specifiers) {
          const name = nameOf(local)!;
          this.#listed.add(local);
          this.#exports.set(nameOf(exported)!, from ? this.#member(from, name) : name);
        }
        for (const name of declaredNames(node.declaration)) this.#exports.set(name, name);
        return this.#replace(node.start, node.declaration?.start ?? node.end, "");
      }
      case "ExportDefaultDeclaration": {
        const [name] = declaredNames(node.declaration);
        this.#exports.set("default", name ?? `${TOOLS}$default`);
        if (name) return this.#replace(node.start, node.declaration.start, "");
        // As a field, a nameless function or class is named "default", as it is in Node.
        const opening = `const ${TOOLS}$default = { default: `;
        const [keywords] = EXPORT_DEFAULT.exec(this.javascript.slice(node.start, node.end))!;
        this.#replace(node.start, node.start + keywords.length, opening);
        const end = this.javascript[node.end - 1] === ";" ? node.end - 1 : node.end;
        return this.#replace(end, node.end, " }.default;");
      }
    }
  }

  #linkExpression(node: AnyNode): void {
    if (isImportMeta(node)) this.#replace(node.start, node.end, `${TOOLS}.meta`);
    else if (node.type === "ImportExpression") {
      this.#note(node.source);
      this.#replace(node.start, node.start + "import".length, `${TOOLS}.importLater`);
    } else if (node.type === "CallExpression") {
      this.#callees.add(node.callee);
      if (node.callee.type === "Identifier" && /^require\d*$/.test(node.callee.name))
        this.#note(node.arguments[0]);
    } else if (node.type === "TaggedTemplateExpression") this.#callees.add(node.tag);
    else if (node.type === "Property" && node.shorthand) this.#shorthands.add(node.start);
    else if (node.type === "AssignmentExpression" && node.left.type === "MemberExpression") {
      const name = nameOf(node.left);
      if (name && nameOf(node.left.object) === "exports") this.#commonJsExports.add(name);
    }
  }

  /** An import is read at each use, as its value may change. */
  #replaceReferences(): void {
    for (const [name, replacement] of this.#replacements) {
      for (const reference of this.#topLevel().set.get(name)!.references) {
        const node = reference.identifier as Identifier;
        if (reference.isWrite() || this.#listed.has(node)) continue;
        const value = this.#callees.has(node) ? `(0, ${replacement})` : replacement;
        const text = this.#shorthands.has(node.start) ? `${name}: ${value}` : value;
        this.#replace(node.start, node.end, text);
      }
    }
  }

  #changingExports(): string[] {
    const isAssigned = (local: string): boolean =>
      this.#topLevel()
        .set.get(local)
        ?.references.some((use) => use.isWrite() && !use.init) ?? true;
    return [...this.#exports].filter(([, local]) => isAssigned(local)).map(([name]) => name);
  }

  #topLevel(): Scope {
    return (this.#scope ??= globalScopeOf(this.syntax).childScopes[0]!);
  }

  /** Loads a module before this one runs, and returns the name of its exports. */
  #import(source: AnyNode, isNeeded = true): string {
    this.#note(source, isNeeded);
    const name = `${TOOLS}$${this.#imports.push(textOf(source)!)}`;
    this.#prologue.push(`const ${name} = ${TOOLS}.import(${JSON.stringify(textOf(source))});`);
    return name;
  }

  /** The expression for one export, or for all. CommonJS has no default export until given one. */
  #member(from: string, name?: string): string {
    if (name !== undefined && name !== "default")
      return /^[a-z_$][\w$]*$/i.test(name) ? `${from}.${name}` : `${from}[${JSON.stringify(name)}]`;
    const whole = `${from}$${this.#prologue.length}`;
    this.#prologue.push(`const ${whole} = ${TOOLS}.namespace(${from});`);
    return name ? `${whole}.default` : whole;
  }

  #note(source: AnyNode | undefined, isNeeded = true): void {
    const specifier = textOf(source);
    if (specifier === undefined) return;
    if (isNeeded) this.#needed.add(specifier);
    if (!this.#specifiers.has(specifier)) this.#specifiers.set(specifier, source!.start);
  }

  #replace(start: number, end: number, text: string): void {
    const lineBreaks = this.javascript.slice(start, end).replace(/[^\n]/g, "");
    this.#edits.push({ start, end, text: text + lineBreaks });
  }
}

/** `edits` must be in order. */
export function applyEdits(edits: TextEdit[], text: string): string {
  let [result, done] = ["", 0];
  for (const edit of edits) {
    result += text.slice(done, edit.start) + edit.text;
    done = edit.end;
  }
  return result + text.slice(done);
}
