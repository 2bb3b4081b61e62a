// Expressions that run, but seldom do what a beginner meant by them.
import type { AnyNode } from "acorn";
import { captures } from "../../base/text/captures.js";
import { nameOf } from "../bundle/syntax.js";
import type { Use } from "./outline.js";
import { didYouMean } from "./spelling.js";
import { suspectsAmong, type Suspect } from "./suspects.js";
import type { OwnFile, Workspace } from "./workspace.js";

function onlyReads(node: AnyNode): boolean {
  if (node.type === "BinaryExpression") return onlyReads(node.left) && onlyReads(node.right);
  if (node.type === "MemberExpression") return onlyReads(node.object) && onlyReads(node.property);
  return node.type === "Identifier" || node.type === "Literal";
}

function explain({ node, parent }: Use, methods: Set<string>): string | undefined {
  const isCondition = Object(parent).test === node && parent?.type !== "SwitchCase";
  if (node.type === "AssignmentExpression" && node.operator === "=" && isCondition) {
    // A loop may mean to step on in its condition, as in `while (node = node.next)`.
    const slips = /While|For/.test(parent!.type)
      ? /^Literal$/
      : /^(Literal|Identifier|MemberExpression)$/;
    if (!slips.test(node.right.type)) return undefined;
    return "has `=` in a condition, which changes the value. To compare, write `===`.";
  }
  const needsBody =
    parent?.type === "WhileStatement"
      ? onlyReads(parent.test)
      : /^(If|For)/.test(parent?.type ?? "");
  if (node.type === "EmptyStatement" && needsBody)
    return "has a `;` straight after the `)`, which ends the `if` or the loop there.";
  if (node.type !== "MemberExpression") return undefined;
  if (node.computed) {
    const method =
      parent?.type === "ExpressionStatement" &&
      node.object.type === "MemberExpression" &&
      nameOf(node.object);
    return method
      ? `has square brackets after \`${method}\`, and so does nothing. A call takes round ones.`
      : undefined;
  }
  const name = nameOf(node)!;
  const isMethod = nameOf(node.object) === "Math" ? name === "random" : methods.has(name);
  if (isMethod && parent?.type === "BinaryExpression" && parent.operator !== "instanceof")
    return `uses \`${name}\` without calling it. ${didYouMean(`${name}()`)}`;
  return undefined;
}

export function oddExpressions(
  file: OwnFile,
  { allCode: code, providedCode }: Workspace,
): Suspect[] {
  const fields = new Set([
    ...captures(/(?<![\w$])([\w$]+)\?? ?[:=,}](?!=)/g, code.replace(/\.[\w$]+(?! ?=[^=])/g, "")),
    ...captures(/\bget ([\w$]+)\(/g, code),
  ]);
  const declared = [
    ...captures(/^ +([\w$]+)\(.*\):/gm, providedCode),
    ...file.shapes.flatMap(({ methods }) => [...methods.keys()]),
  ];
  const methods = new Set(
    declared.filter((name) => !fields.has(name) && !/^(size|length|constructor)$/.test(name)),
  );
  return suspectsAmong(file, file.uses, (use) => explain(use, methods));
}
