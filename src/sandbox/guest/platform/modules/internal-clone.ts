import { missingMessage } from "gradebox:runtime";
import * as kinds from "../kinds.js";
import { load } from "../lazy.js";

type Fields = Record<string, unknown>;
type ViewType = new (buffer: unknown, offset: number, length: number) => object;

const ERRORS = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];
/** Built-ins whose content is out of sight. A copy of their fields would be empty. */
const OPAQUE =
  /^(Promise|Weak(Map|Set|Ref)|(Async)?Generator|Symbol|\w+ Iterator|URL(SearchParams)?|Intl\.\w+)$/;

function refuse(what: string): never {
  const { DOMException } = load("node:internal/events");
  throw new DOMException(`${what} could not be cloned.`, "DataCloneError");
}

function copyOf(value: unknown, copies: Map<unknown, unknown>): unknown {
  if (typeof value === "function" || typeof value === "symbol") refuse(String(value));
  if (!kinds.isObject(value)) return value;
  const known = copies.get(value);
  if (known) return known;
  if (Array.isArray(value)) return copyFields(value, new Array(value.length), copies);
  const isPlain = Object.getPrototypeOf(value) === Object.prototype;
  const builtIn = isPlain ? undefined : copyBuiltIn(value, copies);
  if (!builtIn) return copyFields(value, {}, copies);
  copies.set(value, builtIn);
  return builtIn;
}

function copyFields(value: object, copy: object, copies: Map<unknown, unknown>): object {
  copies.set(value, copy);
  const names = Object.keys(value);
  for (let index = 0; index < names.length; index++) {
    const name = names[index]!;
    const field = copyOf((value as Fields)[name], copies);
    if (name !== "__proto__") (copy as Fields)[name] = field;
    else Object.defineProperty(copy, name, { ...HIDDEN, enumerable: true, value: field });
  }
  return copy;
}

const HIDDEN = { writable: true, configurable: true };

function copyError(error: Error, copies: Map<unknown, unknown>): Error {
  const Type = ERRORS.find(({ name }) => name === error.name) ?? Error;
  const copy = new Type(Object.hasOwn(error, "message") ? error.message : undefined);
  copies.set(error, copy);
  copy.stack = error.stack;
  if (!Object.hasOwn(error, "cause")) return copy;
  return Object.defineProperty(copy, "cause", { ...HIDDEN, value: copyOf(error.cause, copies) });
}

function copyBuiltIn(value: object, copies: Map<unknown, unknown>): object | undefined {
  if (kinds.isMap(value)) {
    const map = new Map();
    copies.set(value, map);
    for (const [key, item] of value as typeof map)
      map.set(copyOf(key, copies), copyOf(item, copies));
    return map;
  }
  if (kinds.isSet(value)) {
    const set = new Set();
    copies.set(value, set);
    for (const item of value as typeof set) set.add(copyOf(item, copies));
    return set;
  }
  if (ArrayBuffer.isView(value)) {
    const name = kinds.typedArrayName(value);
    const View = (name ? (globalThis as Fields)[name] : DataView) as ViewType;
    const length = name ? (value as Uint8Array).length : value.byteLength;
    return new View(copyOf(value.buffer, copies), value.byteOffset, length);
  }
  if (kinds.isDate(value)) return new Date((value as Date).getTime());
  if (kinds.isRegExp(value)) return new RegExp(value as RegExp);
  if (kinds.isArrayBuffer(value)) return (value as ArrayBuffer).slice(0);
  if (kinds.isNativeError(value)) return copyError(value as Error, copies);
  if (OPAQUE.test(kinds.tagOf(value))) refuse(`#<${kinds.tagOf(value)}>`);
  return kinds.isBoxedPrimitive(value) ? Object(value.valueOf()) : undefined;
}

function structuredClone(value: unknown, options?: StructuredSerializeOptions): unknown {
  if (options?.transfer?.length) {
    throw new Error(missingMessage("transfer option", "Leave it out, and the buffer is copied."));
  }
  return copyOf(value, new Map());
}

export default { structuredClone };
