// Advice from what a check asked for, and what it got.
import type { AnyNode } from "acorn";
import { captures } from "../../base/text/captures.js";
import { isFunction, textOf } from "../bundle/syntax.js";
import { didYouMean, nearest } from "./spelling.js";
import { saidOf } from "./suspects.js";
import { placeOf, type Advice } from "./types.js";
import type { OwnFile, Workspace } from "./workspace.js";

function causeAt(file: OwnFile, node: AnyNode, says: string): Advice {
  return { ...saidOf(file, node, says), isCause: true };
}

/** A method that was asked for, and that is there under another name or in another way. */
export function misnamedMethod(name: string, files: OwnFile[]): Advice | undefined {
  if (files.some(({ shapes }) => shapes.some(({ methods }) => methods.has(name)))) return undefined;
  for (const file of files) {
    for (const { methods, statics, isClass, node } of file.shapes) {
      const isUsed = (each: string): boolean =>
        files.some(({ members }) => members.some((use) => use.name === each));
      const unused = [...methods.keys()].filter((each) => each !== "constructor" && !isUsed(each));
      const near = nearest(name, unused);
      if (near)
        return causeAt(file, methods.get(near)!, `has a method \`${near}\`. ${didYouMean(name)}`);
      if (isClass && statics.has(name) && !isUsed(name))
        return causeAt(
          file,
          node,
          `starts a class whose \`${name}\` is \`static\`. Take that word away, for its objects to have the method.`,
        );
    }
  }
  return undefined;
}

/** `"NORTH"` where the constant of that name was wanted. */
export function quotedConstant(
  said: string,
  files: OwnFile[],
  { constants }: Workspace,
  isReached: (within: string) => boolean,
): Advice | undefined {
  for (const text of captures(/"(\w+)"/g, said)) {
    const name = constants.find((each) => each === text.toUpperCase());
    for (const file of name ? files : []) {
      const use = file.uses.find(({ node, within }) => textOf(node) === text && isReached(within));
      if (use)
        return causeAt(
          file,
          use.node,
          `has the text \`"${text}"\`. ${didYouMean(name!)} A constant takes no quotes.`,
        );
    }
  }
  return undefined;
}

/** Whether running this may go on to what follows it. Where that is hard to tell, it does not. */
function mayRunOn(node: AnyNode | null | undefined): boolean {
  switch (node?.type) {
    case "BlockStatement":
      return node.body.every(mayRunOn);
    case "IfStatement":
      return mayRunOn(node.consequent) || mayRunOn(node.alternate);
    case "SwitchStatement":
      return node.cases.every(({ test }) => test);
    case "ForStatement":
    case "WhileStatement":
      return Boolean(node.test) && node.test!.type !== "Literal";
    default:
      return !/^(Return|Throw|Try|DoWhile|Labeled)Statement$/.test(node?.type ?? "");
  }
}

/** A function that gave undefined, and that returns nothing on some path or on all. */
export function missingReturn(name: string, files: OwnFile[]): Advice | undefined {
  const found = files.flatMap((file) => {
    const inside = file.uses.filter(({ within }) => within === name);
    const functions = inside.map(({ node }) => node).filter(isFunction);
    const [outer, ...inner] = functions;
    if (outer?.body.type !== "BlockStatement") return [];
    const returns = inside.some(
      ({ node }) =>
        node.type === "ReturnStatement" &&
        node.argument &&
        !inner.some(
          (each) => each.end <= outer.end && each.start < node.start && node.end <= each.end,
        ),
    );
    return [{ file, outer, returns }];
  });
  const [first, second] = found;
  if (!first || (second && found.some(({ returns }) => returns))) return undefined;
  const location = first.file.locate(first.outer);
  const what = `\`${name}\` (${placeOf(location)})`;
  if (!first.returns)
    return { text: `${what} has no \`return\` with a value.`, location, isCause: true };
  const text = `${what} can reach its end without a \`return\`, and then gives undefined.`;
  return mayRunOn(first.outer.body) ? { text, isCause: false } : undefined;
}

/** For an answer that is undefined, in a function that takes it from an array. */
export function indexOutside(name: string, files: OwnFile[]): Advice | undefined {
  for (const file of files) {
    const picks = file.uses.filter(
      ({ node, parent, within }) =>
        within === name &&
        node.type === "MemberExpression" &&
        node.computed &&
        (parent?.type === "ReturnStatement" || Object(parent).right === node),
    );
    if (picks.length !== 1) continue;
    const place = placeOf(file.locate(picks[0]!.node));
    const text = `${place} picks by an index. One outside the array gives undefined: the last is \`length - 1\`.`;
    return { text, isCause: false };
  }
  return undefined;
}
