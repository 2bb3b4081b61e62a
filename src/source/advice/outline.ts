// What one file declares and uses, read from its syntax tree.
import type { AnyNode, MemberExpression } from "acorn";
import { declaredNames, isFunction, nameOf, readSyntax } from "../bundle/syntax.js";

/** A class, or an object that is written out in a declaration. */
export interface ClassOrObject {
  name: string;
  node: AnyNode;
  isClass: boolean;
  /** It may have members that its text does not name, as by `extends`. */
  isOpen: boolean;
  methods: Map<string, AnyNode>;
  /** The methods and fields that the body itself gives a value. */
  defined: Set<string>;
  /** Those that are given a value anywhere. */
  fields: Set<string>;
  /** What is reached through its own name. */
  statics: Set<string>;
}

export interface Use<Node = AnyNode> {
  node: Node;
  parent: AnyNode | undefined;
  /** The outermost function or method around it, or "" in a constructor and at the top. */
  within: string;
  /** What `this` is there. */
  self: ClassOrObject | undefined;
  isStatic: boolean;
}

export type MemberUse = Use<MemberExpression> & { name: string };

export interface FileOutline {
  uses: Use[];
  /** Each `object.name`, in reading order. */
  members: MemberUse[];
  shapes: ClassOrObject[];
  topLevel: Set<string>;
  /** The names that each function or method mentions. */
  mentions: Map<string, Set<string>>;
}

export function isWritten({ node, parent }: Use): boolean {
  if (parent?.type === "AssignmentExpression" || parent?.type === "AssignmentPattern")
    return parent.left === node;
  return /Pattern$|^RestElement$/.test(parent?.type ?? "");
}

function isCallable(node: AnyNode | null | undefined): boolean {
  return node ? isFunction(node) : false;
}

function shapeOf(node: AnyNode, parent: AnyNode | undefined): ClassOrObject | undefined {
  const declared = parent?.type === "VariableDeclarator" ? nameOf(parent.id) : undefined;
  const isClass = node.type === "ClassDeclaration" || node.type === "ClassExpression";
  if (!isClass && (node.type !== "ObjectExpression" || !declared)) return undefined;
  const shape: ClassOrObject = {
    // The bundler puts "_" before the name of a class that mentions itself.
    name: (declared ?? (isClass ? nameOf(node.id) : "") ?? "default").replace(/^_/, ""),
    ...{ node, isClass, isOpen: isClass && Boolean(node.superClass) },
    ...{ methods: new Map(), defined: new Set(), fields: new Set(), statics: new Set() },
  };
  for (const member of isClass ? node.body.body : node.properties) {
    if (member.type === "StaticBlock") continue;
    const name = "key" in member && !member.computed ? nameOf(member.key) : undefined;
    if (name === undefined || !("key" in member)) {
      shape.isOpen ||= !("key" in member) || member.key.type !== "MemberExpression";
      continue;
    }
    const isStatic = "static" in member && member.static;
    const isAccessor = "kind" in member && /^[gs]et$/.test(member.kind);
    if (isStatic || !isClass) shape.statics.add(name);
    if (isStatic) continue;
    if (member.value) shape.defined.add(name);
    if (isCallable(member.value) && !isAccessor) shape.methods.set(name, member);
    else if (member.value) shape.fields.add(name);
  }
  return shape;
}

function functionAround(around: readonly AnyNode[]): string {
  const at = around.findIndex(isFunction);
  const [node, parent] = [around[at], around[at - 1]];
  if (!node || !parent) return "";
  const own = "id" in node ? node.id : undefined;
  // What goes out as all of `module.exports` may be called by any name.
  const isNamedBy = parent.type === "AssignmentExpression" && nameOf(parent.left) !== "exports";
  const named = "key" in parent ? parent.key : "id" in parent ? parent.id : own;
  const name = nameOf(isNamedBy ? parent.left : named);
  return name === "constructor" ? "" : (name ?? "");
}

/** Whether the last of these nodes only goes out, as in `module.exports = { sum }`, and is not called. */
function isOnlyExported([, , assignment, ...inner]: readonly AnyNode[]): boolean {
  if (assignment?.type !== "AssignmentExpression") return false;
  const { left } = assignment;
  return (
    left.type === "MemberExpression" &&
    [left, left.object].some((each) => nameOf(each) === "exports") &&
    inner.every(({ type }) =>
      /^(Identifier|MemberExpression|ObjectExpression|Property)$/.test(type),
    )
  );
}

/** Where the class or object that `this` stands for lies among these nodes, or -1. */
function indexOfSelf(around: readonly AnyNode[]): number {
  const at = around.findLastIndex(({ type }) =>
    /^(Function(Expression|Declaration)|PropertyDefinition|StaticBlock)$/.test(type),
  );
  const member = around[at]?.type === "FunctionExpression" ? at - 1 : at;
  const type = around[member]?.type ?? "";
  return type === "Property" ? member - 1 : /Definition$|Block$/.test(type) ? member - 2 : -1;
}

export function outlineOf(javascript: string): FileOutline {
  const { program, visit } = readSyntax(javascript);
  const shapes = new Map<AnyNode | undefined, ClassOrObject>();
  visit((node, around) => {
    const shape = shapeOf(node, around.at(-2));
    if (shape) shapes.set(node, shape);
  });
  const uses: Use[] = [];
  const mentions = new Map<string, Set<string>>();
  visit((node, around) => {
    const within = functionAround(around);
    const at = indexOfSelf(around);
    const member = at < 0 ? undefined : around[at + 2];
    const isStatic = member?.type === "StaticBlock" || Object(member).static === true;
    uses.push({ node, parent: around.at(-2), within, self: shapes.get(around[at]), isStatic });
    if (!mentions.has(within)) mentions.set(within, new Set());
    // A declaration's own name is no use of it.
    const isDeclared = Object(around.at(-2)).id === node || node.type === "Literal";
    const name = isDeclared || isOnlyExported(around) ? undefined : nameOf(node);
    if (name) mentions.get(within)!.add(name);
  });
  uses.sort((a, b) => a.node.start - b.node.start);
  const members = uses.flatMap((use): MemberUse[] =>
    use.node.type === "MemberExpression" && !use.node.computed
      ? [{ ...use, node: use.node, name: nameOf(use.node.property)! }]
      : [],
  );
  const byName = new Map([...shapes.values()].map((shape) => [shape.name, shape]));
  for (const { node, name, self, isStatic } of members.filter(isWritten)) {
    if (node.object.type === "ThisExpression") self?.[isStatic ? "statics" : "fields"].add(name);
    if (node.object.type === "Identifier")
      byName.get(node.object.name.replace(/^_/, ""))?.statics.add(name);
  }
  const topLevel = program.body.flatMap((node) =>
    node.type === "ImportDeclaration"
      ? node.specifiers.map(({ local }) => local.name)
      : declaredNames("declaration" in node ? node.declaration : node),
  );
  return { uses, members, shapes: [...shapes.values()], topLevel: new Set(topLevel), mentions };
}
