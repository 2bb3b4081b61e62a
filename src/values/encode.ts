import { Opaque, Word } from "./word.js";

/** The most characters that one value may take on its way into or out of a sandbox. */
export const MAX_ENCODED_LENGTH = 4_000_000;
const MAX_DEPTH = 1_000;

// Taken before any student code runs.
const { stringify } = JSON;
const { isArray } = Array;
const { keys, getPrototypeOf } = Object;
const { isView } = ArrayBuffer;

export class TooLarge extends Error {}

/** Returns the encoding of a value that the caller treats specially, such as a function. */
export type EncodeSpecial = (value: object) => string | undefined;

/**
 * JSON in which arrays and ordinary primitives stand for themselves, and any other value is an
 * object with one key that tags it. It is built as text, so that no `toJSON` has a say.
 */
export function encode(root: unknown, special?: EncodeSpecial): string {
  if (typeof root !== "function" && (typeof root !== "object" || root === null)) {
    return bounded(encodePrimitive(root));
  }
  const ancestors: object[] = [];
  let depth = 0;

  function list(items: ArrayLike<unknown>): string {
    let text = "";
    for (let index = 0; index < items.length; index++) {
      text = bounded(index === 0 ? any(items[0]) : `${text},${any(items[index])}`);
    }
    return `[${text}]`;
  }

  function any(value: unknown): string {
    if (typeof value !== "function" && (typeof value !== "object" || value === null)) {
      return encodePrimitive(value);
    }
    for (let level = 0; level < depth; level++) {
      if (ancestors[level] === value) return opaque("a circular reference");
    }
    if (depth >= MAX_DEPTH) throw new TooLarge();
    ancestors[depth++] = value;
    const text = isArray(value) ? list(value) : (special?.(value) ?? compound(value));
    depth--;
    return text;
  }

  function compound(value: object): string {
    if (typeof value === "function") return opaque("a function");
    if (Word.is(value)) return `{"word":${stringify(value.toString())}}`;
    const prototype = getPrototypeOf(value) as object | null;
    if (prototype === Object.prototype || prototype === null) return fields(value, "");
    if (value instanceof Map) return `{"map":${list([...value])}}`;
    if (value instanceof Set) return `{"set":${list([...value])}}`;
    if (value instanceof Date) return `{"date":${any(value.getTime())}}`;
    if (value instanceof RegExp) return `{"regexp":${list([value.source, value.flags])}}`;
    if (value instanceof Error) return `{"error":${list([`${value.name}`, `${value.message}`])}}`;
    if (value instanceof Opaque) return opaque(value.description);
    if (value instanceof Promise) return opaque("a promise");
    const className = `${prototype.constructor?.name ?? ""}`;
    if (isView(value)) return `{"typed":[${stringify(className)},${list(value as Uint8Array)}]}`;
    return fields(value, className);
  }

  function fields(value: object, className: string): string {
    const names = keys(value);
    let text = stringify(className);
    for (let index = 0; index < names.length; index++) {
      const name = names[index]!;
      text = bounded(`${text},${stringify(name)},${any((value as Record<string, unknown>)[name])}`);
    }
    return `{"object":[${text}]}`;
  }

  return any(root);
}

function encodePrimitive(value: unknown): string {
  switch (typeof value) {
    case "number":
      if (value === 0) return 1 / value < 0 ? '{"number":"-0"}' : "0";
      return value - value === 0 ? `${value}` : `{"number":"${value}"}`;
    case "string":
      return stringify(bounded(value));
    case "undefined":
      return '{"undefined":0}';
    case "bigint":
      return `{"bigint":"${value}"}`;
    case "symbol":
      return opaque("a symbol");
    default:
      return `${value as boolean | null}`;
  }
}

function opaque(description: string): string {
  return `{"opaque":${stringify(description)}}`;
}

function bounded(text: string): string {
  if (text.length > MAX_ENCODED_LENGTH) throw new TooLarge();
  return text;
}
