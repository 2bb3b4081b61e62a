// Values that stay here, and that the host refers to by number.
import { encode, type EncodeOptions } from "../values/encode.js";
import { classNameOf, isAsyncIterable, isIterator, type Look } from "../values/views.js";
import { Opaque, Word } from "../values/word.js";
import { countStretch } from "./loops.js";
import { Holding, SUBJECT_HANDLE, type HandleKind } from "./protocol.js";

const { freeze, getOwnPropertyDescriptor, getPrototypeOf, keys } = Object;
const { apply, ownKeys } = Reflect;
const { isArray } = Array;
const { isView } = ArrayBuffer;
const { stringify } = JSON;
const { get, set } = Map.prototype;
const [RealMap, PLAIN, LIST] = [Map, Object.prototype, Array.prototype];
const TYPED = getPrototypeOf(Uint8Array.prototype) as object;
const ERRORS = [Error, TypeError, RangeError, SyntaxError, ReferenceError, EvalError, URIError];
/** What these make is all data. An instance of a subclass may be more. */
const DATA = new Map<unknown, true>(
  [Map, Set, Date, RegExp, Word, Opaque, ...ERRORS].map((type) => [type.prototype, true]),
);

let held: unknown[] = [];
let numbers = new RealMap<unknown, number>();
let holding = Holding.Nothing;
let forResults: EncodeOptions = {};
let forContent: EncodeOptions = {};

/** Lets go of every value but the subject. */
export function resetHandles(subject: unknown): void {
  if (held.length === 1 && held[SUBJECT_HANDLE] === subject) return;
  held = [subject];
  numbers = new RealMap();
}

export function heldValue(handle: number): unknown {
  return held[handle];
}

export function hold(value: unknown): number {
  let handle = apply(get, numbers, [value]) as number | undefined;
  if (handle !== undefined) return handle;
  handle = value === held[SUBJECT_HANDLE] ? SUBJECT_HANDLE : held.length;
  apply(set, numbers, [value, handle]);
  held[handle] = value;
  return handle;
}

function hasBehaviour(plain: object): boolean {
  const names = ownKeys(plain);
  for (let index = 0; index < names.length; index++) {
    const { value, writable } = getOwnPropertyDescriptor(plain, names[index]!)!;
    if (writable === undefined || typeof value === "function") return true;
  }
  return false;
}

export function isLive(value: unknown): boolean {
  if (holding === Holding.Nothing) return false;
  if (typeof value !== "object" || value === null) return typeof value === "function";
  const prototype: unknown = getPrototypeOf(value);
  if (holding === Holding.Functions) {
    if (prototype === PLAIN) return isIterator(value) || isAsyncIterable(value);
    return (
      prototype !== LIST &&
      (isIterator(value) || isAsyncIterable(value)) &&
      keys(value).length === 0
    );
  }
  if (apply(get, numbers, [value]) !== undefined) return true;
  if (prototype === PLAIN || prototype === null) return hasBehaviour(value);
  if (prototype === LIST || (isView(value) && getPrototypeOf(prototype) === TYPED)) return false;
  return apply(get, DATA, [prototype]) === undefined;
}

function kindOf(value: object): HandleKind {
  if (typeof value === "function") return "function";
  if (isArray(value)) return "Array";
  if (value instanceof Error) return "Error";
  if (value instanceof Map) return "Map";
  if (value instanceof Set) return "Set";
  if (value instanceof Date) return "Date";
  return isIterator(value) || isAsyncIterable(value) ? "iterator" : "Object";
}

export function encodeHandle(value: object): string {
  return `{"live":[${hold(value)},"${kindOf(value)}",${stringify(classNameOf(value))}]}`;
}

/** A grader's loop over a circular copy would never end, so such objects stay here too. */
function holdAll(objects: object[]): string {
  for (let index = 0; index < objects.length; index++) hold(objects[index]);
  return encodeHandle(objects[0]!);
}

/** `lent` gives the encoding of what came from the host, and goes back as the host's own. */
export function setHolding(
  given: Holding,
  look: Look,
  lent: (value: object) => string | undefined,
): void {
  holding = given;
  const special = (value: object): string | undefined =>
    lent(value) ?? (isLive(value) ? encodeHandle(value) : undefined);
  const tangled = given === Holding.Everything ? holdAll : undefined;
  forResults = freeze({
    special: given === Holding.Nothing ? undefined : special,
    look,
    tangled,
    onProgress: countStretch,
  });
  const onlyFunctions = (value: object): string | undefined =>
    typeof value === "function" ? lent(value) : undefined;
  forContent = freeze({
    special: onlyFunctions,
    look,
    tangled: undefined,
    onProgress: countStretch,
  });
}

/** Data as a copy, and what has behaviour by its handle. */
export function encodeResult(value: unknown): string {
  return encode(value, forResults);
}

/** All of it as a copy. */
export function encodeContent(value: unknown): string {
  return encode(value, forContent);
}
