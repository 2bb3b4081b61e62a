import { diffArrays } from "diff";
import { inspect } from "../format.js";
import { isObject } from "../kinds.js";

export interface Details {
  message?: string;
  actual?: unknown;
  expected?: unknown;
  operator?: string;
}

const HEADINGS: Record<string, string> = {
  strictEqual: "Expected values to be strictly equal:",
  deepStrictEqual: "Expected values to be strictly deep-equal:",
  partialDeepStrictEqual: "Expected values to be partially and strictly deep-equal:",
  notStrictEqual: 'Expected "actual" to be strictly unequal to:',
  notDeepStrictEqual: 'Expected "actual" not to be strictly deep-equal to:',
  deepEqual: "Expected values to be loosely deep-equal:",
  notDeepEqual: 'Expected "actual" not to be loosely deep-equal to:',
};
/** Past this many changed lines, finding the shortest diff takes more time than it is worth. */
const MAX_EDITS = 500;

function textOf(value: unknown): string {
  const whole = { depth: 1_000, maxArrayLength: null, sorted: true, getters: true };
  return inspect(value, { ...whole, compact: false, customInspect: false });
}

function lineDiff(actual: string[], expected: string[]): string {
  const comparator = (a: string, b: string): boolean => a === b || a === `${b},` || b === `${a},`;
  const changes = diffArrays(actual, expected, { comparator, maxEditLength: MAX_EDITS }) ?? [
    { removed: true, added: false, value: actual },
    { removed: false, added: true, value: expected },
  ];
  const marked = changes.flatMap(({ added, removed, value }) =>
    value.map((line) => `${removed ? "+" : added ? "-" : " "} ${line}`),
  );
  return marked.join("\n");
}

/** Points at the first character in which two short strings differ. */
function pointer(actual: string, expected: string): string {
  const place = actual.split("").findIndex((character, index) => character !== expected[index]);
  return place >= 3 && actual.length + expected.length <= 80 ? `\n${" ".repeat(place + 2)}^` : "";
}

function difference({ actual, expected, operator, message }: Details): string {
  const [a, b] = [textOf(actual), textOf(expected)];
  const isByReference = operator === "strictEqual" && isObject(actual) && isObject(expected);
  const heading =
    message ??
    (isByReference
      ? 'Expected "actual" to be reference-equal to "expected":'
      : HEADINGS[operator!]);
  const isSimple = !`${a}${b}`.includes("\n") && !(isObject(actual) && isObject(expected));
  if (!isSimple && a === b) {
    return `${message ?? "Values have same structure but are not reference-equal:"}\n\n${a}\n`;
  }
  const key = `${heading}\n+ actual - expected\n\n`;
  if (!isSimple) return `${key}${lineDiff(a.split("\n"), b.split("\n"))}\n`;
  const quotes = 2 * [actual, expected].filter((side) => typeof side === "string").length;
  if (a.length + b.length - quotes <= 12 && (actual !== 0 || expected !== 0)) {
    return `${heading}\n\n${a} !== ${b}\n`;
  }
  return `${key}+ ${a}\n- ${b}${quotes === 4 ? pointer(a, b) : ""}\n`;
}

function describe(details: Details): string {
  const { actual, expected, operator = "", message } = details;
  if (/^(strictEqual|deepStrictEqual|partialDeepStrictEqual)$/.test(operator))
    return difference(details);
  if (message !== undefined) return String(message);
  const [a, b, heading] = [textOf(actual), textOf(expected), HEADINGS[operator]];
  if (operator === "deepEqual") return `${heading}\n\n${a}\n\nshould loosely deep-equal\n\n${b}`;
  if (operator === "notStrictEqual" && isObject(actual)) {
    return `Expected "actual" not to be reference-equal to "expected":${a.length > 5 ? "\n\n" : " "}${a}`;
  }
  if (!heading) return `${a} ${operator} ${b}`;
  if (operator === "notDeepEqual") return `${heading}\n\n${a}`;
  return `${heading}${a.length > 5 ? "\n\n" : " "}${a}${a.includes("\n") ? "\n" : ""}`;
}

export class AssertionError extends Error {
  generatedMessage: boolean;
  readonly code = "ERR_ASSERTION";
  actual: unknown;
  expected: unknown;
  operator: string | undefined;

  constructor(details: Details) {
    super(describe(details));
    this.generatedMessage = !details.message;
    this.actual = details.actual;
    this.expected = details.expected;
    this.operator = details.operator;
  }
}

Object.defineProperty(AssertionError.prototype, "name", {
  value: "AssertionError",
  writable: true,
  configurable: true,
});

/** `given` is the caller's own message or error, which takes the place of `details.message`. */
export function failWith(given: unknown, details: Details): never {
  if (given instanceof Error) throw given;
  const message = given == null ? details.message : String(given);
  const error = new AssertionError({ ...details, message });
  error.generatedMessage = given == null;
  throw error;
}
