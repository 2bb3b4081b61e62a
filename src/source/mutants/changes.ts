// The small changes that make mutants. They are the kinds that Stryker makes, and are spelt as it
// spells them, because survivors.yaml files name a mutant by its text.
import * as t from "@babel/types";
import { mutate as mutateRegex } from "weapon-regex";

/** What a node may be replaced by. `above` holds the nodes around it, the nearest first. */
type Mutation = (node: t.Node, above: t.Node[]) => t.Node[];

const FILLER = "Stryker was here";

function bothWays(...pairs: [string, string][]): Record<string, string> {
  return Object.fromEntries(
    pairs.flatMap(([one, other]) => [
      [one, other],
      [other, one],
    ]),
  );
}

const ARITHMETIC: Record<string, string> = { ...bothWays(["+", "-"], ["*", "/"]), "%": "*" };
const LOGICAL: Record<string, string> = { ...bothWays(["&&", "||"]), "??": "&&" };
const BITWISE = bothWays(["<<", ">>"], ["&", "|"]);
const COMPARISONS: Record<string, string[]> = {
  "<": ["<=", ">="],
  "<=": ["<", ">"],
  ">": [">=", "<="],
  ">=": [">", "<"],
  "==": ["!="],
  "!=": ["=="],
  "===": ["!=="],
  "!==": ["==="],
};

const DROPPED_METHODS = [
  "charAt",
  "filter",
  "reverse",
  "slice",
  "sort",
  "substr",
  "substring",
  "trim",
];
const SWAPPED_METHODS = new Map(
  Object.entries({
    ...bothWays(
      ["every", "some"],
      ["min", "max"],
      ["startsWith", "endsWith"],
      ["trimStart", "trimEnd"],
      ["toLowerCase", "toUpperCase"],
      ["toLocaleLowerCase", "toLocaleUpperCase"],
      ["setDate", "setTime"],
      ...["set", "setUTC"].flatMap((set): [string, string][] => [
        [`${set}FullYear`, `${set}Month`],
        [`${set}Hours`, `${set}Minutes`],
        [`${set}Seconds`, `${set}Milliseconds`],
      ]),
    ),
    setUTCDate: "setTime",
  }),
);

function withOperators(node: t.Node, operators: (string | undefined)[]): t.Node[] {
  return operators.flatMap((operator) => (operator ? [{ ...node, operator } as t.Node] : []));
}

function isText(node: t.Node): boolean {
  return t.isStringLiteral(node) || t.isTemplateLiteral(node);
}

/** Joining text is left alone, since subtracting it is no mistake that anyone makes. */
const arithmetic: Mutation = (node) => {
  if (!t.isBinaryExpression(node)) return [];
  const { left, right, operator } = node;
  const joinsText = isText(right) || isText(t.isBinaryExpression(left) ? left.right : left);
  return joinsText ? [] : withOperators(node, [ARITHMETIC[operator]]);
};

const assignment: Mutation = (node) => {
  if (!t.isAssignmentExpression(node)) return [];
  const sign = node.operator.slice(0, -1);
  const other =
    LOGICAL[sign] ?? (isText(node.right) ? undefined : (ARITHMETIC[sign] ?? BITWISE[sign]));
  return withOperators(node, [other && `${other}=`]);
};

const otherOperator: Mutation = (node) => {
  if (t.isBinaryExpression(node)) return withOperators(node, COMPARISONS[node.operator] ?? []);
  if (t.isLogicalExpression(node)) return withOperators(node, [LOGICAL[node.operator]]);
  if (t.isUpdateExpression(node)) {
    return [t.updateExpression(node.operator === "++" ? "--" : "++", node.argument, node.prefix)];
  }
  if (!t.isUnaryExpression(node)) return [];
  if (node.operator === "~") return [node.argument];
  if (node.operator !== "+" && node.operator !== "-") return [];
  return [t.unaryExpression(node.operator === "+" ? "-" : "+", node.argument)];
};

const emptied: Mutation = (node, above) => {
  if (t.isArrayExpression(node)) {
    return [t.arrayExpression(node.elements.length > 0 ? [] : [t.stringLiteral(FILLER)])];
  }
  if ((t.isCallExpression(node) || t.isNewExpression(node)) && isNamed(node.callee, "Array")) {
    const make = t.isNewExpression(node) ? t.newExpression : t.callExpression;
    return [make(t.identifier("Array"), node.arguments.length > 0 ? [] : [t.arrayExpression()])];
  }
  if (t.isArrowFunctionExpression(node)) {
    if (t.isBlockStatement(node.body) || isNamed(node.body, "undefined")) return [];
    return [t.arrowFunctionExpression([], t.identifier("undefined"))];
  }
  if (t.isObjectExpression(node)) return node.properties.length > 0 ? [t.objectExpression([])] : [];
  const isFullBlock = t.isBlockStatement(node) && node.body.length > 0;
  return isFullBlock && !mustCallSuper(node, above) ? [t.blockStatement([])] : [];
};

function isNamed(node: t.Node, name: string): boolean {
  return t.isIdentifier(node, { name });
}

/** TypeScript sets a subclass's fields after its `super()`, so that call has to stay. */
function mustCallSuper(body: t.Node, [method, members]: t.Node[]): boolean {
  if (!t.isClassMethod(method, { kind: "constructor" }) || !t.isClassBody(members)) return false;
  let callsSuper = false;
  t.traverseFast(
    body,
    (node) => void (callsSuper ||= t.isCallExpression(node) && t.isSuper(node.callee)),
  );
  const setsFields =
    method.params.some((each) => t.isTSParameterProperty(each)) ||
    members.body.some((each) => t.isClassProperty(each) && each.value);
  return callsSuper && setsFields;
}

const negated: Mutation = (node) => {
  if (t.isBooleanLiteral(node)) return [t.booleanLiteral(!node.value)];
  return t.isUnaryExpression(node, { operator: "!" }) ? [node.argument] : [];
};

const fixedCondition: Mutation = (node, [parent]) => {
  const [always, never] = [t.booleanLiteral(true), t.booleanLiteral(false)];
  if (t.isForStatement(node) && !node.test) return [{ ...node, test: never }];
  if (t.isSwitchCase(node) && node.consequent.length > 0) return [{ ...node, consequent: [] }];
  if ((t.isWhile(parent) || t.isForStatement(parent)) && parent.test === node) return [never];
  if (t.isIfStatement(parent) && parent.test === node) return [always, never];
  const isCondition =
    t.isBinary(node) && (node.operator in COMPARISONS || ["&&", "||"].includes(node.operator));
  if (!isCondition) return [];
  // The other value would decide the whole condition, which has mutants of its own.
  if (t.isLogicalExpression(parent, { operator: "&&" })) return [always];
  return t.isLogicalExpression(parent, { operator: "||" }) ? [never] : [always, never];
};

const otherMethod: Mutation = (node) => {
  if (!t.isCallExpression(node) && !t.isOptionalCallExpression(node)) return [];
  const { callee } = node;
  if (!t.isMemberExpression(callee) && !t.isOptionalMemberExpression(callee)) return [];
  if (!t.isIdentifier(callee.property)) return [];
  if (DROPPED_METHODS.includes(callee.property.name)) return [callee.object];
  const name = SWAPPED_METHODS.get(callee.property.name);
  if (name === undefined) return [];
  const renamed = { ...bare(callee), property: t.identifier(name), computed: false };
  return [{ ...bare(node), callee: renamed }];
};

const withoutQuestionMark: Mutation = (node) =>
  (t.isOptionalMemberExpression(node) || t.isOptionalCallExpression(node)) && node.optional
    ? [{ ...bare(node), optional: false }]
    : [];

/** Without its comments and type arguments. */
function bare<Kind extends t.Node>(node: Kind): Kind {
  return { ...t.removeComments({ ...node }), typeParameters: undefined, loc: undefined } as Kind;
}

const otherText: Mutation = (node, [parent]) => {
  const opposite = (text: string): string => (text === "" ? `${FILLER}!` : "");
  if (t.isTemplateLiteral(node)) {
    const raw = node.quasis.length > 1 ? "" : opposite(node.quasis[0]!.value.raw);
    return [t.templateLiteral([t.templateElement({ raw })], [])];
  }
  return t.isStringLiteral(node) && !isName(node, parent!)
    ? [t.stringLiteral(opposite(node.value))]
    : [];
};

/** Whether a string names a module, a key or a type, and so is not data. */
function isName(text: t.Node, parent: t.Node): boolean {
  if (t.isObjectProperty(parent) || t.isClassProperty(parent)) return parent.key === text;
  if (t.isCallExpression(parent)) {
    const { callee } = parent;
    return t.isImport(callee) || isNamed(callee, "require") || isNamed(callee, "Symbol");
  }
  return (
    t.isImportOrExportDeclaration(parent) ||
    ["ExpressionStatement", "TSLiteralType", "ObjectMethod"].includes(parent.type)
  );
}

const otherPattern: Mutation = (node, [parent]) => {
  if (t.isRegExpLiteral(node)) {
    return patternsNear(node.pattern, node.flags).map((each) => t.regExpLiteral(each, node.flags));
  }
  if (!t.isNewExpression(parent) || !isNamed(parent.callee, "RegExp")) return [];
  const [pattern, flags] = parent.arguments;
  if (pattern !== node || !t.isStringLiteral(node)) return [];
  const patterns = patternsNear(node.value, t.isStringLiteral(flags) ? flags.value : undefined);
  return patterns.map((each) => t.stringLiteral(each));
};

function patternsNear(pattern: string, flags: string | undefined): string[] {
  try {
    return mutateRegex(pattern, flags, { mutationLevels: [1] }).map((each) => each.pattern);
  } catch {
    // The library does not know all of today's syntax. The rest of the file is still mutated.
    return [];
  }
}

export const CHANGES: Mutation[] = [
  arithmetic,
  emptied,
  negated,
  fixedCondition,
  otherOperator,
  otherMethod,
  otherText,
  otherPattern,
  withoutQuestionMark,
  assignment,
];
