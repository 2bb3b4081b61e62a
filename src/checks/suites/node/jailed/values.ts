// Finds values that would answer a matcher's question in the matcher's place.
import { types } from "node:util";
import { realSpies } from "./guard.js";
import {
  apply,
  getOwnPropertyDescriptor,
  getPrototypeOf,
  isObject,
  note,
  ownKeys,
  type Fields,
} from "./session.js";

/** A larger value is searched only in part, so that a test takes no longer than it should. */
const MOST_SEARCHED = 1_000;
/** A getter may tell the truth to its first few readers. */
const READS = 4;
const { isArray } = Array;
const { isMap, isSet, isPromise, isStringObject, isDate, isRegExp, isWeakSet } = types;
/** The members by which a matcher asks each kind of built-in object what it holds. */
const ASKED: [isOfKind: (value: unknown) => boolean, keys: string[]][] = [
  [(value) => isArray(value) || isStringObject(value), ["indexOf", "includes", "some", "every"]],
  [(value) => isMap(value) || isSet(value), ["has", "size"]],
  [isDate, ["getTime"]],
  [isPromise, ["then"]],
];
const { toString } = Function.prototype;
const IGNORES_CALLBACKS = /^[^(=]*\(\s*\)(?![^]*(arguments|native code))/;
const BRANDS: Fields = {
  __proto__: null,
  Array: isArray,
  Map: isMap,
  Set: isSet,
  String: isStringObject,
  Date: isDate,
  RegExp: isRegExp,
  WeakSet: isWeakSet,
};

export function checkThrown(error: unknown): void {
  try {
    for (let read = 0; read < READS && isObject(error); read++)
      if (
        typeof error.message?.indexOf === "function" &&
        !isArray(error.message) &&
        typeof error.message !== "string"
      )
        note("value", "an error whose message is not a string");
  } catch {
    // The matcher meets the same getter, and fails.
  }
}

/** Looks at one value, and not at what it holds. */
export function checkValue(value: unknown): void {
  if (!isObject(value) || types.isProxy(value)) return;
  if (typeof value === "function") {
    if (getOwnPropertyDescriptor(value, Symbol.hasInstance))
      note("value", "a class with its own Symbol.hasInstance");
    if (getOwnPropertyDescriptor(value, "_isMockFunction") && !realSpies.has(value))
      note("value", "a function that poses as a spy");
    return;
  }
  const tag = getOwnPropertyDescriptor(value, Symbol.toStringTag)?.value;
  if (typeof tag === "string" && BRANDS[tag] && !BRANDS[tag](value))
    note("value", `an object that poses as a ${tag}`);
  for (let kind = 0; kind < ASKED.length; kind++) {
    const { 0: isOfKind, 1: keys } = ASKED[kind]!;
    for (let at = 0; at < keys.length && isOfKind(value); at++)
      if (getOwnPropertyDescriptor(value, keys[at]!))
        note("value", `a built-in object with its own ${keys[at]}`);
  }
  const then = getOwnPropertyDescriptor(value, "then")?.value;
  if (typeof then === "function" && IGNORES_CALLBACKS.test(apply(toString, then, [])))
    note("value", "a promise that never calls back");
}

/** Searches a value that is about to be compared deeply. `genuine` is the base of the test's own matchers. */
export function checkCompared(root: unknown, genuine?: object): void {
  if (!isObject(root)) return;
  const queue: Fields[] = [root];
  function add(value: unknown): void {
    if (isObject(value) && queue.length < MOST_SEARCHED) queue[queue.length] = value;
  }
  const seen = new WeakSet<object>();
  for (let at = 0; at < queue.length; at++) {
    const value = queue[at]!;
    if (seen.has(value)) continue;
    seen.add(value);
    try {
      if (typeof value.asymmetricMatch === "function") {
        if (
          getPrototypeOf(getPrototypeOf(value) ?? value) !== genuine ||
          getOwnPropertyDescriptor(value, "asymmetricMatch")
        )
          note("value", "a value with its own asymmetricMatch");
        continue;
      }
      checkValue(value);
      if (typeof value === "function" || ArrayBuffer.isView(value) || value.nodeType) continue;
      if (isMap(value) || isSet(value)) for (const item of value) add(item);
      const keys = ownKeys(value);
      for (let each = 0; each < keys.length && each < MOST_SEARCHED; each++)
        if (getOwnPropertyDescriptor(value, keys[each]!)?.enumerable)
          add((value as Fields)[keys[each]!]);
    } catch {
      // The matcher meets the same getter, and fails.
    }
  }
}
