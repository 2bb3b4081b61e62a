import { codePointName, show } from "./show.js";
import { Opaque, Word } from "./word.js";

export interface Difference {
  /** Where the values part, such as `[3].name`. Empty at the top. */
  path: string;
  expected: unknown;
  actual: unknown;
}

/**
 * Compares by content. NaN equals NaN and 0 equals -0; an object's class and the order of keys,
 * Map entries and Set members don't count. Numbers may differ by `tolerance`.
 */
export function firstDifference(
  expected: unknown,
  actual: unknown,
  tolerance = 0,
): Difference | null {
  const kind = kindOf(expected);
  let same = kind === kindOf(actual);
  if (same && (kind === "array" || kind === "object")) {
    return differenceWithin(expected as object, actual as object, tolerance);
  }
  if (same) same = sameOfKind(kind, expected, actual, tolerance);
  return same ? null : { path: "", expected, actual };
}

export function equal(expected: unknown, actual: unknown, tolerance = 0): boolean {
  return expected === actual || firstDifference(expected, actual, tolerance) === null;
}

export function kindOf(value: unknown): string {
  if (typeof value !== "object") return typeof value;
  if (value === null) return "null";
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return "array";
  if (Word.is(value)) return "word";
  if (value instanceof Opaque) return "opaque";
  return [Map, Set, Date, RegExp, Error].find((type) => value instanceof type)?.name ?? "object";
}

function sameOfKind(kind: string, expected: unknown, actual: unknown, tolerance: number): boolean {
  switch (kind) {
    case "number":
      return (
        Object.is(expected, actual) || Math.abs(Number(expected) - Number(actual)) <= tolerance
      );
    case "Date":
      return Object.is(Number(expected), Number(actual));
    case "word":
    case "RegExp":
    case "Error":
      return String(expected) === String(actual);
    case "Map":
    case "Set":
      return sameMembers(expected as Set<unknown>, actual as Set<unknown>, tolerance);
    default:
      return expected === actual;
  }
}

type Collection = Set<unknown> | Map<unknown, unknown>;

function sameMembers(expected: Collection, actual: Collection, tolerance: number): boolean {
  if (expected.size !== actual.size) return false;
  const unmatched = new Map<unknown, unknown>(actual.entries());
  for (const [key, value] of expected.entries()) {
    // Primitive keys are found at once. Only objects and inexact numbers need a search.
    const match = unmatched.has(key)
      ? ([key, unmatched.get(key)] as const)
      : [...unmatched].find((entry) => equal([key, value], entry, tolerance));
    if (!match || !equal(value, match[1], tolerance)) return false;
    unmatched.delete(match[0]);
  }
  return true;
}

function differenceWithin(expected: object, actual: object, tolerance: number): Difference | null {
  const isList = kindOf(expected) === "array";
  const lengths = isList ? [(expected as []).length, (actual as []).length] : [];
  const keys = isList
    ? Array(Math.min(...lengths)).keys()
    : new Set([...Object.keys(expected), ...Object.keys(actual)]);
  const field = (object: object, key: string | number): unknown =>
    Object.hasOwn(object, key) ? (object as Record<string, unknown>)[key] : undefined;
  for (const key of keys) {
    const inner = firstDifference(field(expected, key), field(actual, key), tolerance);
    if (inner) return { ...inner, path: (isList ? `[${key}]` : `.${key}`) + inner.path };
  }
  if (lengths[0] === lengths[1]) return null;
  return { path: ".length", expected: lengths[0], actual: lengths[1] };
}

/** A sentence that points at a difference which is hard to see, or "" when it is plain. */
export function pointOut(whole: unknown, { path, expected, actual }: Difference): string {
  const place = path.slice(0, 200);
  if (typeof expected === "string" && typeof actual === "string") {
    return (place && `At ${place}: `) + pointOutInText(expected, actual);
  }
  if (path === "" || show(whole).length < 40) return "";
  return `They first differ at ${place}: expected ${show(expected)}, got ${show(actual)}.`;
}

function pointOutInText(expectedText: string, actualText: string): string {
  const [expected, actual] = [[...expectedText], [...actualText]];
  let index = 0;
  while (expected[index] === actual[index]) index++;
  const name = (character: string): string => `${show(character)} (${codePointName(character)})`;
  const [wanted, found] = [expected[index], actual[index]];
  const before = expected.slice(Math.max(0, index - 20), index).join("");
  const after = index > 20 ? `, after ${show(before)},` : "";
  const place = `Character ${index + 1}${after}`;
  if (wanted === undefined) return `${place} is an extra ${name(found!)}.`;
  if (found === undefined) return `${place} should be ${name(wanted)}, but the text ends.`;
  return `${place} should be ${name(wanted)}, not ${name(found)}.`;
}
