// What was thrown, as plain text for the host.
import { TestFailure, TimedOut, Unavailable } from "./attempt.js";
import { capped, comparedSides, MOST_TEXT } from "./compared.js";
import { refused } from "./guarded.js";
import { library } from "./library.js";
import type { Problem } from "./protocol.js";
import { isObject, sandbox, type Fields } from "./session.js";
import { stackOf } from "./stacks.js";
import { isAssertion } from "./swallowed.js";

/** A rejection that nothing handled. Only its text is known, as the engine told the host. */
export class Rejection {
  constructor(readonly problem: Problem) {}
}

function describe(error: unknown): Problem {
  if (error instanceof Rejection) return error.problem;
  if (error instanceof sandbox.BrokenRule)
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
  const sides = comparedSides(error, () => library("format"));
  const cause = [error.cause, (error as Fields).actual].find((each) => each instanceof Error);
  const causeStack = capped(() => stackOf(cause).slice(-MOST_TEXT));
  return { kind: "assertion", name, message, stack, causeStack, ...sides };
}

export function problemOf(error: unknown): Problem {
  try {
    return { ...describe(error), refused };
  } catch {
    return { kind: "threw", name: "", message: "a value that cannot be read", stack: "" };
  }
}
