import { liveOf } from "./live.js";
import { createViewer, isIterator, needsView, Readings, USUAL_LOOK, Yielded } from "./views.js";
import { Opaque, Word } from "./word.js";

const BUILT_INS = [Map, Set, Date, RegExp, Error];

export function kindOf(value: unknown): string {
  if (typeof value !== "object") return typeof value;
  if (value === null) return "null";
  if (Array.isArray(value)) return "array";
  if (Object.getPrototypeOf(value) === Object.prototype) return "object";
  if (ArrayBuffer.isView(value) && !(value instanceof DataView)) return "array";
  if (Word.is(value)) return "word";
  if (value instanceof Opaque) return "opaque";
  if (value instanceof Yielded) return "iterator";
  return BUILT_INS.find((type) => value instanceof type)?.name ?? "object";
}

/** A grader's own iterator yields only once, and is compared with every student's. */
const drained = new WeakMap<object, object>();

/** Gives values as they are compared: a stand-in's copy, an iterator's values, what getters give. */
export function createResolver(): (value: unknown) => unknown {
  const copies = new Map<unknown, unknown>();
  const view = createViewer(USUAL_LOOK);
  return (value) => {
    const live = liveOf(value);
    if (live && !copies.has(value)) copies.set(value, live.content());
    if (live) return copies.get(value);
    if (kindOf(value) !== "object" || value instanceof Readings) return value;
    const object = value as object;
    const count = Object.keys(object).length;
    // A decoded object has its class's name as a `constructor` of its own, and hides nothing.
    if (!needsView(object, count, USUAL_LOOK) || Object.hasOwn(object, "constructor"))
      return object;
    if (isIterator(object) && !drained.has(object)) drained.set(object, view(object));
    return drained.get(object) ?? view(object);
  };
}
