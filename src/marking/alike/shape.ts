// The similarity report's tokens would not do here. They pass over types, braces, printing and
// `==` for `===`, and those are just what markers comment on.
import { NODE_FIELDS, VISITOR_KEYS, type Node } from "@babel/types";
import { boundBy, declarationsScopedTo } from "../../similarity/scopes.js";
import { isComponentName } from "../../similarity/syntax.js";

/** What a name that is declared outside a piece of code stands for. */
export interface Outer {
  /** The same for each use of one name. */
  key: string;
  /** Given where the student did not choose the name, so that it counts as it is spelt. */
  fixed?: string;
  definition: Node[];
}

export interface Surroundings {
  variable(name: string): Outer | undefined;
  /** A member of `this`, or of the class with that name. */
  member(owner: string, name: string): Outer | undefined;
}

export interface Shape {
  /** The code itself, with a number for each name that the student chose. */
  own: string;
  /** The declarations that it depends on, in the same form. */
  used: string;
  /** The line of each of its tokens. Equal shapes have equally many. */
  lines: number[];
}

const ATTRIBUTES = [
  ...["kind", "operator", "prefix", "computed", "optional", "async", "generator", "await"],
  ...["delegate", "static", "readonly", "accessibility", "definite", "pattern", "flags"],
];
const ATTRIBUTES_OF = new Map(
  Object.entries(NODE_FIELDS).map(([type, fields]) => [
    type,
    ATTRIBUTES.filter((name) => name in fields),
  ]),
);
const PROPERTY_FIELDS = new Set(["property", "key"]);

type Fields = Record<string, unknown>;

/** Code as text that is equal for two pieces if they differ only in names, layout and comments. */
export function shapeOf(piece: Node, around: Surroundings): Shape {
  const tokens: string[] = [];
  const lines: number[] = [];
  const numbers = new Map<unknown, number>();
  const scopes: Map<string, object>[] = [];
  const pending = new Set([piece]);

  function numbered(key: unknown): string {
    if (!numbers.has(key)) numbers.set(key, numbers.size);
    return `#${numbers.get(key)}`;
  }

  function outer(found: Outer | undefined, name: string): string {
    for (const node of found?.definition ?? []) pending.add(node);
    return found ? (found.fixed ?? numbered(found.key)) : name;
  }

  function nameOf(name: string, parent: Node, field: string): string {
    const isProperty = PROPERTY_FIELDS.has(field) && !("computed" in parent && parent.computed);
    if (isProperty) {
      const owner = ownerIn(parent);
      return owner === undefined ? name : outer(around.member(owner, name), name);
    }
    if (parent.type === "TSEnumMember" && field === "id") return name;
    if (parent.type === "TSQualifiedName" && field === "right") return name;
    const binding = scopes.findLast((scope) => scope.has(name))?.get(name);
    return binding ? numbered(binding) : outer(around.variable(name), name);
  }

  function emit(text: string, line: number): void {
    tokens.push(text);
    lines.push(line);
  }

  function visit(node: Node, parent: Node, field: string): void {
    const { start, end } = node.loc!;
    if (node.type === "PrivateName")
      return emit(nameOf(`#${node.id.name}`, parent, field), end.line);
    // JSX takes no notice of how its text is indented or wrapped.
    if (node.type === "JSXText") {
      const words = node.value.trim().replace(/\s+/g, " ");
      return words ? emit(JSON.stringify(words), start.line) : undefined;
    }
    const fields = node as unknown as Fields;
    const declared = declarationsScopedTo(node).flatMap(namesBoundBy);
    if (declared.length > 0) scopes.push(new Map(declared.map((name) => [name, {}])));
    let text: string = node.type === "Identifier" ? nameOf(node.name, parent, field) : node.type;
    if (node.type === "JSXIdentifier") {
      const isTag = field === "name" && parent.type !== "JSXAttribute";
      const isVariable = field === "object" || (isTag && isComponentName(node.name));
      text = isVariable ? nameOf(node.name, parent, field) : node.name;
    }
    for (const name of ATTRIBUTES_OF.get(node.type) ?? []) {
      const value = fields[name];
      if (value && typeof value !== "object") text += ` ${name}=${JSON.stringify(value)}`;
    }
    if (node.type === "TemplateElement") text += JSON.stringify(node.value.raw);
    else if ("value" in node && typeof node.value !== "object") {
      text += JSON.stringify(String(node.value));
    }
    emit(`${field}(${text}`, start.line);
    for (const name of VISITOR_KEYS[node.type] ?? []) {
      const children = fields[name] as Node | (Node | null)[] | null | undefined;
      if (!children) continue;
      for (const child of Array.isArray(children) ? children : [children]) {
        if (child) visit(child, node, name);
        else emit("hole", start.line);
      }
    }
    emit(")", end.line);
    if (declared.length > 0) scopes.pop();
  }

  let count = 0;
  for (const node of pending) {
    visit(node, node, "");
    count ||= tokens.length;
  }
  const [own, used] = [tokens.slice(0, count).join(""), tokens.slice(count).join("")];
  return { own, used, lines: lines.slice(0, count) };
}

/** "this" or a class's name, where `node` uses or declares a member of it. */
function ownerIn(node: Node): string | undefined {
  if (node.type.startsWith("Class")) return "this";
  if (!("object" in node)) return undefined;
  if (node.object.type === "ThisExpression") return "this";
  return node.object.type === "Identifier" ? node.object.name : undefined;
}

export function namesBoundBy(node: Node): string[] {
  return boundBy(node).map(({ name }) => name);
}
