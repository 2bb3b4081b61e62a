// Slips in making an array, walking through it, and picking from it.
import type { AnyNode } from "acorn";
import { declaredNames, nameOf } from "../bundle/syntax.js";
import type { Use } from "./outline.js";
import { wholeWord } from "./source-text.js";
import { suspectsAmong, type Suspect } from "./suspects.js";
import type { OwnFile, Workspace } from "./workspace.js";

/** The name of the function that a call takes from `Math`. */
function mathCalled(node: AnyNode | undefined): string | undefined {
  return node?.type === "CallExpression" && nameOf(Object(node.callee).object) === "Math"
    ? nameOf(node.callee)
    : undefined;
}

function isFraction(node: AnyNode): boolean {
  if (node.type !== "BinaryExpression") return mathCalled(node) === "random";
  if (node.operator === "/") return true;
  const sides = node.operator === "%" ? [node.left] : [node.left, node.right];
  return /^[-+*%]$/.test(node.operator) && sides.some(isFraction);
}

function oddPick({ node, parent }: Use): string | undefined {
  const isIndex =
    parent?.type === "MemberExpression" && parent.computed && parent.property === node;
  if ((isIndex || Object(parent).discriminant === node) && isFraction(node))
    return "picks by a number that may be a fraction: 7 / 2 is 3.5 here. `Math.floor(…)` rounds it down.";
  if (
    isIndex &&
    node.type === "SequenceExpression" &&
    node.expressions[0]!.type !== "AssignmentExpression"
  )
    return "has a comma between square brackets, so only the last index counts. Write `grid[i][j]`.";
  const [rounding, [rounded]] = [
    mathCalled(node),
    node.type === "CallExpression" ? node.arguments : [],
  ];
  if (rounding === "floor" && mathCalled(rounded) === "random")
    return "has `Math.floor(Math.random())`, which is always 0. Multiply inside the brackets: `Math.floor(Math.random() * n)`.";
  const factors =
    rounded?.type === "BinaryExpression" && rounded.operator === "*"
      ? [rounded.left, rounded.right]
      : [];
  const spansLength =
    factors.some((each) => mathCalled(each) === "random") &&
    factors.some((each) => nameOf(each) === "length");
  return isIndex && spansLength && (rounding === "round" || rounding === "ceil")
    ? `picks with \`Math.${rounding}\`, which can go one past the array's end. Use \`Math.floor\`.`
    : undefined;
}

function isNewArray(node: AnyNode | undefined): boolean {
  if (node?.type !== "CallExpression" && node?.type !== "NewExpression")
    return node?.type === "ArrayExpression";
  const { callee } = node;
  return callee.type === "MemberExpression"
    ? nameOf(callee) === "fill" && isNewArray(callee.object)
    : nameOf(callee) === "Array";
}

function sharedRows({ node, parent }: Use): string | undefined {
  // A `map` after it may make the real rows.
  if (node.type !== "CallExpression" || parent?.type === "MemberExpression") return undefined;
  return nameOf(node.callee) === "fill" && isNewArray(node.arguments[0])
    ? "fills every place with the very same array, so a change to one row shows in all. Make each afresh: `Array.from({ length: n }, () => …)`."
    : undefined;
}

/** `for (const x in list)`, where `x` then never serves as an index. `code` has the types. */
function indexesForItems({ node }: Use, { uses }: OwnFile, code: string): string | undefined {
  if (node.type !== "ForInStatement") return undefined;
  const [name] = declaredNames(node.left);
  const list = nameOf(node.right);
  const asArray = `(?:: [^=;,\\n]*(?:\\[\\]|Array<)|: readonly \\{| = \\[)`;
  const isArray = list ? new RegExp(wholeWord(list) + asArray).test(code) : isNewArray(node.right);
  if (!name || !isArray) return undefined;
  const inside = uses.filter(
    (use) => use.node.start >= node.body.start && use.node.end <= node.end,
  );
  const isNamed = (use: Use): boolean => use.node.type === "Identifier" && use.node.name === name;
  const isIndex = ({ node: each, parent }: Use): boolean =>
    Object(parent).property === each ||
    parent?.type === "UnaryExpression" ||
    /^(Number|parseInt)$/.test(nameOf(Object(parent).callee) ?? "");
  const named = inside.filter(isNamed);
  return named.length > 0 && !named.some(isIndex)
    ? `has \`in\`, so \`${name}\` is each index as text: "0", "1" and so on. For the items, write \`of\`.`
    : undefined;
}

export function oddArrays(file: OwnFile, { providedCode }: Workspace): Suspect[] {
  const code = `${file.lines.join("\n")}\n${providedCode}`;
  return suspectsAmong(
    file,
    file.uses,
    (use) => oddPick(use) ?? sharedRows(use) ?? indexesForItems(use, file, code),
  );
}
