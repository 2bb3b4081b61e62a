// Which names a student chose, and so could change. A minifier gives unrelated things one name, so
// each is followed to its declaration.
import type { Identifier, JSXIdentifier, Node, Program } from "@babel/types";
import { boundBy, declarationsScopedTo } from "./scopes.js";
import { childrenOf } from "./syntax.js";

type Name = Identifier | JSXIdentifier;

type NameBinding =
  /** `key` is the same for every use of one variable. */
  | { kind: "own" | "class"; key: string }
  /** Another name for what a module exports as `name`. */
  | { kind: "import"; name: string }
  | { kind: "namespace" };

interface Scope {
  bindings: Map<string, NameBinding>;
  outer?: Scope;
}

/** The names in all of one student's files. */
export class OwnNames {
  /** Those of fields, methods and objects' keys. */
  readonly properties = new Set<string>();
  readonly #scopes = new Map<Name, Scope>();
  /** Exports of the student's files, by their names outside and inside. */
  readonly #exports = new Map<string, Identifier>();
  #count = 0;

  add(program: Program): void {
    const scope: Scope = { bindings: new Map() };
    for (const statement of program.body) {
      if (statement.type === "ImportDeclaration") {
        for (const each of statement.specifiers) {
          const name = "imported" in each ? textOf(each.imported) : each.local.name;
          const isWhole = each.type !== "ImportSpecifier";
          scope.bindings.set(
            each.local.name,
            isWhole ? { kind: "namespace" } : { kind: "import", name },
          );
        }
      }
      if (statement.type !== "ExportNamedDeclaration" || statement.source) continue;
      for (const each of statement.specifiers) {
        if (each.type !== "ExportSpecifier") continue;
        this.#scopes.set(each.local, scope);
        this.#exports.set(textOf(each.exported), each.local);
      }
      for (const id of statement.declaration ? boundBy(statement.declaration) : [])
        this.#exports.set(id.name, id);
    }
    this.#visit(program, scope);
  }

  /** What an identifier stands for: a variable of the student's, or a name that they were given. */
  meaningOf(node: Name): { isOwn: boolean; text: string } {
    const binding = this.#bindingOf(node);
    if (binding?.kind === "import") return this.meaningOfExport(binding.name);
    if (!binding) return { isOwn: false, text: node.name };
    return { isOwn: true, text: "key" in binding ? binding.key : node.name };
  }

  meaningOfExport(name: string): { isOwn: boolean; text: string } {
    const local = this.#exports.get(name);
    const binding = local && this.#bindingOf(local);
    if (binding && "key" in binding) return { isOwn: true, text: binding.key };
    return { isOwn: false, text: binding?.kind === "import" ? binding.name : name };
  }

  /** Whether a name only qualifies others: that of a class, or of a module imported whole. */
  qualifierKind(node: Node): "class" | "namespace" | undefined {
    const kind = node.type === "Identifier" ? this.#bindingOf(node)?.kind : undefined;
    return kind === "class" || kind === "namespace" ? kind : undefined;
  }

  /** Whether a declarator only gives names to what is imported, as `const { UP } = require(…)` does. */
  isImporting(node: Node): boolean {
    if (node.type !== "VariableDeclarator") return false;
    const [first] = boundBy(node.id);
    const binding = first && this.#bindingOf(first);
    return !!binding && !("key" in binding);
  }

  #bindingOf(node: Name, from = this.#scopes.get(node)): NameBinding | undefined {
    for (let scope = from; scope; scope = scope.outer) {
      const binding = scope.bindings.get(node.name);
      if (binding) return binding;
    }
    return undefined;
  }

  #visit(node: Node, outer: Scope): void {
    if (node.type === "Identifier" || node.type === "JSXIdentifier")
      return void this.#scopes.set(node, outer);
    const declarations = declarationsScopedTo(node);
    const opens = declarations.length > 0 && node.type !== "Program";
    const scope: Scope = opens ? { bindings: new Map(), outer } : outer;
    for (const each of declarations) {
      if (each.type === "VariableDeclarator") this.#declare(each.id, each.init, scope);
      else this.#bind(each, scope, each.type.startsWith("Class") ? "class" : "own");
    }
    this.#noteProperty(node);
    for (const child of childrenOf(node)) this.#visit(child, scope);
  }

  #declare(pattern: Node, value: Node | null | undefined, scope: Scope): void {
    const isRequired =
      value?.type === "CallExpression" && "name" in value.callee && value.callee.name === "require";
    const source = value?.type === "Identifier" ? this.#bindingOf(value, scope) : undefined;
    if (isRequired && pattern.type === "Identifier")
      return void scope.bindings.set(pattern.name, { kind: "namespace" });
    if (pattern.type !== "ObjectPattern" || !(isRequired || (source && !("key" in source))))
      return this.#bind(pattern, scope, value?.type === "ClassExpression" ? "class" : "own");
    for (const each of pattern.properties) {
      if (each.type === "ObjectProperty" && each.value.type === "Identifier")
        scope.bindings.set(each.value.name, { kind: "import", name: textOf(each.key) });
      else this.#bind(each, scope);
    }
  }

  #bind(pattern: Node, scope: Scope, kind: "own" | "class" = "own"): void {
    for (const { name } of boundBy(pattern))
      scope.bindings.set(name, { kind, key: String(this.#count++) });
  }

  /** A compiler turns fields into assignments, so those declare a property too. */
  #noteProperty(node: Node): void {
    if ("key" in node && node.key.type === "Identifier") this.properties.add(node.key.name);
    if (node.type === "TSEnumMember") this.properties.add(textOf(node.id));
    if (node.type === "TSParameterProperty")
      for (const { name } of boundBy(node)) this.properties.add(name);
    const target = node.type === "AssignmentExpression" ? node.left : undefined;
    if (
      target?.type === "MemberExpression" &&
      !target.computed &&
      target.object.type === "ThisExpression"
    )
      this.properties.add(textOf(target.property));
  }
}

function textOf(node: Node): string {
  return node.type === "Identifier" ? node.name : node.type === "StringLiteral" ? node.value : "";
}
