import { Readings, Yielded } from "./views.js";
import { Opaque, Word } from "./word.js";

export interface DecodeOptions {
  /** Rebuilds a tag that only one side accepts, such as a function's source. */
  special?: (tag: string, content: unknown) => unknown;
  /** Is told of a graph that reaches some object twice, and so may be circular. */
  onTangle?: () => void;
}

const { isArray } = Array;
const { keys, defineProperty } = Object;
const TYPED_ARRAY = /^(Big)?(Int|Uint|Float)(8|16|32|64)(Clamped)?Array$/;

/** Undoes `encode` on its parsed JSON, which it uses up. It throws on anything malformed. */
export function decode(json: unknown, options?: DecodeOptions): unknown {
  if (typeof json !== "object" || json === null) return json;
  if (isArray(json)) {
    for (let index = 0; index < json.length; index++) {
      if (typeof json[index] === "object") json[index] = decode(json[index], options);
    }
    return json;
  }
  const tag = keys(json)[0]!;
  const raw = (json as Record<string, unknown>)[tag];
  if (tag === "graph") return decodeGraph(list(raw), options);
  const content = decode(raw, options);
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
    case "readings":
    case "yielded":
      return objectFrom(tag, list(content));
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
  if (!options?.special) throw new TypeError(`Unknown tag ${tag}`);
  return options.special(tag, content);
}

function blank(tag: unknown, className: unknown): object {
  if (tag === "array") return [];
  if (tag === "map") return new Map();
  if (tag === "set") return new Set();
  if (tag === "yielded") return new Yielded();
  if (tag === "readings") return new Readings(text(className));
  if (className === "") return {};
  // Kept only so that the value is shown with its class's name.
  return defineProperty({}, "constructor", { value: { name: text(className) }, writable: true });
}

function setField(tag: unknown, object: object, name: string, value: unknown): void {
  if (tag === "yielded" && !(name === "items" ? isArray(value) : name === "ending" && text(value)))
    throw new TypeError("Expected what an iterator yielded");
  if (name === "__proto__") defineProperty(object, name, { value, enumerable: true });
  else (object as Record<string, unknown>)[name] = value;
}

function objectFrom(tag: string, parts: unknown[]): object {
  const object = blank(tag, parts[0]);
  for (let index = 1; index < parts.length; index += 2)
    setField(tag, object, text(parts[index]), parts[index + 1]);
  return object;
}

function decodeGraph(graph: unknown[], options: DecodeOptions | undefined): object {
  const shapes = list(graph[0]).map(list);
  const nodes = list(graph[1]).map(list);
  const shapeOf = (node: unknown[]): unknown[] => itemAt(shapes, node[0]);
  const objects = nodes.map((node) => blank(shapeOf(node)[0], shapeOf(node)[1]));
  const mentions = new Uint8Array(nodes.length).fill(1, 0, 1);
  const valueOf = (cell: unknown): unknown => {
    if (!isArray(cell)) return decode(cell, options);
    const object = itemAt(objects, cell[0]);
    if (mentions[cell[0]]) options?.onTangle?.();
    mentions[cell[0]] = 1;
    return object;
  };
  // A Map's entries are nodes too, so Maps are filled last.
  for (const isMapsTurn of [false, true]) {
    nodes.forEach((node, number) => {
      const [object, shape] = [objects[number]!, shapeOf(node)];
      if ((shape[0] === "map") !== isMapsTurn) return;
      for (let index = 1; index < node.length; index++) {
        const value = valueOf(node[index]);
        if (isArray(object)) object[index - 1] = value;
        else if (object instanceof Set) object.add(value);
        else if (object instanceof Map) object.set(list(value)[0], list(value)[1]);
        else setField(shape[0], object, text(shape[index + 1]), value);
      }
    });
  }
  return itemAt(objects, 0);
}

function itemAt<Item>(items: Item[], index: unknown): Item {
  if (typeof index !== "number" || items[index] === undefined) throw new TypeError("No such item");
  return items[index];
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
