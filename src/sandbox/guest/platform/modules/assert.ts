import { withMissing } from "gradebox:runtime";
import { AssertionError, failWith } from "../assert/assertion-error.js";
import { isDeepEqual } from "../assert/deep-equal.js";
import { aboutErrors } from "../assert/throws.js";
import { nodeError, wrongType } from "../errors.js";
import { inspect } from "../format.js";
import { isRegExp } from "../kinds.js";

type Assertion = (...args: unknown[]) => void;

function comparing(
  operator: string,
  holds: (actual: unknown, expected: unknown) => boolean,
): Assertion {
  return (...args) => {
    if (args.length < 2) {
      const text = 'The "actual" and "expected" arguments must be specified';
      throw nodeError(TypeError, "ERR_MISSING_ARGS", text);
    }
    const [actual, expected, message] = args;
    if (!holds(actual, expected)) failWith(message, { actual, expected, operator });
  };
}

function matching(operator: string, wanted: boolean, complaint: string): Assertion {
  return (actual, expected, given) => {
    if (!isRegExp(expected)) throw wrongType("regexp", "an instance of RegExp", expected);
    const isText = typeof actual === "string";
    if (isText && (expected as RegExp).test(actual) === wanted) return;
    const message = isText
      ? `The input ${complaint} the regular expression ${inspect(expected)}. Input:\n\n${inspect(actual)}\n`
      : `The "string" argument must be of type string. Received type ${typeof actual} (${inspect(actual)})`;
    failWith(given, { actual, expected, operator, message });
  };
}

function truthy(): Assertion {
  return function ok(actual, given) {
    const message = "The expression evaluated to a falsy value";
    if (!actual) failWith(given, { actual, expected: true, operator: "==", message });
  };
}

const isLooselyEqual = (a: unknown, b: unknown): boolean => a == b || Object.is(a, b);
const ok = truthy();

const shared = {
  AssertionError,
  ok,
  ...aboutErrors,
  strictEqual: comparing("strictEqual", Object.is),
  notStrictEqual: comparing("notStrictEqual", (a, b) => !Object.is(a, b)),
  deepStrictEqual: comparing("deepStrictEqual", (a, b) => isDeepEqual(a, b, "strict")),
  notDeepStrictEqual: comparing("notDeepStrictEqual", (a, b) => !isDeepEqual(a, b, "strict")),
  partialDeepStrictEqual: comparing("partialDeepStrictEqual", (a, b) =>
    isDeepEqual(a, b, "partial"),
  ),
  match: matching("match", true, "did not match"),
  doesNotMatch: matching("doesNotMatch", false, "was expected to not match"),
  fail: (given?: unknown) => failWith(given, { operator: "fail", message: "Failed" }),
  ifError(actual: unknown): void {
    if (actual == null) return;
    const what = (actual as Error).message || inspect(actual);
    failWith(`ifError got unwanted exception: ${what}`, {
      actual,
      expected: null,
      operator: "ifError",
    });
  },
};
withMissing("assert", shared, { "Use assert's functions directly.": "Assert CallTracker" });

const strict = Object.assign(truthy(), shared, {
  equal: shared.strictEqual,
  notEqual: shared.notStrictEqual,
  deepEqual: shared.deepStrictEqual,
  notDeepEqual: shared.notDeepStrictEqual,
});
Object.assign(strict, { strict });

export default Object.assign(ok, shared, {
  strict,
  equal: comparing("==", isLooselyEqual),
  notEqual: comparing("!=", (a, b) => !isLooselyEqual(a, b)),
  deepEqual: comparing("deepEqual", (a, b) => isDeepEqual(a, b, "loose")),
  notDeepEqual: comparing("notDeepEqual", (a, b) => !isDeepEqual(a, b, "loose")),
});
