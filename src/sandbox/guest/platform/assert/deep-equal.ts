// Node 24's three deep comparisons. npm's `assert` is Node 12's, which judges errors, dates and
// cycles differently and has no partial form.
import * as kinds from "../kinds.js";

export type Mode = "loose" | "strict" | "partial";
type Fields = Record<PropertyKey, unknown>;

const { getOwnPropertySymbols, getPrototypeOf, hasOwn, is, keys } = Object;
const { isObject } = kinds;

function isListed(value: object, key: PropertyKey): boolean {
  return Object.prototype.propertyIsEnumerable.call(value, key);
}

function bytesOf(value: object): Uint8Array {
  if (!ArrayBuffer.isView(value)) return new Uint8Array(value as ArrayBuffer);
  return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
}

const KINDS = {
  array: Array.isArray,
  map: kinds.isMap,
  set: kinds.isSet,
  date: kinds.isDate,
  regexp: kinds.isRegExp,
  bytes: (value: unknown) => ArrayBuffer.isView(value) || kinds.isArrayBuffer(value),
  error: (value: unknown) => value instanceof Error,
  boxed: kinds.isBoxedPrimitive,
  opaque: (value: unknown) =>
    kinds.isWeakMap(value) || kinds.isWeakSet(value) || value instanceof Promise,
  url: (value: unknown) => kinds.tagOf(value) === "URL",
};

function kindOf(value: object): keyof typeof KINDS | undefined {
  if (!Array.isArray(value) && getPrototypeOf(value) === Object.prototype) return undefined;
  for (const kind in KINDS) if (KINDS[kind as "map"](value)) return kind as "map";
  return undefined;
}

class Comparison {
  /** The objects that are being compared further up, on each side. */
  readonly #open = [new Set<object>(), new Set<object>()] as const;

  constructor(private readonly mode: Mode) {}

  values(actual: unknown, expected: unknown): boolean {
    if (is(actual, expected)) return true;
    if (!isObject(actual) || !isObject(expected)) {
      return (
        this.mode === "loose" && !isObject(actual) && !isObject(expected) && actual == expected
      );
    }
    if (this.mode === "strict" && getPrototypeOf(actual) !== getPrototypeOf(expected)) return false;
    if (kinds.tagOf(actual) !== kinds.tagOf(expected)) return false;
    const [left, right] = this.#open;
    if (left.has(actual) || right.has(expected)) return left.has(actual) && right.has(expected);
    left.add(actual);
    right.add(expected);
    const isEqual = this.#contents(actual, expected) && this.#fields(actual, expected);
    left.delete(actual);
    right.delete(expected);
    return isEqual;
  }

  #contents(actual: object, expected: object): boolean {
    const kind = kindOf(actual);
    if (kind !== kindOf(expected)) return false;
    const same = (name: string): boolean =>
      this.values((actual as Fields)[name], (expected as Fields)[name]);
    switch (kind) {
      case "array":
        if (this.mode === "partial") return this.#holdsInOrder(actual as [], expected as []);
        return same("length");
      case "map":
      case "set":
        return this.#members(actual as Set<unknown>, expected as Set<unknown>, kind === "map");
      case "date":
      case "boxed":
        return is(actual.valueOf(), expected.valueOf());
      case "regexp":
        return same("source") && same("flags") && same("lastIndex");
      case "bytes":
        return this.#bytes(actual, expected);
      case "error": {
        const isAsked = (name: string): boolean =>
          this.mode !== "partial" || Boolean((expected as Fields)[name]);
        if (isAsked("cause") && hasOwn(actual, "cause") !== hasOwn(expected, "cause")) return false;
        return ["name", "message", "cause", "errors"].filter(isAsked).every(same);
      }
      case "url":
        return same("href");
      default:
        return kind !== "opaque";
    }
  }

  #bytes(actual: object, expected: object): boolean {
    // Loosely, 0 equals -0, whose bytes differ.
    const byValue = this.mode !== "strict" && kinds.typedArrayName(actual);
    const [a, b] = [actual, expected].map((side) =>
      byValue ? (side as Uint8Array) : bytesOf(side),
    );
    if (this.mode === "partial") return this.#holdsInOrder(a!, b!);
    return a!.length === b!.length && b!.every((item, index) => item === a![index]);
  }

  #holdsInOrder(actual: ArrayLike<unknown>, expected: ArrayLike<unknown>): boolean {
    let found = 0;
    for (let index = 0; index < actual.length && found < expected.length; index++) {
      if (this.values(actual[index], expected[found])) found++;
    }
    return found === expected.length;
  }

  /** Pairs each expected member with another actual one. Most are found by their key alone. */
  #members(actual: Set<unknown>, expected: Set<unknown>, isMap: boolean): boolean {
    if (this.mode === "partial" ? actual.size < expected.size : actual.size !== expected.size)
      return false;
    const spare = new Map(actual.entries());
    const unpaired: [unknown, unknown][] = [];
    for (const [key, value] of expected.entries()) {
      if (spare.has(key) && this.values(spare.get(key), value)) spare.delete(key);
      else if (isObject(key) || this.mode === "loose") unpaired.push([key, value]);
      else return false;
    }
    return unpaired.every(([key, value]) => {
      for (const [otherKey, other] of spare) {
        if (this.values(otherKey, key) && (!isMap || this.values(other, value)))
          return spare.delete(otherKey);
      }
      return false;
    });
  }

  #keys(value: object): PropertyKey[] {
    const hasOwnRule =
      ArrayBuffer.isView(value) || (this.mode === "partial" && Array.isArray(value));
    const names = hasOwnRule ? keys(value).filter((name) => !/^\d+$/.test(name)) : keys(value);
    if (this.mode === "loose") return names;
    return [...names, ...getOwnPropertySymbols(value).filter((symbol) => isListed(value, symbol))];
  }

  #fields(actual: object, expected: object): boolean {
    const wanted = this.#keys(expected);
    if (this.mode !== "partial" && this.#keys(actual).length !== wanted.length) return false;
    for (const key of wanted) {
      if (!isListed(actual, key)) return false;
      if (!this.values((actual as Fields)[key], (expected as Fields)[key])) return false;
    }
    return true;
  }
}

export function isDeepEqual(actual: unknown, expected: unknown, mode: Mode): boolean {
  return new Comparison(mode).values(actual, expected);
}
