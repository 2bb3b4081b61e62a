import { posix } from "node:path";
import type { Class, Node, Program } from "@babel/types";
import { hashOf } from "../../base/hash.js";
import { unexported } from "../../similarity/scopes.js";
import { parseProgram } from "../../similarity/syntax.js";
import { namesBoundBy, shapeOf, type Outer, type Surroundings } from "./shape.js";

/** A longer file was not written by hand, and would hold up the search. */
const MOST_CHARACTERS = 100_000;

/** A function or other declaration of a file, or a member of one of its classes. */
export interface Piece {
  name: string;
  /** Its class and its name, as far as the assignment fixes them. */
  role: string;
  /** Whether the assignment fixes its name, so that every student has one like it. */
  isAskedFor: boolean;
  from: number;
  to: number;
  /** A hash of its role and its code apart from names. */
  code: string;
  /** The same, with all that the code depends on. */
  meaning: string;
  lines: number[];
}

/** The pieces of one file, or none if it cannot be parsed. `isFixed` tells the assignment's names. */
export function piecesIn(
  files: Readonly<Record<string, string>>,
  path: string,
  isFixed: (name: string) => boolean,
): Piece[] {
  // A page would often pass for JSX.
  const program = moduleOf(path) === path ? undefined : programOf(files[path]!);
  if (!program) return [];
  const statements = program.body.map(unexported);
  const variables = new Map<string, Outer>(importsIn(program, files, path));
  const members = new Map<string, Map<string, Outer>>();
  const outer = (key: string, name: string, definition: Node[]): Outer => {
    return { key, fixed: isFixed(name) ? name : undefined, definition };
  };
  for (const node of statements) {
    const isClass = node.type === "ClassDeclaration";
    // A class counts by those of its members that are used, unless it is a helper of the student's.
    for (const name of namesOf(node)) {
      variables.set(name, outer(name, name, isClass && isFixed(name) ? [] : [node]));
    }
    if (!isClass) continue;
    const owner = node.id?.name ?? "";
    const own = [...membersOf(node)].map(([name, definition]): [string, Outer] => [
      name,
      outer(`${owner}.${name}`, name, definition),
    ]);
    members.set(owner, new Map(own));
  }

  function pieceOf(node: Node, name: string, inClass?: string): Piece {
    const around: Surroundings = {
      variable: (used) => variables.get(used),
      member: (owner, used) =>
        members.get(owner === "this" ? (inClass ?? owner) : owner)?.get(used),
    };
    const { own, used, lines } = shapeOf(node, around);
    const role = [inClass ?? "", name].map((one) => (isFixed(one) ? one : "")).join(".");
    const code = hashOf([role, own]);
    const [from, to] = [node.loc!.start.line, node.loc!.end.line];
    const meaning = hashOf([code, used]);
    return { name, role, isAskedFor: isFixed(name), from, to, code, meaning, lines };
  }

  try {
    return statements.flatMap((node) => {
      if (node.type === "ImportDeclaration") return [];
      if (node.type !== "ClassDeclaration") return pieceOf(node, namesOf(node)[0] ?? "");
      return node.body.body.map((member) => pieceOf(member, keyOf(member), node.id?.name ?? ""));
    });
  } catch (error) {
    // The code is nested deeper than the stack allows.
    if (error instanceof RangeError) return [];
    throw error;
  }
}

/** The names of a file's declarations, and of its classes' members. */
export function namesDeclaredIn(text: string): string[] {
  return (programOf(text)?.body ?? [])
    .map(unexported)
    .flatMap((node) => [
      ...namesOf(node),
      ...(node.type === "ClassDeclaration" ? node.body.body.map(keyOf) : []),
    ]);
}

export function moduleOf(path: string): string {
  return path.replace(/\.[cm]?[jt]sx?$/, "");
}

function programOf(text: string): Program | undefined {
  try {
    // Babel counts these two as the end of a line, and editors do not.
    const plain = text.replaceAll("\u2028", "\u2000").replaceAll("\u2029", "\u2001");
    return text.length > MOST_CHARACTERS ? undefined : parseProgram(plain);
  } catch {
    return undefined;
  }
}

/** `export default name` declares nothing. */
function namesOf(statement: Node): string[] {
  return statement.type === "Identifier" ? [] : namesBoundBy(statement);
}

function keyOf(member: Node): string {
  const name = "key" in member ? member.key : "property" in member ? member.property : undefined;
  if (name?.type === "PrivateName") return `#${name.id.name}`;
  return name?.type === "Identifier" ? name.name : "";
}

/** Each member of a class, with what gives it its first value. */
function membersOf({ body }: Class): Map<string, Node[]> {
  const members = new Map<string, Node[]>();
  const add = (name: string, node: Node): unknown =>
    members.set(name, [...(members.get(name) ?? []), node]);
  for (const member of body.body) {
    add(keyOf(member), member);
    if (member.type !== "ClassMethod" || member.kind !== "constructor") continue;
    for (const parameter of member.params) {
      if (parameter.type === "TSParameterProperty") add(namesBoundBy(parameter)[0]!, member);
    }
    for (const statement of member.body.body) {
      const made = statement.type === "ExpressionStatement" ? statement.expression : undefined;
      if (made?.type === "AssignmentExpression") add(keyOf(made.left), member);
    }
  }
  return members;
}

/** An import counts by its first name. One from the student's own file counts by that file's text too. */
function importsIn(
  program: Program,
  files: Readonly<Record<string, string>>,
  path: string,
): [string, Outer][] {
  return program.body.flatMap((node) => {
    if (node.type !== "ImportDeclaration") return [];
    const wanted = posix.basename(moduleOf(node.source.value));
    const texts = Object.keys(files)
      .filter((other) => other !== path)
      .filter((other) => posix.basename(moduleOf(other).replace(/\/index$/, "")) === wanted)
      .map((other) => files[other]);
    const source = texts.length > 0 ? hashOf(texts) : wanted;
    return node.specifiers.map((specifier): [string, Outer] => {
      const imported = "imported" in specifier ? specifier.imported : undefined;
      const name = imported && "name" in imported ? imported.name : specifier.type;
      return [specifier.local.name, { key: name, fixed: `${source}:${name}`, definition: [] }];
    });
  });
}
