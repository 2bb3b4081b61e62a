import { Word } from "./word.js";

/** A deep copy in the manner of `structuredClone`, except that functions and words are shared. */
export function clone<Value>(root: Value): Value {
  if (typeof root !== "object" || root === null) return root;
  const copies = new Map<unknown, unknown>();

  function copy(value: unknown): unknown {
    if (typeof value !== "object" || value === null || Word.is(value)) return value;
    if (copies.has(value)) return copies.get(value);
    if (value instanceof Date) return new Date(value);
    if (value instanceof RegExp) return new RegExp(value);
    if (value instanceof Error) return Object.assign(new Error(value.message), value);
    if (value instanceof ArrayBuffer) return value.slice(0);
    if (ArrayBuffer.isView(value)) return (value as Uint8Array).slice();
    if (value instanceof Map) {
      const map = remember(value, new Map());
      value.forEach((item, key) => map.set(copy(key), copy(item)));
      return map;
    }
    if (value instanceof Set) {
      const set = remember(value, new Set());
      value.forEach((item) => set.add(copy(item)));
      return set;
    }
    // Spreading, unlike assigning, keeps a key named __proto__ an ordinary key.
    const fields = remember(value, Array.isArray(value) ? value.slice() : { ...value });
    for (const key of Object.keys(fields)) {
      (fields as Record<string, unknown>)[key] = copy((fields as Record<string, unknown>)[key]);
    }
    return fields;
  }

  function remember<Copy>(original: object, made: Copy): Copy {
    copies.set(original, made);
    return made;
  }

  return copy(root) as Value;
}
