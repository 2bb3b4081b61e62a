// `jest.mock`, `vi.mock` and `vi.hoisted` run before a file's imports, wherever they stand.
// Each becomes a function in its place, so that no line moves, and the prologue calls it.
import type { AnyNode } from "acorn";
import { TOOLS } from "../../../source/bundle/link.js";
import type { TextEdit } from "../../../source/bundle/modules.js";
import { declaredNames, nameOf, type Syntax } from "../../../source/bundle/syntax.js";

const HOISTED = /^(mock|unmock|hoisted|deepUnmock)$/;
const NAMING_A_MODULE =
  /^((do|un|doUn|dont|set|deepUn|require|import)?mock|(require|import)Actual|(create|gen)MockFromModule|unstable_mockModule)$/i;

export interface Hoisting {
  openers: TextEdit[];
  closers: TextEdit[];
  isAsync: boolean;
  prologue(statements: string[]): string[];
}

/** "jest" and "mock" of `jest.mock(…)`, and of `jest.mock(…).mock(…)`. */
function calledOn(node: AnyNode | null | undefined): [owner: string, method: string] {
  if (node?.type === "AwaitExpression") return calledOn(node.argument);
  if (node?.type !== "CallExpression" || node.callee.type !== "MemberExpression") return ["", ""];
  const { object } = node.callee;
  const owner = object.type === "CallExpression" ? calledOn(object)[0] : nameOf(object);
  return [owner ?? "", nameOf(node.callee) ?? ""];
}

/** Whether the call's first argument names a module. */
export function isModuleCall(node: AnyNode): boolean {
  const [owner, method] = calledOn(node);
  return /^(jest|vi|vitest)$/.test(owner)
    ? NAMING_A_MODULE.test(method)
    : owner === "mock" && method === "module";
}

export function hoistMocks({ program, isModule }: Syntax, javascript: string): Hoisting {
  const [openers, closers, calls]: [TextEdit[], TextEdit[], string[]] = [[], [], []];
  let isAsync = false;
  for (const statement of program.body) {
    const declaration =
      statement.type === "VariableDeclaration" && statement.declarations.length === 1
        ? statement.declarations[0]
        : undefined;
    const call =
      statement.type === "ExpressionStatement" ? statement.expression : declaration?.init;
    const [owner, method] = calledOn(call);
    if (!/^(jest|vi|vitest)$/.test(owner) || !HOISTED.test(method)) continue;
    if (declaration && method !== "hoisted") continue;
    isAsync ||= owner !== "jest" && isModule;
    const awaits = call!.type === "AwaitExpression";
    const name = `${TOOLS}$hoisted${calls.length}`;
    calls.push(`${awaits ? "await " : ""}${name}();`);
    const variables = declaration ? `var ${declaredNames(statement).join(", ")};` : "";
    const text = `${variables}${awaits ? "async " : ""}function ${name}() {(`;
    openers.push({ start: statement.start, end: declaration?.start ?? statement.start, text });
    const end = javascript[statement.end - 1] === ";" ? statement.end - 1 : statement.end;
    closers.push({ start: end, end, text: ")}" });
  }
  return {
    openers,
    closers,
    isAsync,
    prologue: (statements) => withCalls(statements, calls, isAsync),
  };
}

/** The runner is imported first, as the calls need it, and every other module after them. */
function withCalls(statements: string[], calls: string[], isAsync: boolean): string[] {
  if (calls.length === 0) return statements;
  const isRunner = (statement: string): boolean =>
    /\.import\("(vitest|@jest\/globals)"\)/.test(statement);
  const later = statements.filter((statement) => !isRunner(statement));
  // A module with a top-level await must have run before it can be imported.
  const awaited = (statement: string): string => {
    const [, specifier] = /\.import\((".*")\);$/.exec(statement) ?? [];
    return isAsync && specifier
      ? `await ${TOOLS}.importLater(${specifier});${statement}`
      : statement;
  };
  const preparing = isAsync ? [`await ${TOOLS}.test.prepareMocks();`] : [];
  return [...statements.filter(isRunner), ...calls, ...preparing, ...later.map(awaited)];
}
