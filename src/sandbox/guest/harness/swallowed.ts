// An assertion in a callback throws into the student's code, which could catch it and read the
// expected value from it. The test fails all the same.
import { isObject, setup } from "./session.js";
import { currentStack } from "./stacks.js";

const assertions = new WeakSet<object>();
let onSwallowable: (error: unknown) => void = () => {};

export function whenSwallowable(fail: (error: unknown) => void): void {
  onSwallowable = fail;
}

/** Whether a matcher threw it. */
export function isAssertion(error: unknown): boolean {
  return assertions.has(error as object);
}

/** Takes note of what a matcher is about to throw. */
export function failing<Thrown>(error: Thrown): Thrown {
  if (!isObject(error) || assertions.has(error)) return error;
  const name: unknown = error.constructor?.name;
  if (!/^(AssertionError|JestAssertionError|JestExtendError)$/.test(String(name))) return error;
  assertions.add(error);
  if (!setup.areStudentsTests && isCalledBack(currentStack(Infinity))) onSwallowable(error);
  return error;
}

function isCalledBack(stack: string): boolean {
  const frames = stack.split("\n").filter((frame) => !frame.startsWith("    at async "));
  const assertion = frames.findIndex((frame) => /[ (]test:/.test(frame));
  return (
    assertion >= 0 &&
    frames.slice(assertion).some((frame) => /[ (](graded|student|solution):/.test(frame))
  );
}
