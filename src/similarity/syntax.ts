import { parse, type ParserPlugin } from "@babel/parser";
import { VISITOR_KEYS, type Function as FunctionNode, type Node, type Program } from "@babel/types";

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
  if (!/<\/|\/>/.test(text)) return parseWith(text, ["typescript"]);
  // A .js file may hold JSX, which cannot be told from a cast such as `<T>x` without trying both.
  const errors: (Error & { pos?: number })[] = [];
  for (const plugins of [["typescript", "jsx"], ["typescript"]] satisfies ParserPlugin[][]) {
    try {
      return parseWith(text, plugins);
    } catch (error) {
      errors.push(error as Error);
    }
  }
  throw errors.sort((a, b) => (b.pos ?? 0) - (a.pos ?? 0))[0];
}

/** Whether a tag names a component, which is a variable, and not an element of HTML. */
export function isComponentName(name: string): boolean {
  return /^[^a-z]/.test(name);
}

function parseWith(text: string, plugins: ParserPlugin[]): Program {
  return parse(text, {
    sourceType: "module",
    plugins,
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

export function isFunction(node: Node): node is FunctionNode {
  return "params" in node && "body" in node;
}

/** The pieces that can be moved about freely: a file's declarations, and its classes' members. */
export function piecesOf(node: Node): Node[] {
  if (node.type === "ClassDeclaration" || node.type === "ClassExpression")
    return childrenOf(node.body);
  // Bundlers make variables of classes, and minifiers join declarations.
  const isClass = (each: Node): boolean => "init" in each && each.init?.type === "ClassExpression";
  if (node.type === "VariableDeclarator" && isClass(node)) return piecesOf(node.init!);
  const holdsPieces =
    node.type === "VariableDeclaration"
      ? node.declarations.length > 1 || node.declarations.some(isClass)
      : node.type === "Program" || node.type.startsWith("Export");
  return holdsPieces ? childrenOf(node).flatMap(piecesOf) : [node];
}
