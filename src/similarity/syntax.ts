import { parse } from "@babel/parser";
import { VISITOR_KEYS, type Node, type Program } from "@babel/types";

const TYPE_FIELDS =
  /^(typeAnnotation|returnType|(super)?[tT]ype(Parameters|Arguments)|implements|decorators|directives)$/;
const WITHOUT_EFFECT =
  /^(TS(Interface|TypeAlias|Declare|IndexSignature)|ImportDeclaration|ExportSpecifier|EmptyStatement)/;

const FIELDS = new Map(
  Object.entries(VISITOR_KEYS).map(([type, fields]) => [
    type,
    fields.filter((field) => !TYPE_FIELDS.test(field)),
  ]),
);

/** Throws for code that is too broken to make a tree of. */
export function parseProgram(text: string): Program {
  return parse(text, {
    sourceType: "module",
    plugins: ["typescript"],
    errorRecovery: true,
    attachComment: false,
  }).program;
}

/** A node's children, without types, imports and whatever else does nothing when it runs. */
export function childrenOf(node: Node): Node[] {
  const fields = node as unknown as Record<string, Node | null | (Node | null)[]>;
  return (FIELDS.get(node.type) ?? [])
    .flatMap((field) => fields[field])
    .filter((child): child is Node => !!child && !WITHOUT_EFFECT.test(child.type));
}

/** The names that a student chose, and so could change. */
export class OwnNames {
  readonly variables = new Set<string>();
  readonly properties = new Set<string>();
  /** What a name imported under another one was first called. */
  readonly imported = new Map<string, string>();
  /** Names that only qualify others: classes, and modules imported whole. */
  readonly qualifiers = new Set<string>();

  add(program: Program): void {
    for (const statement of program.body) {
      if (statement.type !== "ImportDeclaration") continue;
      for (const specifier of statement.specifiers) {
        if (specifier.type !== "ImportSpecifier") this.qualifiers.add(specifier.local.name);
        else if ("name" in specifier.imported)
          this.imported.set(specifier.local.name, specifier.imported.name);
      }
    }
    this.#visit(program);
  }

  #visit(node: Node): void {
    if ("id" in node && node.id) this.#bind(node.id);
    if ("params" in node) for (const parameter of node.params) this.#bind(parameter);
    if ("key" in node && node.key.type === "Identifier") this.properties.add(node.key.name);
    if (node.type === "CatchClause" && node.param) this.#bind(node.param);
    if (node.type === "ClassDeclaration" && node.id) this.qualifiers.add(node.id.name);
    if (node.type === "TSEnumMember" && "name" in node.id) this.properties.add(node.id.name);
    for (const child of childrenOf(node)) this.#visit(child);
  }

  #bind(pattern: Node): void {
    if (pattern.type === "Identifier") this.variables.add(pattern.name);
    else if (pattern.type === "AssignmentPattern") this.#bind(pattern.left);
    else if (pattern.type === "ObjectProperty") this.#bind(pattern.value);
    else for (const child of childrenOf(pattern)) this.#bind(child);
  }
}

/** The pieces that can be moved about freely: a file's declarations, and its classes' members. */
export function piecesOf(node: Node): Node[] {
  if (node.type === "ClassDeclaration") return childrenOf(node.body);
  const holdsPieces = node.type === "Program" || node.type.startsWith("Export");
  return holdsPieces ? childrenOf(node).flatMap(piecesOf) : [node];
}
