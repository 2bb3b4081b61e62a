// What was thrown, as plain text for the host.
import { TestFailure, TimedOut, Unavailable } from "./attempt.js";
import { refused } from "./guarded.js";
import { library } from "./library.js";
import type { Problem } from "./protocol.js";
import { isObject, sandbox, type Fields } from "./session.js";
import { stackOf } from "./stacks.js";
import { isAssertion } from "./swallowed.js";

const MOST_TEXT = 6_000;
const ONE_LINE = 70;

/** A rejection that nothing handled. Only its text is known, as the engine told the host. */
export class Rejection {
  constructor(readonly problem: Problem) {}
}

function capped(read: () => unknown): string {
  try {
    return `${read() ?? ""}`.slice(0, MOST_TEXT);
  } catch {
    return "";
  }
}

function written(value: unknown, isBrief: boolean): string {
  if (typeof value === "string") return isBrief ? JSON.stringify(value) : value;
  if (!isObject(value))
    return Object.is(value, -0) ? "-0" : `${String(value)}${typeof value === "bigint" ? "n" : ""}`;
  const { format, plugins } = library("format");
  const options = {
    printBasicPrototype: false,
    escapeString: false,
    callToJSON: false,
    maxDepth: 12,
    maxWidth: 200,
  };
  const text = format(value, { ...options, plugins: [plugins.AsymmetricMatcher] });
  return isBrief ? text.replace(/,\n *(?=[\]}])/g, " ").replace(/\n */g, " ") : text;
}

/** On one line each if both are short, and otherwise in lines that the host can compare. */
function sides({ expected, actual }: Fields): Pick<Problem, "expected" | "actual"> {
  const write = (isBrief: boolean): string[] =>
    [expected, actual].map((side) => capped(() => written(side, isBrief)));
  const brief = write(true);
  const areTexts = typeof expected === "string" && typeof actual === "string";
  const isLong = areTexts
    ? expected.includes("\n") && actual.includes("\n")
    : isObject(expected) && isObject(actual) && brief.some(({ length }) => length > ONE_LINE);
  const [first, second] = isLong ? write(false) : brief;
  return { expected: first, actual: second };
}

/** What the assertion compared, where two values say it better than its message. */
function comparedIn(error: Fields): Fields | undefined {
  const compared = (error.matcherResult ?? error) as Fields;
  const isNegated =
    compared.pass === true ||
    / not |^not|^!=/.test(`${error.operator} ${capped(() => error.message).split("\n")[0]}`);
  const isEmpty = compared.expected === undefined && compared.actual === undefined;
  const isOneSided = /^(doesNot|throws|rejects|fail|ifError)/.test(String(error.operator));
  return isEmpty || isNegated || isOneSided || compared.showDiff === false ? undefined : compared;
}

function describe(error: unknown): Problem {
  if (error instanceof Rejection) return error.problem;
  if (error instanceof sandbox.Broke)
    return { kind: "unloadable", name: "", message: capped(() => error.detail), stack: "" };
  const stack = capped(() => stackOf(error).slice(-MOST_TEXT));
  if (!(error instanceof Error)) {
    const message = capped(() => (isObject(error) ? JSON.stringify(error) : String(error)));
    return { kind: "threw", name: "", message, stack };
  }
  const message = capped(() => error.message);
  if (error instanceof Unavailable) return { kind: "missing", name: "", message, stack };
  if (error instanceof TimedOut) return { kind: "stuck", name: "", message, stack };
  if (error instanceof TestFailure)
    return {
      kind: "assertion",
      name: "",
      message,
      stack,
      expected: error.expected,
      actual: error.actual,
    };
  const name = capped(() => (error.name === "Error" ? error.constructor.name : error.name));
  if (!isAssertion(error)) return { kind: "threw", name, message, stack };
  const compared = comparedIn(error);
  const cause = [error.cause, (error as Fields).actual].find((each) => each instanceof Error);
  const causeStack = capped(() => stackOf(cause).slice(-MOST_TEXT));
  return { kind: "assertion", name, message, stack, causeStack, ...(compared && sides(compared)) };
}

export function problemOf(error: unknown): Problem {
  try {
    return { ...describe(error), refused };
  } catch {
    return { kind: "threw", name: "", message: "a value that cannot be read", stack: "" };
  }
}
