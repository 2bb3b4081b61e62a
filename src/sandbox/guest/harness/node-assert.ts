// `node:assert` as test files get it: the same assertions, watched as the runners' matchers are.
import { isInstance } from "./distrust.js";
import { sandbox, type AnyFunction, type Fields } from "./session.js";
import { failing } from "./swallowed.js";

const made = new Map<AnyFunction, AnyFunction>();

/** A class that says for itself what its instances are is asked no such thing. */
function withPlainClass([subject, expected, ...rest]: unknown[]): unknown[] {
  const decides =
    typeof expected === "function" &&
    expected[Symbol.hasInstance] !== Function.prototype[Symbol.hasInstance];
  return [subject, decides ? (error: unknown) => isInstance(error, expected) : expected, ...rest];
}

function watched(assertion: AnyFunction & Fields, name = ""): AnyFunction {
  if (made.has(assertion)) return made.get(assertion)!;
  const fail = (error: unknown): never => {
    throw failing(error);
  };
  const watcher = (...args: unknown[]): unknown => {
    try {
      const result: unknown = assertion(
        ...(/^(throws|rejects)$/.test(name) ? withPlainClass(args) : args),
      );
      return result instanceof Promise ? result.catch(fail) : result;
    } catch (error) {
      return fail(error);
    }
  };
  made.set(assertion, watcher);
  for (const [key, member] of Object.entries(assertion))
    (watcher as Fields)[key] = /^[a-z]/.test(key) ? watched(member, key) : member;
  return watcher;
}

export function assertForTests(id = "platform:assert"): Fields {
  return watched(sandbox.registry.load(id) as never);
}
