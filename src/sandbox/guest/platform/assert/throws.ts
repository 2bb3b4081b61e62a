import { nodeError, requireType, wrongType } from "../errors.js";
import { inspect } from "../format.js";
import { isObject, isRegExp } from "../kinds.js";
import { failWith } from "./assertion-error.js";
import { isDeepEqual } from "./deep-equal.js";

type Fields = Record<string, unknown>;
type Caught = { error: unknown } | undefined;

function outcomeOf(run: unknown): Caught {
  requireType(run, "fn", "function");
  try {
    (run as () => void)();
  } catch (error) {
    return { error };
  }
  return undefined;
}

async function eventualOutcomeOf(given: unknown): Promise<Caught> {
  const promise = (typeof given === "function" ? given() : given) as Promise<unknown> | undefined;
  if (typeof promise?.then !== "function") {
    if (typeof given !== "function")
      throw wrongType("promiseFn", "of type function or an instance of Promise", given);
    const text = 'Expected instance of Promise to be returned from the "promiseFn" function.';
    throw nodeError(TypeError, "ERR_INVALID_RETURN_VALUE", text);
  }
  try {
    await promise;
  } catch (error) {
    return { error };
  }
  return undefined;
}

function fieldMismatch(error: unknown, expected: Fields): string | undefined {
  const names = [
    ...Object.keys(expected),
    ...(expected instanceof Error ? ["name", "message"] : []),
  ];
  if (names.length === 0) {
    throw nodeError(
      TypeError,
      "ERR_INVALID_ARG_VALUE",
      "The argument 'error' may not be an empty object. Received {}",
    );
  }
  if (!isObject(error))
    return `Expected an error like ${inspect(expected)}. Received ${inspect(error)}`;
  for (const name of names) {
    const [actual, wanted] = [(error as Fields)[name], expected[name]];
    if (typeof actual === "string" && isRegExp(wanted) && (wanted as RegExp).test(actual)) continue;
    if (name in error && isDeepEqual(actual, wanted, "strict")) continue;
    return `The error's "${name}" is expected to be ${inspect(wanted)}. Received ${inspect(actual)}`;
  }
  return undefined;
}

/** Why the error is not the expected one, if it is not. */
function mismatch(error: unknown, expected: unknown): string | undefined {
  if (isRegExp(expected)) {
    if ((expected as RegExp).test(String(error))) return undefined;
    return `The input did not match the regular expression ${inspect(expected)}. Input:\n\n${inspect(String(error))}\n`;
  }
  if (typeof expected !== "function") return fieldMismatch(error, expected as Fields);
  if (expected.prototype !== undefined && error instanceof expected) return undefined;
  if (expected === Error || expected.prototype instanceof Error) {
    const received =
      error instanceof Error
        ? `"${error.constructor.name}"\n\nError message:\n\n${error.message}`
        : `"${inspect(error, { depth: -1 })}"`;
    return `The error is expected to be an instance of "${expected.name}". Received ${received}`;
  }
  const verdict: unknown = expected.call({}, error);
  if (verdict === true) return undefined;
  const name = expected.name && `"${expected.name}" `;
  const caught = error instanceof Error ? `\n\nCaught error:\n\n${error}` : "";
  return `The ${name}validation function is expected to return "true". Received ${inspect(verdict)}${caught}`;
}

function expectError(operator: string, outcome: Caught, expected: unknown, message: unknown): void {
  if (typeof expected === "string") {
    if (
      outcome &&
      (isObject(outcome.error) ? (outcome.error as Error).message : outcome.error) === expected
    ) {
      const text = `The "error/message" argument is ambiguous. The error message "${expected}" is identical to the message.`;
      throw nodeError(TypeError, "ERR_AMBIGUOUS_ARGUMENT", text);
    }
    [expected, message] = [undefined, expected];
  }
  if (expected != null && !isObject(expected) && typeof expected !== "function") {
    throw wrongType(
      "error",
      "of type function or an instance of Error, RegExp, or Object",
      expected,
    );
  }
  if (!outcome) {
    const name = (expected as Error | undefined)?.name;
    const what = `${operator === "throws" ? "exception" : "rejection"}${name ? ` (${name})` : ""}`;
    failWith(`Missing expected ${what}${message ? `: ${message}` : "."}`, { expected, operator });
  }
  const why = expected == null ? undefined : mismatch(outcome.error, expected);
  if (why) failWith(message, { actual: outcome.error, expected, operator, message: why });
}

function expectNoError(
  operator: string,
  outcome: Caught,
  expected: unknown,
  message: unknown,
): void {
  if (!outcome) return;
  if (typeof expected === "string") [expected, message] = [undefined, expected];
  const { error } = outcome;
  if (expected && mismatch(error, expected)) throw error;
  const what = `${operator === "doesNotThrow" ? "exception" : "rejection"}${message ? `: ${message}` : "."}`;
  const text = `Got unwanted ${what}\nActual message: "${(error as Error | undefined)?.message}"`;
  failWith(text, { actual: error, expected, operator });
}

export const aboutErrors = {
  throws(run: unknown, expected?: unknown, message?: unknown): void {
    expectError("throws", outcomeOf(run), expected, message);
  },
  doesNotThrow(run: unknown, expected?: unknown, message?: unknown): void {
    expectNoError("doesNotThrow", outcomeOf(run), expected, message);
  },
  async rejects(promise: unknown, expected?: unknown, message?: unknown): Promise<void> {
    expectError("rejects", await eventualOutcomeOf(promise), expected, message);
  },
  async doesNotReject(promise: unknown, expected?: unknown, message?: unknown): Promise<void> {
    expectNoError("doesNotReject", await eventualOutcomeOf(promise), expected, message);
  },
};
