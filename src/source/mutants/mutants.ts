import { generate } from "@babel/generator";
import { parse, type ParserPlugin } from "@babel/parser";
import { isExpression, traverse, type Node } from "@babel/types";
import { messageOf, UserError } from "../../base/errors.js";
import { CHANGES } from "./changes.js";

/** One small change to one of the solution's files. */
export interface Mutant {
  file: string;
  line: number;
  /** The code that was replaced and its replacement, each on one line: "a < b → a <= b". */
  change: string;
  /** The whole file, changed. */
  text: string;
}

interface Replacement {
  node: Node;
  parent: Node;
  /** It begins a statement, and the one before that has no semicolon. */
  followsOpenEnd: boolean;
  replacement: string;
}

/** Only the numbers in these are changed. The rest is types, imports, or code under a cast. */
const LEFT_ALONE = [
  "Decorator",
  "ImportDeclaration",
  "TSAsExpression",
  "TSDeclareFunction",
  "TSEnumDeclaration",
  "TSImportEqualsDeclaration",
  "TSInterfaceDeclaration",
  "TSTypeAliasDeclaration",
  "TSTypeAnnotation",
  "TSTypeParameterDeclaration",
  "TSTypeParameterInstantiation",
];

function isLeftAlone(node: Node): boolean {
  return LEFT_ALONE.includes(node.type) || ("declare" in node && node.declare === true);
}

function treeOf(file: string, text: string): Node {
  // In a .ts file, angle brackets may be a cast.
  const jsx = /\.[cm]?ts$/.test(file) ? [] : (["jsx"] as const);
  const plugins: ParserPlugin[] = ["typescript", "decorators", ...jsx];
  try {
    return parse(text, { sourceType: "unambiguous", plugins });
  } catch (error) {
    throw new UserError(
      `No mutants can be made of ${file}, as it is neither JavaScript nor TypeScript. ${messageOf(error)}`,
    );
  }
}

function editsOf(tree: Node, text: string): Replacement[] {
  const edits: Replacement[] = [];
  traverse(tree, (node, ancestors) => {
    const above = ancestors.map((each) => each.node).reverse();
    const [parent] = above;
    if (!parent) return;
    const changed = [node, ...above].some(isLeftAlone)
      ? []
      : CHANGES.flatMap((change) => change(node, above));
    const replacements = changed.map((each) => generate(each).code);
    // Off by one is the commonest mistake of all.
    const isValue = parent.type !== "TSLiteralType" && ancestors.at(-1)!.key !== "key";
    if (node.type === "NumericLiteral" && isValue) {
      replacements.push(String(node.value + 1), String(node.value - 1));
    }
    const followsOpenEnd = ancestors.some(({ node: owner, key, index }) => {
      const list = index ? (owner[key as keyof Node] as unknown as Node[]) : [];
      const [earlier, own] = [list[index! - 1], list[index!]];
      const isFirst = own?.type === "ExpressionStatement" && own.start === node.start;
      return isFirst && text[earlier!.end! - 1] !== ";";
    });
    for (const replacement of replacements)
      edits.push({ node, parent, followsOpenEnd, replacement });
  });
  return edits.sort((a, b) => a.node.start! - b.node.start!);
}

export function mutantsOf(file: string, text: string): Mutant[] {
  if (!/\.[cm]?[jt]sx?$/.test(file)) return [];
  const oneLine = (code: string): string => code.replace(/\s+/g, " ");
  return editsOf(treeOf(file, text), text).map(({ node, parent, followsOpenEnd, replacement }) => {
    const [before, after] = [text.slice(0, node.start!), text.slice(node.end!)];
    // A statement's whole expression needs no brackets.
    const needsBrackets =
      isExpression(node) &&
      parent.type !== "ExpressionStatement" &&
      !/^(\w+|"[^"]*"|\[\])$/.test(replacement);
    const written = needsBrackets ? `(${replacement})` : replacement;
    const wouldJoin = followsOpenEnd && /^[([`+\-/]/.test(written);
    return {
      file,
      line: before.split("\n").length,
      change: `${oneLine(text.slice(node.start!, node.end!))} → ${oneLine(replacement)}`,
      text: before + (wouldJoin ? ";" : "") + written + after,
    };
  });
}
