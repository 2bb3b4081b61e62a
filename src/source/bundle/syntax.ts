// What linking needs to know of a file, read from its syntax tree.
import { parse, type AnyNode, type Node, type Options, type Program } from "acorn";
import { fullAncestor } from "acorn-walk";
import { analyze, type Scope } from "eslint-scope";

export interface Syntax {
  program: Program;
  /** It has an import or an export, `import.meta`, or an `await` at its top level. */
  isModule: boolean;
  isAsync: boolean;
  /** The offsets at which a statement ends without its semicolon. */
  semicolons: number[];
  /** Every node, inner ones first, with the nodes around it from the program inwards. */
  visit(each: (node: AnyNode, around: readonly AnyNode[]) => void): void;
}

const OPTIONS: Options = { ecmaVersion: "latest", ranges: true, allowReturnOutsideFunction: true };
const MODULE_ONLY = /^(Import|Export\w+)Declaration$/;

/** Throws acorn's SyntaxError, whose `pos` is an offset into `javascript`. */
export function readSyntax(javascript: string): Syntax {
  const { program, semicolons } = parseEitherWay(javascript);
  const visit: Syntax["visit"] = (each) =>
    fullAncestor(program, (node, _, path) => each(node as AnyNode, path as AnyNode[]));
  let [isAsync, usesMeta] = [false, false];
  visit((node, around) => {
    usesMeta ||= isImportMeta(node);
    const awaits =
      node.type === "AwaitExpression" || (node.type === "ForOfStatement" && node.await);
    isAsync ||= awaits && !around.some(isFunction);
  });
  const isModule = isAsync || usesMeta || program.body.some(({ type }) => MODULE_ONLY.test(type));
  return { program, isModule, isAsync, semicolons, visit };
}

/** Only a module may import, and only a script may be sloppy. */
function parseEitherWay(javascript: string): Pick<Syntax, "program" | "semicolons"> {
  const parseAs = (sourceType: Options["sourceType"]): Pick<Syntax, "program" | "semicolons"> => {
    const semicolons: number[] = [];
    const onInsertedSemicolon = (offset: number): unknown => semicolons.push(offset);
    const program = parse(javascript, { ...OPTIONS, sourceType, onInsertedSemicolon });
    return { program, semicolons };
  };
  try {
    return parseAs("module");
  } catch (error) {
    try {
      return parseAs("script");
    } catch {
      throw error;
    }
  }
}

export function globalScopeOf({ program }: Syntax): Scope {
  const options = { ecmaVersion: 2022, sourceType: "module", ignoreEval: true } as const;
  return analyze(program as never, options).globalScope!;
}

export function isFunction(node: Node): node is Extract<AnyNode, { params: unknown }> {
  return "params" in node;
}

export function isImportMeta(node: AnyNode): boolean {
  return node.type === "MetaProperty" && node.meta.name === "import";
}

/** The name that an identifier, a string or a member such as `this.name` ends in. */
export function nameOf(node: AnyNode | null | undefined): string | undefined {
  if (node?.type === "Identifier" || node?.type === "PrivateIdentifier") return node.name;
  if (node?.type === "MemberExpression") return nameOf(node.property);
  return textOf(node);
}

/** The value of a string that is written out in full. */
export function textOf(node: AnyNode | null | undefined): string | undefined {
  if (node?.type === "Literal") return typeof node.value === "string" ? node.value : undefined;
  const isPlain = node?.type === "TemplateLiteral" && node.expressions.length === 0;
  return isPlain ? (node.quasis[0]!.value.cooked ?? undefined) : undefined;
}

export function declaredNames(node: AnyNode | null | undefined): string[] {
  switch (node?.type) {
    case "FunctionDeclaration":
    case "ClassDeclaration":
      return node.id ? [node.id.name] : [];
    case "VariableDeclaration":
      return node.declarations.flatMap(({ id }) => boundNames(id));
    default:
      return [];
  }
}

export function boundNames(pattern: AnyNode | null): string[] {
  switch (pattern?.type) {
    case "Identifier":
      return [pattern.name];
    case "ArrayPattern":
      return pattern.elements.flatMap(boundNames);
    case "ObjectPattern":
      return pattern.properties.flatMap(boundNames);
    case "Property":
      return boundNames(pattern.value);
    case "RestElement":
      return boundNames(pattern.argument);
    case "AssignmentPattern":
      return boundNames(pattern.left);
    default:
      return [];
  }
}
