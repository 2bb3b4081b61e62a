// Conditions that read well in English or in maths, and whose answer is always the same.
import type { AnyNode } from "acorn";
import { nameOf, textOf } from "../bundle/syntax.js";
import type { Use } from "./outline.js";
import { suspectsAmong, type Suspect } from "./suspects.js";
import type { OwnFile, Workspace } from "./workspace.js";

const BY_IDENTITY =
  "An object or an array equals only itself, however alike another is. Compare their parts.";

function isOrdering(node: AnyNode): boolean {
  return node.type === "BinaryExpression" && /^[<>]=?$/.test(node.operator);
}

function isEquality(node: AnyNode): boolean {
  return node.type === "BinaryExpression" && /^[=!]==?$/.test(node.operator);
}

function isWrittenOut(node: AnyNode | undefined): boolean {
  return node?.type === "ObjectExpression" || node?.type === "ArrayExpression";
}

/** `x === A || B`, where B is a value that was to be compared too. */
function halfComparison(node: AnyNode, constants: string[]): string | undefined {
  if (node.type !== "LogicalExpression" || node.operator !== "||" || !isEquality(node.left))
    return undefined;
  const { right } = node;
  const isValue =
    right.type === "Identifier"
      ? constants.includes(right.name)
      : Boolean(textOf(right)) || typeof Object(right).value === "number";
  return isValue
    ? "has a bare value after `||`. Each side needs its own comparison, as in `x === A || x === B`."
    : undefined;
}

function explain({ node, parent }: Use, constants: string[], own: Set<string>): string | undefined {
  if (node.type === "ArrowFunctionExpression" && Object(parent).test === node)
    return "has `=>` in a condition, which makes a function. To compare, write `>=`.";
  if (node.type === "BinaryExpression") {
    if (isOrdering(node) && isOrdering(node.left))
      return "chains two comparisons, so the second compares true or false. Join them with `&&`, as in `a < x && x < b`.";
    if (isEquality(node) && [node.left, node.right].some(isWrittenOut))
      return `compares with a new object or array. ${BY_IDENTITY}`;
  }
  if (node.type === "CallExpression" && node.callee.type === "MemberExpression") {
    const method = nameOf(node.callee) ?? "";
    if (/^(includes|indexOf)$/.test(method) && !own.has(method) && isWrittenOut(node.arguments[0]))
      return `asks \`${method}\` for a new object or array, which it never finds. ${BY_IDENTITY}`;
  }
  return halfComparison(node, constants);
}

export function oddConditions(file: OwnFile, { files, constants }: Workspace): Suspect[] {
  const own = new Set(files.flatMap(({ shapes }) => shapes.flatMap(({ defined }) => [...defined])));
  return suspectsAmong(file, file.uses, (use) => explain(use, constants, own));
}
