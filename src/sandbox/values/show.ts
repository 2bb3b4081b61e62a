import { contentOf } from "./live.js";
import { ASKED, classNameOf, ITERATION, Readings, Yielded } from "./views.js";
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

/** A value as a student would type it, cut to a readable length. It calls no getter, but for a stand-in's copy. */
export function show(root: unknown): string {
  let budget = MAX_VALUES;
  const ancestors: unknown[] = [];

  function items<Item>(all: Iterable<Item>, count: number, each: (item: Item) => string): string {
    const shown: string[] = [];
    for (const item of all) {
      if (shown.length >= MAX_ITEMS || budget <= 0) break;
      shown.push(each(item));
    }
    if (shown.length < count) shown.push(`… ${count - shown.length} more`);
    return shown.join(", ");
  }

  function any(given: unknown, depth: number): string {
    const value = contentOf(given);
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
    for (let level = 0; level < depth; level++)
      if (ancestors[level] === value) return "a circular reference";
    ancestors[depth] = value;
    if (depth >= MAX_DEPTH) return "…";
    const inner = (item: unknown): string => any(item, depth + 1);
    if (Array.isArray(value)) return `[${items(value, value.length, inner)}]`;
    if (value instanceof Yielded) {
      const ending = value.ending === "more" ? "goes on" : value.ending.slice(0, MAX_STRING);
      const yielded = `an iterator of [${items(value.items, value.items.length, inner)}]`;
      return ending === "done" ? yielded : `${yielded} that then ${ending}`;
    }
    if (value instanceof Map) return `new Map([${items(value, value.size, inner)}])`;
    if (value instanceof Set) return `new Set([${items(value, value.size, inner)}])`;
    const name: unknown = value instanceof Readings ? classNameOf(value) : value.constructor?.name;
    const className = String(name || "Object").slice(0, MAX_STRING);
    if (ArrayBuffer.isView(value)) {
      const numbers = value as Uint8Array;
      return `new ${className}([${items(numbers, numbers.length, inner)}])`;
    }
    const names = Object.keys(value);
    const fields = items(names, names.length, (name) => {
      const field = Object.getOwnPropertyDescriptor(value, name)!;
      const isBare = /^[A-Za-z_$][\w$]{0,99}$/.test(name) || name === ITERATION || name === ASKED;
      const label = isBare ? name : quote(name);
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
