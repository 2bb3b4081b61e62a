import { Opaque, Word } from "./word.js";

const MAX_ITEMS = 40;
const MAX_DEPTH = 5;
const MAX_STRING = 200;
/** Bounds the work as well as the text, however wide and deep the value is. */
const MAX_VALUES = 300;

export function codePointName(character: string): string {
  return `U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0")}`;
}

function quote(text: string): string {
  // Made anew each time: in the guest, a constant could be caught and marked from load to load.
  const invisible = /(?! )[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}]/gu;
  const quoted = JSON.stringify(text.slice(0, MAX_STRING)).replace(
    invisible,
    (character) => `\\u{${codePointName(character).slice(2)}}`,
  );
  return text.length > MAX_STRING ? `${quoted}… (${text.length} characters)` : quoted;
}

/** A value as a student would type it, cut to a readable length. It calls no getter. */
export function show(root: unknown): string {
  let budget = MAX_VALUES;

  function items<Item>(all: Iterable<Item>, count: number, each: (item: Item) => string): string {
    const shown: string[] = [];
    for (const item of all) {
      if (shown.length >= MAX_ITEMS || budget <= 0) break;
      shown.push(each(item));
    }
    if (shown.length < count) shown.push(`… ${count - shown.length} more`);
    return shown.join(", ");
  }

  function any(value: unknown, depth: number): string {
    budget--;
    if (typeof value === "string") return quote(value);
    if (typeof value === "bigint") return `${value}n`;
    if (typeof value === "function") return sourceOf(value);
    if (typeof value !== "object" || value === null) {
      return Object.is(value, -0) ? "-0" : String(value);
    }
    if (Word.is(value) || value instanceof RegExp) return String(value).slice(0, MAX_STRING);
    if (value instanceof Opaque) return value.description.slice(0, MAX_STRING);
    if (value instanceof Error) return `${value.name}: ${value.message}`.slice(0, MAX_STRING);
    if (value instanceof Date) return `new Date(${JSON.stringify(value)})`;
    if (depth >= MAX_DEPTH) return "…";
    const inner = (item: unknown): string => any(item, depth + 1);
    if (Array.isArray(value)) return `[${items(value, value.length, inner)}]`;
    if (value instanceof Map) return `new Map([${items(value, value.size, inner)}])`;
    if (value instanceof Set) return `new Set([${items(value, value.size, inner)}])`;
    const className = String(value.constructor?.name ?? "Object").slice(0, MAX_STRING);
    if (ArrayBuffer.isView(value)) {
      const numbers = value as Uint8Array;
      return `new ${className}([${items(numbers, numbers.length, inner)}])`;
    }
    const names = Object.keys(value);
    const fields = items(names, names.length, (name) => {
      const field = Object.getOwnPropertyDescriptor(value, name)!;
      const label = /^[A-Za-z_$][\w$]{0,99}$/.test(name) ? name : quote(name);
      return `${label}: ${field.get ? "(getter)" : inner(field.value)}`;
    });
    return `${className === "Object" ? "" : `${className} `}{${fields && ` ${fields} `}}`;
  }

  return any(root, 0);
}

function sourceOf(callable: object): string {
  const source = String(callable).replace(/\s+/g, " ");
  return source.length <= 60 ? source : `${source.slice(0, 59)}…`;
}
