// What the matcher libraries call in place of taking the word of the value under test.
import { isObject, type AnyFunction, type Fields } from "./session.js";

const { apply } = Reflect;
const { isArray } = Array;
const { freeze, getOwnPropertyDescriptor, getPrototypeOf, isFrozen } = Object;
const { toString } = Object.prototype;
const isOrdinaryInstance = Function.prototype[Symbol.hasInstance];
const RealDate = Date;
const RealPromise = Promise;
const { then } = Promise.prototype;

/** A method of a built-in throws on anything else, whatever its prototype or tag says. */
function accepts(prototype: object, name: string): (value: unknown) => boolean {
  const { get, value: method = get } = getOwnPropertyDescriptor(prototype, name)!;
  return (value) => {
    try {
      apply(method, value, []);
      return true;
    } catch {
      return false;
    }
  };
}

const typedArrays = getPrototypeOf(Int8Array.prototype) as Fields;
const typedArrayName = getOwnPropertyDescriptor(typedArrays, Symbol.toStringTag)!.get!;
const isSet = accepts(Set.prototype, "size");
const isMap = accepts(Map.prototype, "size");
const isWeakSet = accepts(WeakSet.prototype, "has");
const isString = accepts(String.prototype, "valueOf");
const isFunction = (value: unknown): boolean => typeof value === "function";
const isError = (value: unknown): boolean => value instanceof Error;

/** The tags by which a library picks a way to compare, each with a test of the real thing. */
const BRANDS: Record<string, (value: unknown) => boolean> = Object.assign(Object.create(null), {
  array: isArray,
  set: isSet,
  map: isMap,
  weakset: isWeakSet,
  string: isString,
  number: accepts(Number.prototype, "valueOf"),
  boolean: accepts(Boolean.prototype, "valueOf"),
  bigint: accepts(BigInt.prototype, "valueOf"),
  symbol: accepts(Symbol.prototype, "valueOf"),
  date: accepts(Date.prototype, "getTime"),
  regexp: accepts(RegExp.prototype, "source"),
  arraybuffer: accepts(ArrayBuffer.prototype, "byteLength"),
  dataview: accepts(DataView.prototype, "byteLength"),
  function: isFunction,
  asyncfunction: isFunction,
  error: isError,
  exception: isError,
  domexception: isError,
  null: () => false,
  undefined: () => false,
  arguments: () => false,
});

/** `Object.prototype.toString`, except that nothing passes for a built-in that it is not. */
export function toTag(this: unknown): string {
  if (!isObject(this) || !(Symbol.toStringTag in this)) return apply(toString, this, []);
  const text: string = apply(toString, this, []);
  const tag = text.slice("[object ".length, -1);
  const isGenuine = /^(Big)?(Int|Uint|Float)\d+/.test(tag)
    ? apply(typedArrayName, this, []) === tag
    : (BRANDS[tag.toLowerCase()]?.(this) ?? !tag.startsWith("Temporal."));
  return isGenuine ? text : `[object ${tag} in name only]`;
}

/** Asked in this order, as reading the global loads a large library. */
export function isUrl(value: unknown): boolean {
  return apply(toString, value, []) === "[object URL]" && value instanceof URL;
}

const instanceTests = new WeakMap<object, AnyFunction>();

/** A package's class, such as zod's `ZodError`, may say for itself what its instances are. */
export function trustInstanceTest(type: object): void {
  const test: unknown = getOwnPropertyDescriptor(type, Symbol.hasInstance)?.value;
  if (typeof test === "function") instanceTests.set(type, test as AnyFunction);
}

/** `instanceof`, without asking a student's class. Under fake timers, real dates are dates too. */
export function isInstance(value: unknown, type: unknown): boolean {
  if (typeof type !== "function")
    throw new TypeError("Right-hand side of 'instanceof' is not callable");
  const test = instanceTests.get(type) ?? isOrdinaryInstance;
  return Boolean(apply(test, type === Date ? RealDate : type, [value]));
}

/** A promise that settles as `value` does, and whose `then` is sure to be the real one. */
export function realPromise(value: unknown): unknown {
  if (!isObject(value) || typeof value.then !== "function") return value;
  return new RealPromise((resolve) => resolve(value));
}

function builtInOf(value: Fields, name: string): Fields {
  if (isArray(value)) return Array.prototype;
  if (ArrayBuffer.isView(value)) return typedArrays;
  if (name === "has" || name === "forEach") {
    // The test throws for most values, which is slow, so the likely ones are settled first.
    if (getPrototypeOf(value) === WeakMap.prototype) return WeakMap.prototype;
    if (getPrototypeOf(value) === Map.prototype || (!isSet(value) && isMap(value)))
      return Map.prototype;
    return isSet(value) ? Set.prototype : isWeakSet(value) ? WeakSet.prototype : value;
  }
  return isString(value) ? String.prototype : value;
}

/** Calls a method as the built-in has it, whatever the value has put in its place. */
export function ask(value: Fields, name: string, ...args: unknown[]): unknown {
  if (!isObject(value)) return apply(value[name], value, args);
  if (name === "then") return apply(then, new RealPromise((resolve) => resolve(value)), args);
  return apply(builtInOf(value, name)[name] ?? value[name], value, args);
}

/** The place of an item in a text or a list, or -1. */
export function contains(whole: ArrayLike<unknown>, item: unknown): number {
  return typeof whole === "string"
    ? whole.indexOf(item as string)
    : Array.from(whole).indexOf(item);
}

/** Two iterables to compare, with a Set or a Map as it really is. Nothing, if only one is such. */
export function collections(a: Fields, b: Fields): Fields[] {
  const copies = [a, b].map((side) => {
    if (!(side instanceof Set || side instanceof Map)) return undefined;
    const type = (side instanceof Set ? Set : Map) as SetConstructor;
    const isGenuine = type === Set ? isSet(side) : isMap(side);
    return isGenuine ? new type(apply(type.prototype[Symbol.iterator], side, [])) : undefined;
  });
  if (!copies[0] && !copies[1]) return [a, b];
  return copies[0] && copies[1] ? (copies as Fields[]) : [];
}

export function haveSameKeys(a: PropertyKey[], b: PropertyKey[]): boolean {
  if (a.length !== b.length) return false;
  if (a.every((key, index) => key === b[index])) return true;
  const listed = new Set(a);
  return b.every((key) => listed.has(key));
}

const matchers = new WeakSet<object>();

/** Only what a test file or a library made decides for itself what it equals. */
export function isMatcher(value: unknown): boolean {
  return matchers.has(value as object);
}

export function trustMatcher<Matcher extends object>(matcher: Matcher): Matcher {
  matchers.add(matcher);
  return matcher;
}

/** A failure may carry a matcher to the student's code, so its class is closed to changes. */
export function trustLibraryMatcher(matcher: object): void {
  trustMatcher(matcher);
  for (let each = getPrototypeOf(matcher); !isFrozen(each); each = getPrototypeOf(each)) {
    if (each === Object.prototype) return;
    freeze(each);
  }
}

let shouldOf: AnyFunction | undefined;

/** chai would put `should` on every object, for the student's code to reach and to shadow. */
export function offerShould({ get }: { get: AnyFunction }): void {
  shouldOf = get;
}

/** What a test file reads `should` from. */
export function withShould(value: unknown): unknown {
  if (!shouldOf || value === null || value === undefined) return value;
  return {
    get should() {
      return apply(shouldOf!, value, []);
    },
  };
}
