// Whether one of the grader's functions can travel as text, or must be called back.
import { runInNewContext } from "node:vm";
import { globalScopeOf, isFunction, readSyntax, type Syntax } from "../../source/bundle/syntax.js";

export interface Traits {
  /** It uses nothing from around it, so its source text does all that it does. */
  isSelfContained: boolean;
  usesThis: boolean;
  usesTimers: boolean;
  /** How many arguments it can see. */
  arity: number;
}

const ANY_ARITY = 1e9;
const UNREADABLE: Traits = {
  isSelfContained: false,
  usesThis: true,
  usesTimers: false,
  arity: ANY_ARITY,
};
const TIMERS = ["setTimeout", "setInterval", "setImmediate", "queueMicrotask"];
const OTHER_GLOBALS = ["clearTimeout", "clearInterval", "clearImmediate", "structuredClone"];

let globals: Set<string> | undefined;
const traitsBySource = new Map<string, Traits>();

function textOf(callable: object): string | undefined {
  // fast-check's functions describe themselves with text that is not their code.
  if (Object.hasOwn(callable, "toString")) return undefined;
  const source = String(callable);
  return source.endsWith("{ [native code] }") ? undefined : source;
}

export function sourceOf(callable: object): string {
  const source = textOf(callable);
  if (source !== undefined) return source;
  throw new Error(
    "A function passed as an argument travels as its source text, and a built-in, a bound function " +
      "or one from fc.func has none. Write it out, as in fc.constantFrom((n) => Math.abs(n), (n) => -n).",
  );
}

function parsed(javascript: string): Syntax | undefined {
  try {
    return readSyntax(javascript);
  } catch {
    return undefined;
  }
}

function readTraits(source: string): Traits {
  const expression = parsed(`(${source})`);
  // A method is no expression by itself.
  const syntax = expression ?? parsed(`({${source}})`);
  if (!syntax) return UNREADABLE;
  globals ??= new Set([
    ...runInNewContext("Object.getOwnPropertyNames(globalThis)"),
    ...TIMERS,
    ...OTHER_GLOBALS,
  ]);
  const free = globalScopeOf(syntax).through.map(({ identifier }) => identifier.name);
  let [usesThis, arity] = [false, ANY_ARITY];
  syntax.visit((node, around) => {
    const isInClass = around.some(({ type }) => type === "ClassBody");
    usesThis ||= !isInClass && (node.type === "ThisExpression" || node.type === "Super");
    // The outermost function is visited last.
    if (isFunction(node))
      arity = node.params.at(-1)?.type === "RestElement" ? ANY_ARITY : node.params.length;
  });
  return {
    isSelfContained: !!expression && !usesThis && free.every((name) => globals!.has(name)),
    usesThis,
    usesTimers: free.some((name) => TIMERS.includes(name)),
    arity: /\barguments\b/.test(source) ? ANY_ARITY : arity,
  };
}

export function traitsOf(callable: object): Traits {
  const source = textOf(callable);
  if (source === undefined) return UNREADABLE;
  if (!traitsBySource.has(source)) traitsBySource.set(source, readTraits(source));
  return traitsBySource.get(source)!;
}
