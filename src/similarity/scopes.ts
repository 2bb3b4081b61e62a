// Which names each node of a Babel tree declares. Similarity and the marker's search both ask.
import type { Identifier, Node } from "@babel/types";
import { childrenOf, isFunction } from "./syntax.js";

/** The nodes within which a `var` can be declared without belonging to an inner function. */
const HOLDS_STATEMENTS = /(Statement|^Program|^SwitchCase|^CatchClause|^ExportNamedDeclaration)$/;

export function unexported(node: Node): Node {
  return "declaration" in node && node.declaration ? node.declaration : node;
}

/** The identifiers that a declaration, a declarator, a parameter or a pattern binds. */
export function boundBy(node: Node): Identifier[] {
  if (node.type === "Identifier") return [node];
  if ("id" in node) return node.id ? boundBy(node.id) : [];
  if (node.type === "AssignmentPattern") return boundBy(node.left);
  if (node.type === "ObjectProperty") return boundBy(node.value);
  const binds = /^VariableDeclaration$|Pattern$|^RestElement$|^TSParameterProperty$/.test(
    node.type,
  );
  return binds ? childrenOf(node).flatMap(boundBy) : [];
}

function varsIn(node: Node): Node[] {
  if (node.type === "VariableDeclaration") return node.kind === "var" ? node.declarations : [];
  const holds = node.type !== "ExpressionStatement" && HOLDS_STATEMENTS.test(node.type);
  return holds ? childrenOf(node).flatMap(varsIn) : [];
}

function blockScoped(statement: Node): Node[] {
  const node = unexported(statement);
  if (node.type === "VariableDeclaration") return node.kind === "var" ? [] : node.declarations;
  return node.type.endsWith("Declaration") ? [node] : [];
}

/** The declarators, parameters, functions and classes whose names have `node` as their scope. */
export function declarationsScopedTo(node: Node): Node[] {
  if (isFunction(node))
    return [
      ...(node.type === "FunctionExpression" ? [node] : []),
      ...node.params,
      ...varsIn(node.body),
    ];
  switch (node.type) {
    case "Program":
      return [...childrenOf(node).flatMap(blockScoped), ...varsIn(node)].sort(
        (a, b) => a.start! - b.start!,
      );
    case "BlockStatement":
    case "StaticBlock":
    case "TSModuleBlock":
    case "ForStatement":
    case "ForInStatement":
    case "ForOfStatement":
      return childrenOf(node).flatMap(blockScoped);
    case "SwitchStatement":
      return node.cases.flatMap(childrenOf).flatMap(blockScoped);
    case "CatchClause":
      return node.param ? [node.param] : [];
    case "ClassExpression":
      return [node];
    default:
      return [];
  }
}
