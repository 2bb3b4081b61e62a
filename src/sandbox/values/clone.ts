import { liveOf } from "./live.js";
import { classNameOf, Readings, Yielded } from "./views.js";
import { Opaque, Word } from "./word.js";

/** The values in a tree, past which its further objects are left out. */
const MAX_TREE = 2_000_000;

type Fields = Record<string, unknown>;

function isShared(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return true;
  return Word.is(value) || liveOf(value) !== undefined || value instanceof Opaque;
}

/** A copy one level deep, which still holds the original's members. */
function shallowCopy(value: object): object {
  if (Array.isArray(value)) return value.slice();
  if (value instanceof Date) return new Date(value);
  if (value instanceof RegExp) return new RegExp(value);
  if (value instanceof Error) return Object.assign(new Error(value.message), value);
  if (value instanceof ArrayBuffer) return value.slice(0);
  if (ArrayBuffer.isView(value)) return (value as Uint8Array).slice();
  if (value instanceof Map) return new Map(value);
  if (value instanceof Set) return new Set(value);
  if (value instanceof Yielded) return new Yielded(value.items, value.ending);
  // Spreading, unlike assigning, keeps a key named __proto__ an ordinary key.
  if (!(value instanceof Readings)) return { ...value };
  return Object.defineProperties(
    new Readings(classNameOf(value)),
    Object.getOwnPropertyDescriptors({ ...value }),
  );
}

function replaceMembers(copy: object, replace: (member: unknown) => unknown): void {
  if (copy instanceof Map || copy instanceof Set) {
    const entries = [...copy.entries()];
    copy.clear();
    for (const [key, item] of entries) {
      if (copy instanceof Map) copy.set(replace(key), replace(item));
      else copy.add(replace(item));
    }
  } else if (!ArrayBuffer.isView(copy) && !(copy instanceof Error)) {
    for (const key of Object.keys(copy)) (copy as Fields)[key] = replace((copy as Fields)[key]);
  }
}

/**
 * A deep copy in the manner of `structuredClone`, except that functions, words and stand-ins are
 * shared. `substitute` may give another value to take an object's or a function's place.
 */
export function cloneWith<Value>(root: Value, substitute?: (value: unknown) => unknown): Value {
  const copies = new Map<unknown, object>();
  function copy(value: unknown): unknown {
    const other = substitute?.(value);
    if (other !== undefined || isShared(value)) return other ?? value;
    let made = copies.get(value);
    if (!made) copies.set(value, (made = shallowCopy(value as object)));
    return made;
  }
  const result = copy(root);
  // The loop also meets the copies that it adds.
  for (const made of copies.values()) replaceMembers(made, copy);
  return result as Value;
}

export function clone<Value>(root: Value): Value {
  return typeof root !== "object" || root === null ? root : cloneWith(root);
}

/** A copy that a grader's loop can walk to its end: each link that closes a circle is cut. */
export function asTree(root: unknown): unknown {
  const ancestors = new Set<unknown>();
  const steps: { original: unknown; made?: object }[] = [];
  let size = 0;
  function copy(original: unknown): unknown {
    if (!isShared(original) && ancestors.has(original)) return new Opaque("a circular reference");
    if (++size > MAX_TREE && !isShared(original)) return new Opaque("a part that is repeated");
    if (isShared(original)) return original;
    const made = shallowCopy(original as object);
    size += ArrayBuffer.isView(made) ? made.byteLength : 0;
    steps.push({ original, made });
    return made;
  }
  const result = copy(root);
  for (let step = steps.pop(); step; step = steps.pop()) {
    const { original, made } = step;
    if (!made) ancestors.delete(original);
    else {
      ancestors.add(original);
      steps.push({ original });
      replaceMembers(made, copy);
    }
  }
  return result;
}

/** Every object within a value, once each, with the nearest first. */
export function objectsWithin(root: unknown): Set<object> {
  const found = new Set<object>();
  const add = (value: unknown): void =>
    void (Object(value) === value && found.add(value as object));
  add(root);
  for (const object of found) {
    if (isShared(object) || ArrayBuffer.isView(object)) continue;
    if (object instanceof Map) for (const entry of object) entry.forEach(add);
    else (object instanceof Set ? [...object] : Object.values(object)).forEach(add);
  }
  return found;
}
