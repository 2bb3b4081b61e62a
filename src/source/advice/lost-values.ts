// Code that works out a value, and then neither keeps nor returns it.
import type { AnyNode } from "acorn";
import { locateLine } from "../bundle/places.js";
import { nameOf } from "../bundle/syntax.js";
import { EVERYDAY_MEMBERS } from "./built-ins.js";
import type { Use } from "./outline.js";
import { didYouMean } from "./spelling.js";
import { suspectsAmong, type Suspect } from "./suspects.js";
import { placeOf } from "./types.js";
import type { OwnFile, Workspace } from "./workspace.js";

/** Built-in methods that give a new value, and leave the old one as it was. */
const COPYING = /^(concat|slice|substring|trim|to(UpperCase|LowerCase|Sorted|Reversed))$/;
/** Built-in methods that go by what their function returns. */
const ASKING = /^(map|flatMap|filter|some|every|find|findIndex|findLast|reduce|sort)$/;

/** The built-in method that a node names. One that a class declares too may be either. */
type BuiltInName = (node: AnyNode | undefined) => string;

function idleStatement({ node, parent }: Use, builtIn: BuiltInName): string | undefined {
  if (parent?.type !== "ExpressionStatement") return undefined;
  if (node.type === "BinaryExpression") {
    if (/^===?$/.test(node.operator))
      return `compares with \`${node.operator}\`, and so changes nothing. To set a value, write one \`=\`.`;
    return /^[-+*/%]$/.test(node.operator)
      ? `works out a value and drops it. To keep it, write \`${node.operator}=\`, or \`return\` it.`
      : undefined;
  }
  const named = builtIn(node);
  if (named && !/^(length|size)$/.test(named))
    return `names \`${named}\` without calling it. ${didYouMean(`${named}()`)}`;
  const called = node.type === "CallExpression" ? builtIn(node.callee) : "";
  return COPYING.test(called)
    ? `drops what \`${called}\` gives. It makes a new value, and leaves the old one as it was.`
    : undefined;
}

function idleAssignment({ node, parent }: Use, file: OwnFile): string | undefined {
  if (node.type !== "AssignmentExpression" || node.operator !== "=") return undefined;
  const { left, right } = node;
  const code = (each: AnyNode): string =>
    file.module.origin!.javascript.slice(each.start, each.end);
  if (right.type === "UpdateExpression" && !right.prefix && code(right.argument) === code(left))
    return `puts the old value back. Write just \`${code(right)}\`.`;
  const isOnParameter =
    parent?.type === "ArrowFunctionExpression" &&
    parent.body === node &&
    parent.params.some((each) => code(each) === code(left));
  return isOnParameter
    ? `sets \`${code(left)}\`, which only that little function sees. To compare, write \`===\`.`
    : undefined;
}

/** Only the text's spacing tells `x =- 1` from `x = -1`. */
function swappedSigns(file: OwnFile): Suspect[] {
  const swapped = /(?<![\w$])([\w$]+) =([-+]) /;
  const index = file.lines.findIndex((code) => swapped.test(code));
  const [, name, sign] = swapped.exec(file.lines[index] ?? "") ?? [];
  if (!name) return [];
  const writes = file.uses.filter(
    ({ node }) => node.type === "AssignmentExpression" && nameOf(node.left) === name,
  );
  const location = locateLine(file, index + 1);
  const text = `${placeOf(location)} has \`=${sign}\`. ${didYouMean(`${sign}=`)}`;
  return [{ within: writes.map(({ within }) => within), describe: () => ({ text, location }) }];
}

function valueBelowReturn({ node, parent }: Use): string | undefined {
  if (node.type !== "ReturnStatement" || node.argument || parent?.type !== "BlockStatement")
    return undefined;
  return parent.body[parent.body.indexOf(node) + 1]?.type === "ExpressionStatement"
    ? "has `return` alone, which returns nothing. The value must start on the same line."
    : undefined;
}

function silentCallback({ node, parent }: Use, builtIn: BuiltInName): string | undefined {
  if (node.type !== "CallExpression") return undefined;
  const isAsked = ASKING.test(builtIn(node.callee)) && parent?.type !== "ExpressionStatement";
  const isSilent = (argument: AnyNode): boolean => {
    if (argument.type !== "ArrowFunctionExpression" || argument.async) return false;
    const [only, other] = argument.body.type === "BlockStatement" ? argument.body.body : [];
    if (other || only?.type !== "ExpressionStatement") return false;
    return isAsked || only.expression.type === "BinaryExpression";
  };
  return node.arguments.some(isSilent)
    ? "has braces after `=>` and no `return` in them, so that function gives undefined. Add `return`, or take the braces away."
    : undefined;
}

/** `let count = 0` in a method, where nothing reads it and `this.count` was meant. */
function variableForField({ node, self, within }: Use, { uses }: OwnFile): string | undefined {
  if (node.type !== "VariableDeclarator" || node.id.type !== "Identifier") return undefined;
  const { name } = node.id;
  if (!node.init || !self?.isClass || !self.fields.has(name)) return undefined;
  const isRead = uses.some(
    (use) =>
      use.node.type === "Identifier" &&
      use.node.name === name &&
      use.node !== node.id &&
      use.within === within,
  );
  return isRead
    ? undefined
    : `makes a new variable \`${name}\`, which nothing reads. To set the field, write \`this.${name} = …\`.`;
}

export function lostValues(file: OwnFile, { files, providedCode }: Workspace): Suspect[] {
  const builtIn: BuiltInName = (node) => {
    const name = node?.type === "MemberExpression" && !node.computed ? nameOf(node)! : "";
    const isBuiltIn =
      EVERYDAY_MEMBERS.includes(name) &&
      !providedCode.includes(` ${name}(`) &&
      !files.some(({ shapes }) => shapes.some(({ defined }) => defined.has(name)));
    return isBuiltIn ? name : "";
  };
  /** Where the last slip ends. One inside it is the same slip again. */
  let explainedTo = 0;
  const found = suspectsAmong(file, file.uses, (use) => {
    const says =
      silentCallback(use, builtIn) ??
      valueBelowReturn(use) ??
      idleStatement(use, builtIn) ??
      idleAssignment(use, file) ??
      variableForField(use, file);
    if (!says || use.node.start < explainedTo) return undefined;
    explainedTo = use.node.end;
    return says;
  });
  return [...found, ...swappedSigns(file)];
}
