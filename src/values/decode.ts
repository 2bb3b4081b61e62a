import { Opaque, Word } from "./word.js";

/** Rebuilds a tag that only one side accepts, such as a function's source. */
export type DecodeSpecial = (tag: string, content: unknown) => unknown;

const { isArray } = Array;
const { keys, defineProperty } = Object;
const TYPED_ARRAY = /^(Big)?(Int|Uint|Float)(8|16|32|64)(Clamped)?Array$/;

/** Undoes `encode` on its parsed JSON, which it uses up. It throws on anything malformed. */
export function decode(json: unknown, special?: DecodeSpecial): unknown {
  if (typeof json !== "object" || json === null) return json;
  if (isArray(json)) {
    for (let index = 0; index < json.length; index++) {
      if (typeof json[index] === "object") json[index] = decode(json[index], special);
    }
    return json;
  }
  const tag = keys(json)[0]!;
  const content = decode((json as Record<string, unknown>)[tag], special);
  switch (tag) {
    case "undefined":
      return undefined;
    case "number":
      return Number(text(content));
    case "bigint":
      return BigInt(text(content));
    case "word":
      return new Word(text(content));
    case "opaque":
      return new Opaque(text(content));
    case "date":
      return new Date(content as number);
    case "object":
      return objectFrom(list(content));
    case "map":
      return new Map(list(content) as [unknown, unknown][]);
    case "set":
      return new Set(list(content));
    case "regexp":
      return new RegExp(text(list(content)[0]), text(list(content)[1]));
    case "error":
      return Object.assign(new Error(text(list(content)[1])), { name: text(list(content)[0]) });
    case "typed":
      return typedArrayFrom(text(list(content)[0]), list(list(content)[1]));
  }
  if (!special) throw new TypeError(`Unknown tag ${tag}`);
  return special(tag, content);
}

function objectFrom(parts: unknown[]): object {
  const object: Record<string, unknown> = {};
  // Kept only so that the value is shown with its class's name.
  if (parts[0] !== "") {
    defineProperty(object, "constructor", { value: { name: text(parts[0]) }, writable: true });
  }
  for (let index = 1; index < parts.length; index += 2) {
    const name = text(parts[index]);
    const value = parts[index + 1];
    if (name === "__proto__") defineProperty(object, name, { value, enumerable: true });
    else object[name] = value;
  }
  return object;
}

function typedArrayFrom(className: string, items: unknown[]): unknown {
  if (!TYPED_ARRAY.test(className)) return items;
  return new (globalThis as unknown as Record<string, new (items: unknown[]) => unknown>)[
    className
  ]!(items);
}

function text(content: unknown): string {
  if (typeof content !== "string") throw new TypeError("Expected text");
  return content;
}

function list(content: unknown): unknown[] {
  if (!isArray(content)) throw new TypeError("Expected a list");
  return content;
}
