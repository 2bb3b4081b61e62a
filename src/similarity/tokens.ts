import { isFunction, type Function as FunctionNode, type Node } from "@babel/types";
import { childrenOf, type OwnNames } from "./syntax.js";

export interface Token {
  /** A `name` is the student's own, and a `value` is a number or a string. */
  kind: "syntax" | "name" | "value";
  text: string;
  line: number;
}

// Wrappers that can be added or taken away without changing what the code does.
const UNSEEN =
  /^(BlockStatement|ExpressionStatement|VariableDeclarat|PrivateName|Class(Private)?Property|TS(As|Satisfies|NonNull|TypeAssertion|ParameterProperty))/;
const SAME_OPERATOR: Record<string, string> = { "==": "===", "!=": "!==", ">": "<", ">=": "<=" };

/** A piece of code as tokens, the same whichever of several equal spellings it uses. */
export function tokensOf(piece: Node, names: OwnNames): Token[] {
  const tokens: Token[] = [];
  const emit = (node: Node, text: string, kind: Token["kind"] = "syntax"): void => {
    tokens.push({ kind, text, line: node.loc!.start.line });
  };
  const emitThen = (node: Node, text: string, children: Node[]): void => {
    emit(node, text);
    children.forEach(visit);
  };

  function visitFunction(node: FunctionNode): void {
    emitThen(node, "function", node.params);
    if (node.body.type !== "BlockStatement") emit(node.body, "ReturnStatement");
    visit(node.body);
  }

  function visitMember(object: Node, property: Node): void {
    // A field, a static and a module's variable are one thing in three places.
    const isOwn =
      object.type === "ThisExpression" ||
      (object.type === "Identifier" && names.qualifiers.has(object.name));
    if (!isOwn) visit(object);
    if (property.type !== "Identifier") return visit(property);
    const chosen = object.type === "ThisExpression" || names.properties.has(property.name);
    emit(property, property.name, chosen ? "name" : "syntax");
  }

  function visit(node: Node): void {
    if (isFunction(node)) return visitFunction(node);
    switch (node.type) {
      case "Identifier": {
        const name = names.imported.get(node.name) ?? node.name;
        return emit(
          node,
          name,
          names.variables.has(name) || names.properties.has(name) ? "name" : "syntax",
        );
      }
      case "NumericLiteral":
      case "StringLiteral":
        return emit(node, String(node.value), "value");
      case "TemplateElement":
        return emit(node, node.value.raw, "value");
      case "BooleanLiteral":
        return emit(node, String(node.value));
      case "MemberExpression":
      case "OptionalMemberExpression":
        return node.computed
          ? emitThen(node, "[]", childrenOf(node))
          : visitMember(node.object, node.property);
      case "CallExpression":
      case "OptionalCallExpression":
        return isPrinting(node.callee) ? undefined : emitThen(node, "call", childrenOf(node));
      case "UpdateExpression":
        emitThen(node, "=", [node.argument]);
        emitThen(node, node.operator[0]!, [node.argument]);
        return emit(node, "1", "value");
      case "AssignmentExpression":
        emitThen(node, "=", [node.left]);
        if (node.operator !== "=") emitThen(node, node.operator.slice(0, -1), [node.left]);
        return visit(node.right);
      case "BinaryExpression": {
        const isTurned =
          /^>=?$/.test(node.operator) ||
          (/^[=!]=/.test(node.operator) && node.left.type.endsWith("Literal"));
        const sides = isTurned ? [node.right, node.left] : [node.left, node.right];
        return emitThen(node, SAME_OPERATOR[node.operator] ?? node.operator, sides);
      }
      default:
        if (!UNSEEN.test(node.type)) emit(node, "operator" in node ? node.operator : node.type);
        childrenOf(node).forEach(visit);
    }
  }

  visit(piece);
  return tokens;
}

function isPrinting(callee: Node): boolean {
  return (
    callee.type === "MemberExpression" &&
    "name" in callee.object &&
    callee.object.name === "console"
  );
}
