import type {
  BinaryExpression,
  Function as FunctionNode,
  JSXOpeningElement,
  Node,
} from "@babel/types";
import { compareText } from "../intake/file-names.js";
import type { OwnNames } from "./names.js";
import { childrenOf, isComponentName, isFunction } from "./syntax.js";

export interface Token {
  /** A `name` is the student's own, and a `value` is a number or a string. */
  kind: "syntax" | "name" | "value";
  text: string;
  line: number;
}

/** A function, a rule of a style sheet or a section of a page, with its offsets in the file. */
export interface Piece {
  start: number;
  end: number;
  firstLine: number;
  tokens: Token[];
}

// Wrappers that can be added or taken away without changing what the code does. Minifiers drop
// `continue` too, by turning the condition before it round.
const UNSEEN =
  /^(JSX(Element|Empty|Fragment|OpeningFragment|ClosingFragment)|BlockStatement|ExpressionStatement|SequenceExpression|ContinueStatement|VariableDeclarat|PrivateName|Class(Private)?Property|TS(As|Satisfies|NonNull|TypeAssertion|ParameterProperty))/;
// Minifiers negate conditions freely, so a test and its opposite are one token.
const SAME_OPERATOR: Record<string, string> = {
  ...{ "==": "===", "!=": "===", "!==": "===" },
  ...{ ">": "<", ">=": "<=" },
};
/** Stands between a condition and what depends on it, whether by `if`, `?:`, `&&` or `||`. */
const THEN = "?";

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
  const emitName = (node: Node, { isOwn, text }: { isOwn: boolean; text: string }): void =>
    emit(node, text, isOwn ? "name" : "syntax");

  function visitFunction(node: FunctionNode): void {
    emitThen(node, "function", node.params);
    if (node.body.type === "BlockStatement") visit(node.body);
    else visitReturned(node.body);
  }

  /** `return a(), b ? c : d` reads as `a(); if (b) return c; return d`. */
  function visitReturned(node: Node): void {
    if (node.type === "SequenceExpression") {
      node.expressions.slice(0, -1).forEach(visit);
      visitReturned(node.expressions.at(-1)!);
    } else if (node.type === "ConditionalExpression") {
      visit(node.test);
      emit(node.test, THEN);
      [node.consequent, node.alternate].forEach(visitReturned);
    } else if (!isUndefined(node)) emitThen(node, "return", [node]);
  }

  function visitMember(object: Node, property: Node): void {
    const qualifier = names.qualifierKind(object);
    // A field, a static and a module's variable are one thing in three places.
    if (object.type !== "ThisExpression" && !qualifier) visit(object);
    if (property.type === "PrivateName") return emit(property, `.${property.id.name}`, "name");
    if (property.type !== "Identifier") return visit(property);
    if (object.type === "ThisExpression" || names.properties.has(property.name))
      return emit(property, `.${property.name}`, "name");
    if (qualifier === "namespace") return emitName(property, names.meaningOfExport(property.name));
    emit(property, property.name);
  }

  /** A component's props are the student's own names. Any other tag's attributes have no order. */
  function visitTag({ name, attributes }: JSXOpeningElement): void {
    const isElement = name.type === "JSXIdentifier" && !isComponentName(name.name);
    if (isElement) emit(name, `<${name.name}`);
    else emitThen(name, "<", [name]);
    const labelOf = (each: (typeof attributes)[number]): string =>
      "name" in each && each.name.type === "JSXIdentifier" ? each.name.name : "";
    const order = (a: (typeof attributes)[number], b: typeof a): number =>
      isElement ? compareText(labelOf(a), labelOf(b)) : 0;
    for (const each of attributes.toSorted(order)) {
      emit(each, `.${labelOf(each)}`, isElement ? "syntax" : "name");
      const value = each.type === "JSXAttribute" ? each.value : each.argument;
      if (value) visit(value);
    }
  }

  function visit(node: Node): void {
    if (isFunction(node)) return visitFunction(node);
    if (isUndefined(node)) return emit(node, "undefined");
    if (names.isImporting(node)) return;
    switch (node.type) {
      case "Identifier":
      case "JSXIdentifier":
        return emitName(node, names.meaningOf(node));
      case "JSXOpeningElement":
        return visitTag(node);
      case "JSXClosingElement":
        return;
      case "JSXText":
        return void tokens.push(...textTokens(node.value, node.loc!.start.line));
      case "JSXExpressionContainer":
        // Formatters add `{" "}` where they break a line.
        return node.expression.type === "StringLiteral"
          ? void tokens.push(...textTokens(node.expression.value, node.loc!.start.line))
          : visit(node.expression);
      case "PrivateName":
        return emit(node, `.${node.id.name}`, "name");
      case "ObjectProperty":
      case "ClassProperty":
        if (node.type === "ObjectProperty") emit(node, node.type);
        if (node.computed || node.key.type !== "Identifier") visit(node.key);
        else emit(node.key, `.${node.key.name}`, "name");
        return node.value ? visit(node.value) : undefined;
      case "NumericLiteral":
      case "StringLiteral":
        return emit(node, String(node.value), "value");
      case "TemplateElement":
        return emit(node, node.value.raw, "value");
      case "BooleanLiteral":
        return emit(node, String(node.value));
      case "UnaryExpression":
        if (node.operator !== "!") return emitThen(node, node.operator, [node.argument]);
        return node.argument.type === "NumericLiteral"
          ? emit(node, String(!node.argument.value))
          : visit(node.argument);
      case "ReturnStatement":
        return node.argument ? visitReturned(node.argument) : undefined;
      case "IfStatement":
      case "ConditionalExpression":
        visit(node.test);
        return emitThen(node.test, THEN, childrenOf(node).slice(1));
      case "LogicalExpression":
        visit(node.left);
        return emitThen(node.right, node.operator === "??" ? "??" : THEN, [node.right]);
      case "ForStatement":
      case "WhileStatement": {
        const init = node.type === "ForStatement" ? node.init : undefined;
        if (init) visit(init);
        const rest = childrenOf(node).filter(
          (each) => each !== init && each.type !== "BooleanLiteral",
        );
        return emitThen(node, "loop", rest);
      }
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
        const sides = isTurned(node) ? [node.right, node.left] : [node.left, node.right];
        return emitThen(node, SAME_OPERATOR[node.operator] ?? node.operator, sides);
      }
      default:
        if (!UNSEEN.test(node.type)) emit(node, node.type);
        childrenOf(node).forEach(visit);
    }
  }

  visit(piece);
  return tokens;
}

/** Text between tags is one token, however it is wrapped. */
export function textTokens(written: string, line: number): Token[] {
  const text = written.trim().replace(/\s+/g, " ");
  return text ? [{ kind: "value", text, line }] : [];
}

function isUndefined(node: Node): boolean {
  return node.type === "UnaryExpression"
    ? node.operator === "void" && node.argument.type === "NumericLiteral"
    : node.type === "Identifier" && node.name === "undefined";
}

/** Whether to swap the sides, so that `a > b` reads as `b < a`, and `2 * a` as `a * 2`. */
function isTurned({ operator, left }: BinaryExpression): boolean {
  const isConstant = (node: Node): boolean =>
    node.type.endsWith("Literal") ||
    isUndefined(node) ||
    (node.type === "UnaryExpression" && isConstant(node.argument));
  return /^>=?$/.test(operator) || (/^([=!]==?|\*)$/.test(operator) && isConstant(left));
}

function isPrinting(callee: Node): boolean {
  return (
    callee.type === "MemberExpression" &&
    "name" in callee.object &&
    callee.object.name === "console"
  );
}
