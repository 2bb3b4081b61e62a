import { createResolver, kindOf } from "./kinds.js";
import { liveOf } from "./live.js";
import { ASKED, classNameOf, ITERATION, Readings, Yielded } from "./views.js";
import { Opaque, Word } from "./word.js";

export interface Difference {
  /** Where the values part, such as `[3].name`. Empty at the top. */
  path: string;
  expected: unknown;
  actual: unknown;
}

/** Pairs that lie deeper wait their turn, so that the call stack stays short. */
const MAX_DEPTH = 200;
/** Most comparisons end within these many objects. Only longer ones pay to notice a circle. */
const UNWATCHED_OBJECTS = 500;

/**
 * Compares by content. NaN equals NaN and 0 equals -0; an object's class and the order of keys,
 * Map entries and Set members don't count. Numbers may differ by `tolerance`. What cannot be seen
 * into equals only itself.
 */
export function firstDifference(
  expected: unknown,
  actual: unknown,
  tolerance = 0,
): Difference | null {
  const comparison = new Comparison(tolerance);
  const found = comparison.whole(expected, actual);
  // Until circles are watched for, the path to a difference may go round some.
  if (!found || comparison.objects <= UNWATCHED_OBJECTS) return found;
  return comparison.restart().whole(expected, actual);
}

export function equal(expected: unknown, actual: unknown, tolerance = 0): boolean {
  return new Comparison(tolerance).whole(expected, actual) === null;
}

function isPlainData(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return !liveOf(value);
  return !liveOf(value) && (Array.isArray(value) || Word.is(value));
}

function field(object: object, key: string): unknown {
  return Object.hasOwn(object, key) ? (object as Record<string, unknown>)[key] : undefined;
}

/** A field, or else what a getter of that name gave. An iterator stands for its own iteration. */
function member(object: object, key: string): unknown {
  if (object instanceof Yielded) return key === ITERATION ? object : undefined;
  return field(Object.hasOwn(object, key) ? object : Object(field(object, ASKED)), key);
}

function isThis(word: unknown, value: unknown): boolean {
  return Word.is(word) && String(word) === "this" && liveOf(value)?.isReceiver === true;
}

type Collection = Set<unknown> | Map<unknown, unknown>;

class Comparison {
  #resolve: ((value: unknown) => unknown) | undefined;
  objects = 0;
  /** The keys that lead to the pair in hand, from the one at `#start`. */
  #keys: (string | number)[] = [];
  #start = "";
  #waiting: Difference[] = [];
  /** Pairs that are taken to be equal, since they are being compared or have been. */
  #assumed: Map<unknown, Set<unknown>> | undefined;
  readonly #assumptions: [object, object][] = [];

  constructor(private readonly tolerance: number) {}

  /** A new comparison that watches from its first object, and sees the same copies as this one. */
  restart(): Comparison {
    const next = new Comparison(this.tolerance);
    [next.objects, next.#resolve] = [UNWATCHED_OBJECTS, this.#resolve];
    return next;
  }

  whole(expected: unknown, actual: unknown): Difference | null {
    let found = this.#pair(expected, actual);
    for (let next; !found && (next = this.#waiting.pop());) {
      this.#start = next.path;
      found = this.#pair(next.expected, next.actual);
    }
    return found;
  }

  #here(expected: unknown, actual: unknown): Difference {
    const steps = this.#keys.map((key) =>
      typeof key === "number" ? `[${key}]` : key.startsWith("[") ? key : `.${key}`,
    );
    return { path: this.#start + steps.join(""), expected, actual };
  }

  #under(key: string | number, expected: unknown, actual: unknown): Difference | null {
    if (expected === actual && typeof expected !== "object") return null;
    this.#keys.push(key);
    const isTooDeep = this.#keys.length >= MAX_DEPTH && typeof expected === "object";
    if (isTooDeep) this.#waiting.push(this.#here(expected, actual));
    const found = isTooDeep ? null : this.#pair(expected, actual);
    this.#keys.pop();
    return found;
  }

  #pair(expected: unknown, actual: unknown): Difference | null {
    if (expected === actual && (liveOf(expected) || !(expected instanceof Opaque))) return null;
    if (!isPlainData(expected) || !isPlainData(actual)) {
      if (isThis(expected, actual) || isThis(actual, expected)) return null;
      this.#resolve ??= createResolver();
      [expected, actual] = [this.#resolve(expected), this.#resolve(actual)];
    }
    const [kind, actualKind] = [kindOf(expected), kindOf(actual)];
    const iteration =
      kind === "iterator" && actualKind === "object" && member(actual as object, ITERATION);
    if (iteration instanceof Yielded) return this.#pair(expected, iteration);
    const isReadable = expected instanceof Readings && actualKind === "iterator";
    if (kind !== actualKind && !isReadable) return this.#here(expected, actual);
    if (!["array", "object", "iterator", "Map", "Set"].includes(kind))
      return this.#isSameLeaf(kind, expected, actual) ? null : this.#here(expected, actual);
    if (this.#isAssumed(expected as object, actual as object)) return null;
    if (kind === "array") return this.#lists(expected as [], actual as []);
    if (kind === "object") return this.#fields(expected as object, actual as object);
    if (kind === "iterator") return this.#iterators(expected as Yielded, actual as Yielded);
    return this.#members(expected as Collection, actual as Collection);
  }

  #isSameLeaf(kind: string, expected: unknown, actual: unknown): boolean {
    if (kind === "Date") return Object.is(Number(expected), Number(actual));
    if (["word", "RegExp", "Error"].includes(kind)) return String(expected) === String(actual);
    if (kind !== "number") return false;
    const gap = Math.abs(Number(expected) - Number(actual));
    return Object.is(expected, actual) || gap <= this.tolerance;
  }

  #isAssumed(expected: object, actual: object): boolean {
    if (++this.objects <= UNWATCHED_OBJECTS) return false;
    const partners = (this.#assumed ??= new Map()).get(expected) ?? new Set();
    if (partners.has(actual)) return true;
    this.#assumed.set(expected, partners.add(actual));
    this.#assumptions.push([expected, actual]);
    return false;
  }

  #lists(expected: unknown[], actual: unknown[]): Difference | null {
    for (let index = 0; index < expected.length && index < actual.length; index++) {
      const found = this.#under(index, expected[index], actual[index]);
      if (found) return found;
    }
    if (expected.length === actual.length) return null;
    const { path } = this.#here(expected, actual);
    return { path: `${path}.length`, expected: expected.length, actual: actual.length };
  }

  #iterators(expected: Yielded, actual: Yielded): Difference | null {
    const isAnyError = expected.ending === "throws Error" && actual.ending.startsWith("throws");
    const endsAlike = isAnyError || expected.ending === actual.ending;
    return (
      this.#lists(expected.items, actual.items) ?? (endsAlike ? null : this.#here(expected, actual))
    );
  }

  /** Where either is known by its getters, a getter that only the actual one has does not count. */
  #fields(expected: object, actual: object): Difference | null {
    const getters = Object.keys(Object(field(expected, ASKED)));
    const names = [...Object.keys(expected).filter((name) => name !== ASKED), ...getters];
    const byGetters = expected instanceof Readings || actual instanceof Readings;
    if (byGetters && names.length === 0) {
      const isEmpty = actual instanceof Readings && Object.keys(actual).length === 0;
      const isAlike =
        !(expected instanceof Readings) || classNameOf(expected) === classNameOf(actual);
      return isEmpty && isAlike ? null : this.#here(expected, actual);
    }
    if (!byGetters)
      for (const name of Object.keys(actual))
        if (name !== ASKED && !Object.hasOwn(expected, name) && !getters.includes(name))
          names.push(name);
    for (const name of names) {
      const found = this.#under(name, member(expected, name), member(actual, name));
      if (found) return found;
    }
    return null;
  }

  #members(expected: Collection, actual: Collection): Difference | null {
    if (expected.size !== actual.size) return this.#here(expected, actual);
    const isMap = expected instanceof Map;
    const unmatched = new Map<unknown, unknown>(actual.entries());
    for (const [key, value] of expected.entries()) {
      // Primitive keys are found at once. Only objects and inexact numbers need a search.
      const isFound = unmatched.has(key) && !(key instanceof Opaque);
      const fits = (entry: [unknown, unknown]): boolean =>
        unmatched.size === 1
          ? !this.#under("[…]", isMap ? [key, value] : key, isMap ? entry : entry[0])
          : this.#tries(isMap ? [key, value] : key, isMap ? entry : entry[0]);
      let match: [unknown, unknown] | undefined = isFound ? [key, unmatched.get(key)] : undefined;
      if (!isFound) for (const entry of unmatched) if (fits(entry) && (match = entry)) break;
      if (!match || (isFound && this.#under("[…]", value, match[1])))
        return this.#here(expected, actual);
      unmatched.delete(match[0]);
    }
    return null;
  }

  /** Compares a pair to its end, and takes back what that assumed if they differ. */
  #tries(expected: unknown, actual: unknown): boolean {
    const [keys, start, waiting] = [this.#keys, this.#start, this.#waiting];
    const known = this.#assumptions.length;
    [this.#keys, this.#waiting] = [[], []];
    // A circle through a Set would otherwise go deep before it was noticed.
    this.objects += UNWATCHED_OBJECTS / 20;
    const isEqual = this.whole(expected, actual) === null;
    [this.#keys, this.#start, this.#waiting] = [keys, start, waiting];
    if (!isEqual)
      for (const [one, other] of this.#assumptions.splice(known))
        this.#assumed!.get(one)!.delete(other);
    return isEqual;
  }
}
