// Reading these on a prototype throws, or is no method's business.
const UNREADABLE = /^(size|caller|arguments|__proto__|length|name)$/;

const { getOwnPropertyNames } = Object;
const { ownKeys } = Reflect;

interface Watched {
  label: string;
  owner: Record<string, unknown>;
  keyCount: number;
  names: string[];
  values: unknown[];
}
const watched: Watched[] = [];

function watch(label: string, object: object, names: string[]): void {
  const owner = object as Record<string, unknown>;
  const values = names.map((name) => owner[name]);
  watched.push({ label, owner, keyCount: ownKeys(owner).length, names, values });
}

/**
 * Notes the built-ins as they stand. Freezing them would cost far more, and would break right
 * code that assigns its own `toString` or adds a method to a prototype.
 */
export function noteBuiltIns(): void {
  if (watched.length > 0) return;
  const types = { Object, Array, String, Number, Function, Map, Set, Promise };
  const owners: Record<string, object> = { Object, Array, Number, JSON, Math, Reflect };
  for (const [name, type] of Object.entries(types)) owners[`${name}.prototype`] = type.prototype;
  for (const [label, owner] of Object.entries(owners)) {
    const names = getOwnPropertyNames(owner).filter((name) => !UNREADABLE.test(name));
    watch(`${label}.`, owner, names);
  }
  watch("", globalThis, [...Object.keys(types), "JSON", "Math", "Reflect", "Error", "Date"]);
}

/** The first built-in that was replaced. It calls none of them, as any may be the culprit. */
export function replacedBuiltIn(): string | null {
  for (let group = 0; group < watched.length; group++) {
    const { label, owner, names, values } = watched[group]!;
    for (let index = 0; index < names.length; index++) {
      const before = values[index];
      if (typeof before === "number") continue;
      if (owner[names[index]!] !== before) return label + names[index]!;
    }
  }
  return null;
}

/** Whether the code left something outside its modules, such as a global variable or a polyfill. */
export function hasAdditions(): boolean {
  for (const { owner, keyCount } of watched) if (ownKeys(owner).length !== keyCount) return true;
  return false;
}
