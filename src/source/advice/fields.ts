// Slips in a class: a constructor under another name, and fields that have no value.
import type { AnyNode } from "acorn";
import type { Location } from "../../base/failure.js";
import { locateLine } from "../bundle/places.js";
import { boundNames, nameOf } from "../bundle/syntax.js";
import { isWritten, type MemberUse, type ClassOrObject } from "./outline.js";
import { wholeWord, wordsIn } from "./source-text.js";
import { didYouMean, nearest } from "./spelling.js";
import { saidOf, type Suspect } from "./suspects.js";
import { placeOf } from "./types.js";
import type { OwnFile, Workspace } from "./workspace.js";

const FIRST_VALUES: [RegExp, string][] = [
  [/\[\]$|^Array</, "[]"],
  [/^(number|int)$/, "0"],
  [/^boolean$/, "false"],
  [/^string$/i, '""'],
  [/^Set</, "new Set()"],
  [/^Map</, "new Map()"],
];

interface Declaration {
  location: Location;
  type: string;
}

/** A field that is declared without a value. The compiler drops it, so only the text has it. */
export function findDeclaration(
  name: string,
  shape: ClassOrObject,
  file: OwnFile,
): Declaration | undefined {
  const pattern = new RegExp(
    `(?:^|[;{])\\s*(?:(?:private|public|protected|readonly|declare) +)*#?${wholeWord(name)}` +
      `([?!]?) *(?::((?:[^=;{]|=>|\\{[^}]*\\})*[^=;,{\\s]|\\s*\\{[^}]*\\}))?\\s*(?:;|$)`,
  );
  const first = file.locate(shape.node)?.line ?? 1;
  let depth = 0;
  for (const [index, code] of file.lines.slice(first - 1).entries()) {
    const found = depth <= 1 && code.length < 300 ? pattern.exec(code) : null;
    const type = `${found?.[2]?.trim() ?? ""}${found?.[1] === "?" ? " | undefined" : ""}`;
    if (found) return { location: locateLine(file, first + index), type };
    depth += code.split("{").length - code.split("}").length;
    if (depth <= 0 && code.includes("}")) break;
  }
  return undefined;
}

function strayConstructor(shape: ClassOrObject, file: OwnFile): Suspect | undefined {
  const name = [...shape.methods.keys()].find(
    (each) =>
      (each === shape.name || each === "__init__" || nearest(each, ["constructor"])) &&
      !file.members.some((use) => use.name === each),
  );
  if (!shape.isClass || name === undefined) return undefined;
  const node = shape.methods.get(name)!;
  const cure =
    name === shape.name
      ? "A constructor is named after its class only in Java. Here, write `constructor(…)`."
      : didYouMean("constructor");
  return {
    within: file.members
      .filter((use) => use.within === name && isWritten(use))
      .flatMap((set) => file.members.filter((use) => use.name === set.name))
      .map(({ within }) => within),
    describe: () =>
      saidOf(file, node, `has a method \`${name}\`, which \`new\` never runs. ${cure}`),
  };
}

function holds(outer: AnyNode, inner: AnyNode): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** A use that is right for a field which starts as undefined. */
function expectsNothing({ node, parent }: MemberUse): boolean {
  if (node.optional || !parent) return true;
  if (parent.type === "BinaryExpression")
    return [parent.left, parent.right].some(
      (side) =>
        side.type === "UnaryExpression" ||
        Object(side).raw === "null" ||
        nameOf(side) === "undefined",
    );
  if (parent.type === "MemberExpression") return parent.optional;
  if (parent.type === "AssignmentExpression") return /^(\?\?|\|\|)=$/.test(parent.operator);
  if (parent.type === "UnaryExpression") return parent.operator !== "-";
  return parent.type === "LogicalExpression" || Object(parent).test === node;
}

/** `this.n = 0` gives a field a value of its own, and `this.n = this.n + 1` does not. */
function givesValue(use: MemberUse, all: MemberUse[]): boolean {
  const { parent } = use;
  if (!isWritten(use)) return false;
  if (parent?.type !== "AssignmentExpression") return true;
  return parent.operator === "=" && !all.some(({ node }) => holds(parent.right, node));
}

function cureFor(
  name: string,
  declared: Declaration | undefined,
  shape: ClassOrObject,
  file: OwnFile,
): string {
  const made = shape.methods.get("constructor");
  const parameters = made?.type === "MethodDefinition" ? made.value.params.flatMap(boundNames) : [];
  if (parameters.includes(name)) return `Set it in the constructor: \`this.${name} = ${name};\``;
  if (declared && /^(-?\d+|true|false|\[\])$/.test(declared.type))
    return `After \`:\` comes a type. For a value, write \`${name} = ${declared.type}\`.`;
  if (declared) {
    const value = FIRST_VALUES.find(([pattern]) => pattern.test(declared.type))?.[1];
    return `Give it one there${value ? `, such as \`= ${value}\`,` : ""} or in the constructor.`;
  }
  if (shape.statics.has(name))
    return `It is \`static\`, and so belongs to the class. Take that word away, for each object to have its own.`;
  if (
    file.topLevel.has(name) ||
    file.lines.some((code) => /^import/.test(code) && wordsIn(code).includes(name))
  )
    return didYouMean(name);
  const near = nearest(name, [...shape.fields, ...shape.methods.keys()]);
  return near ? didYouMean(`this.${near}`) : "Declare it as a field, with a first value.";
}

function explainUnset(read: MemberUse, shape: ClassOrObject, file: OwnFile): Suspect["describe"] {
  return () => {
    const { name, node } = read;
    const declared = findDeclaration(name, shape, file);
    const location = declared?.location ?? file.locate(node);
    const what = declared
      ? `The field \`${name}\` (${placeOf(location)}) has no first value, so it starts as undefined.`
      : `${placeOf(location)} reads \`this.${name}\`, which has been given no value.`;
    return { text: `${what} ${cureFor(name, declared, shape, file)}`, location };
  };
}

function unsetFields(shape: ClassOrObject, file: OwnFile, { files }: Workspace): Suspect[] {
  const own = file.members.filter(
    ({ self, node, isStatic }) =>
      self === shape && !isStatic && node.object.type === "ThisExpression",
  );
  const writtenElsewhere = new Set(
    files
      .flatMap(({ members }) => members)
      .filter(
        (use) =>
          isWritten(use) && (use.self !== shape || use.node.object.type !== "ThisExpression"),
      )
      .filter((use) => use.node.object.type !== "ThisExpression" || use.self?.isOpen !== false)
      .map(({ name }) => name),
  );
  const byName = new Map<string, MemberUse[]>();
  for (const use of own) byName.set(use.name, [...(byName.get(use.name) ?? []), use]);
  return [...byName].flatMap(([name, uses]): Suspect[] => {
    if (shape.defined.has(name) || writtenElsewhere.has(name) || name in Object.prototype)
      return [];
    const gifts = uses.filter((use) => givesValue(use, uses));
    const reads = uses.filter((use) => !gifts.includes(use));
    const [first] = reads;
    if (first && shape.statics.has(name) && gifts.every(({ within }) => within !== ""))
      return [
        { within: reads.map((use) => use.within), describe: explainUnset(first, shape, file) },
      ];
    if (!first || ((gifts.length > 0 || reads.some(isWritten)) && reads.some(expectsNothing)))
      return [];
    // Where another method gives it a value, only the order of the calls could tell.
    const isReadFirst = gifts.every(
      ({ within, node }) =>
        within !== "" && within === first.within && node.start > first.node.start,
    );
    if (!isReadFirst || (reads.every(expectsNothing) && !nearest(name, shape.fields))) return [];
    const within = reads.map((use) => use.within);
    return [{ within, describe: explainUnset(first, shape, file) }];
  });
}

/** `this` is handed on, or used with brackets, so its fields may be set out of sight. */
function isSetIndirectly(shape: ClassOrObject, { uses }: OwnFile): boolean {
  return uses.some(({ node, parent, self }) => {
    if (self !== shape || node.type !== "ThisExpression") return false;
    if (parent?.type === "MemberExpression") return parent.computed;
    return (
      parent?.type === "CallExpression" &&
      /^(assign|define\w+|set)$/.test(nameOf(parent.callee) ?? "")
    );
  });
}

export function suspectsInClasses(file: OwnFile, workspace: Workspace): Suspect[] {
  return file.shapes.flatMap((shape) => {
    const stray = strayConstructor(shape, file);
    const isKnown = !shape.isOpen && !isSetIndirectly(shape, file);
    return [...(stray ? [stray] : []), ...(isKnown ? unsetFields(shape, file, workspace) : [])];
  });
}
