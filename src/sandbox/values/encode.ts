import {
  ASKED,
  classNameOf,
  createViewer,
  needsView,
  Readings,
  Yielded,
  type Look,
} from "./views.js";
import { Opaque, Word } from "./word.js";

/** The most characters that one value may take on its way into or out of a sandbox. */
export const MAX_ENCODED_LENGTH = 4_000_000;
const MAX_DEPTH = 1_000;
/** In objects. */
const STRETCH = 20_000;

// Taken before any student code runs.
const { stringify } = JSON;
const { isArray } = Array;
const { create, freeze, keys, getPrototypeOf } = Object;
const { isView } = ArrayBuffer;
const { apply } = Reflect;
const { join } = Array.prototype;
const { get, set } = Map.prototype;
const [RealMap, PLAIN] = [Map, Object.prototype];

export class TooLarge extends Error {}
const NO_TREE = freeze(create(null)) as object;

export interface EncodeOptions {
  /** Returns the encoding of a value that the caller treats specially, such as a function. */
  special?: (value: object) => string | undefined;
  /** Without it an object is its fields, even if it has none. */
  look?: Look;
  /** Returns the encoding of a graph in which some of these objects are reached twice. */
  tangled?: (objects: object[]) => string;
  /** Is called after each stretch of a large graph. */
  onProgress?: () => void;
}

/** An object that holds other values, taken apart. `names` are the keys of `holder`, or null for a list. */
interface Parts {
  tag: "array" | "map" | "set" | "object" | "readings" | "yielded";
  className: string;
  holder: object;
  names: string[] | null;
}

/**
 * JSON in which arrays and ordinary primitives stand for themselves, and any other value is an
 * object with one key that tags it. It is built as text, so that no `toJSON` has a say. A value
 * that is circular, or too deep or large to write out as a tree, becomes a flat "graph".
 */
export function encode(root: unknown, options?: EncodeOptions): string {
  if (isPrimitive(root)) return bounded(encodePrimitive(root));
  const special = options?.special;
  const look = options?.look;
  const ancestors: object[] = [];
  let depth = 0;
  let viewer: ((value: object) => object) | undefined;

  function list(items: ArrayLike<unknown>): string {
    let text = "";
    for (let index = 0; index < items.length; index++) {
      text = index === 0 ? any(items[0]) : `${text},${any(items[index])}`;
      if (text.length > MAX_ENCODED_LENGTH) throw NO_TREE;
    }
    return `[${text}]`;
  }

  function fields({ className, holder }: Parts, names: string[]): string {
    let text = className === "" ? '""' : stringify(className);
    for (let index = 0; index < names.length; index++) {
      const name = names[index]!;
      text = `${text},${stringify(name)},${any((holder as Record<string, unknown>)[name])}`;
      if (text.length > MAX_ENCODED_LENGTH) throw NO_TREE;
    }
    return `[${text}]`;
  }

  function any(value: unknown): string {
    if (isPrimitive(value)) return encodePrimitive(value);
    const parts = special?.(value as object) ?? (isArray(value) ? null : open(value as object));
    if (typeof parts === "string") return parts;
    for (let level = 0; level < depth; level++) if (ancestors[level] === value) throw NO_TREE;
    if (depth >= MAX_DEPTH) throw NO_TREE;
    // An object's getters mostly repeat its fields, which would double a tree at every level.
    if (parts?.names?.[parts.names.length - 1] === ASKED) throw NO_TREE;
    ancestors[depth++] = value as object;
    const text = parts
      ? `{"${parts.tag}":${parts.names ? fields(parts, parts.names) : list(parts.holder as [])}}`
      : list(value as []);
    depth--;
    return text;
  }

  /** An object's parts, or its whole encoding if it holds no other values. */
  function open(value: object): Parts | string {
    if (typeof value === "function") return opaque("a function");
    const prototype: unknown = getPrototypeOf(value);
    const isPlain = prototype === PLAIN || prototype === null;
    const builtIn = isPlain ? undefined : openKnown(value);
    if (builtIn !== undefined) return builtIn;
    const names = keys(value);
    if (!look || !needsView(value, names.length, look))
      return { tag: "object", className: isPlain ? "" : classNameOf(value), holder: value, names };
    const view = (viewer ??= createViewer(look))(value);
    return openKnown(view) ?? withFields("object", view);
  }

  try {
    return any(root);
  } catch (error) {
    if (error !== NO_TREE) throw error;
  }
  const openAny = (value: object): Parts | string =>
    special?.(value) ?? (isArray(value) ? withItems("array", value) : open(value));
  return encodeGraph(root as object, openAny, options);
}

function withFields(tag: Parts["tag"], holder: object): Parts {
  return { tag, className: classNameOf(holder), holder, names: keys(holder) };
}

function withItems(tag: Parts["tag"], holder: unknown[]): Parts {
  return { tag, className: "", holder, names: null };
}

function openKnown(value: object): Parts | string | undefined {
  if (value instanceof Readings) return withFields("readings", value);
  if (Word.is(value)) return `{"word":${stringify(value.toString())}}`;
  if (value instanceof Map) return withItems("map", [...value]);
  if (value instanceof Set) return withItems("set", [...value]);
  if (value instanceof Date) return `{"date":${encodePrimitive(+value.getTime())}}`;
  if (value instanceof RegExp) return `{"regexp":${encode([`${value.source}`, `${value.flags}`])}}`;
  if (value instanceof Error) return `{"error":${encode([`${value.name}`, `${value.message}`])}}`;
  if (value instanceof Opaque) return opaque(value.description);
  if (value instanceof Promise) return opaque("a promise");
  if (value instanceof Yielded) return withFields("yielded", value);
  if (!isView(value) || value instanceof DataView) return undefined;
  const numbers = value as Uint8Array;
  let text = "";
  for (let index = 0; index < numbers.length; index++)
    text = bounded(`${text}${index === 0 ? "" : ","}${encodePrimitive(numbers[index])}`);
  return `{"typed":[${stringify(classNameOf(value))},[${text}]]}`;
}

/**
 * A list of shapes, each a tag, a class's name and field names, and then a list of nodes with the
 * root first. A node is its shape's number and its values, in which `[7]` stands for node 7.
 */
function encodeGraph(
  root: object,
  open: (value: object) => Parts | string,
  options: EncodeOptions | undefined,
): string {
  const numbers = new RealMap<object, number>();
  const shapeNumbers = create(null) as Record<string, number>;
  const objects: object[] = [];
  const waiting: (Parts | undefined)[] = [];
  const shapes: string[] = [];
  const nodes: string[] = [];
  let last: { parts: Parts; number: number } | undefined;
  let [length, isTangled] = [0, false];

  function mention(value: unknown): string {
    if (isPrimitive(value)) return encodePrimitive(value);
    let number = apply(get, numbers, [value]) as number | undefined;
    if (number !== undefined) isTangled = true;
    else {
      const parts = open(value as object);
      if (typeof parts === "string") return parts;
      apply(set, numbers, [value, (number = objects.length)]);
      objects[number] = value as object;
      waiting[number] = parts;
    }
    return `[${number}]`;
  }

  function counted(text: string): string {
    if ((length += text.length + 1) > MAX_ENCODED_LENGTH) throw new TooLarge();
    return text;
  }

  function shapeNumberOf(parts: Parts): number {
    if (isSameShape(parts, last?.parts)) return last!.number;
    const { tag, className, names } = parts;
    let shape = `"${tag}",${stringify(className)}`;
    for (let index = 0; names && index < names.length; index++)
      shape += `,${stringify(names[index])}`;
    if (shapeNumbers[shape] === undefined)
      shapes[(shapeNumbers[shape] = shapes.length)] = counted(`[${shape}]`);
    return (last = { parts, number: shapeNumbers[shape]! }).number;
  }

  const first = mention(root);
  if (objects.length === 0) return first;
  for (let number = 0; number < objects.length; number++) {
    if (number % STRETCH === STRETCH - 1) options?.onProgress?.();
    const parts = waiting[number]!;
    const { holder, names } = parts;
    waiting[number] = undefined;
    const cells = [counted(`${shapeNumberOf(parts)}`)];
    for (let index = 0; index < (names ?? (holder as [])).length; index++) {
      const value = (holder as Record<string, unknown>)[names ? names[index]! : index];
      cells[index + 1] = counted(mention(value));
    }
    length += 2;
    nodes[number] = apply(join, cells, [","]);
  }
  if (isTangled && options?.tangled) return options.tangled(objects);
  return `{"graph":[[${apply(join, shapes, [","])}],[[${apply(join, nodes, ["],["])}]]]}`;
}

function isSameShape({ tag, className, names }: Parts, other: Parts | undefined): boolean {
  if (tag !== other?.tag || className !== other.className || names?.length !== other.names?.length)
    return false;
  for (let index = 0; names && index < names.length; index++)
    if (names[index] !== other.names![index]) return false;
  return true;
}

function isPrimitive(value: unknown): boolean {
  return typeof value !== "function" && (typeof value !== "object" || value === null);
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
