// A context is used again only while every built-in in it is exactly as it was sealed. Methods are
// frozen. Their owners are recorded and compared, because freezing those would break right code
// that sets its own `toString` or `name`, or adds a global or a method of arrays.
const { freeze, getOwnPropertyDescriptor, getPrototypeOf, isExtensible, isFrozen } = Object;
const { ownKeys } = Reflect;

interface Owner {
  object: object;
  prototype: object | null;
  keys: (string | symbol)[];
  descriptors: PropertyDescriptor[];
}

const owners: Owner[] = [];
/** Those whose members our own code and adapters rely on, with the label that a student is shown. */
const guarded: { label: string; owner: Owner; names?: string[] }[] = [];

/** Values that lead to the built-ins which no global leads to. */
function hiddenBuiltIns(): unknown[] {
  const { Iterator } = globalThis as { Iterator?: { from(source: object): object } };
  const iterator = [].values() as IterableIterator<never> & { drop?(count: number): object };
  const segments = new Intl.Segmenter("en", { granularity: "grapheme" }).segment("");
  const samples = [
    ...[iterator, new Map().keys(), new Set().keys(), ""[Symbol.iterator](), "".matchAll(/./g)],
    ...[iterator.drop?.(0), Iterator?.from({ next: () => ({ done: true }) })],
    ...[segments, segments[Symbol.iterator]()],
    ...[function* () {}, async function () {}, async function* () {}],
  ];
  const stack = getOwnPropertyDescriptor(new Error(), "stack");
  return [...samples.map((sample) => sample && getPrototypeOf(sample)), stack?.get, stack?.set];
}

/** Seals all that the globals lead to, and `ours`: the runtime's own that students' code can meet. */
export function seal(ours: object[]): void {
  const reached = new Set<unknown>([Object.prototype, globalThis, ...hiddenBuiltIns(), ...ours]);
  for (const each of ours) freeze(freeze(each as { prototype?: object }).prototype);
  for (const value of reached) {
    if (Object(value) !== value) continue;
    const object = value as object;
    const keys = ownKeys(object);
    const prototype = getPrototypeOf(object) as object | null;
    reached.add(prototype);
    if (typeof object === "function" && keys.every((key) => key === "length" || key === "name")) {
      freeze(object);
      continue;
    }
    const descriptors = keys.map((key) => getOwnPropertyDescriptor(object, key)!);
    for (const { value: member, get, set } of descriptors) reached.add(member).add(get).add(set);
    if (!isFrozen(object)) owners.push({ object, prototype, keys, descriptors });
  }
  const guard = (label: string, object: object, names?: string[]): number =>
    guarded.push({ label, owner: owners.find((owner) => owner.object === object)!, names });
  const types = { Object, Array, String, Number, Function, Map, Set, Promise };
  for (const [name, object] of Object.entries({ Object, Array, Number, JSON, Math, Reflect }))
    guard(`${name}.`, object);
  for (const [name, type] of Object.entries(types)) guard(`${name}.prototype.`, type.prototype);
  guard("", globalThis, [...Object.keys(types), "JSON", "Math", "Reflect", "Error", "Date"]);
}

/**
 * It calls no built-in that could have been replaced, and no getter: `Object.prototype`, which
 * every descriptor inherits from, is the first whose keys are compared.
 */
export function isSealed(): boolean {
  for (let index = 0; index < owners.length; index++) {
    const { object, prototype, keys, descriptors } = owners[index]!;
    const keysNow = ownKeys(object);
    if (keysNow.length !== keys.length) return false;
    if (getPrototypeOf(object) !== prototype || !isExtensible(object)) return false;
    for (let at = 0; at < keys.length; at++) if (keysNow[at] !== keys[at]) return false;
    for (let at = 0; at < keys.length; at++) {
      if (!isSame(descriptors[at]!, getOwnPropertyDescriptor(object, keys[at]!)!)) return false;
    }
  }
  return true;
}

function isSame(before: PropertyDescriptor, now: PropertyDescriptor): boolean {
  return (
    (now.value === before.value || (now.value !== now.value && before.value !== before.value)) &&
    now.writable === before.writable &&
    now.enumerable === before.enumerable &&
    now.configurable === before.configurable &&
    (before.writable !== undefined || (now.get === before.get && now.set === before.set))
  );
}

/** The first method or global that our own code relies on and that was replaced. */
export function replacedBuiltIn(): string | null {
  for (let index = 0; index < guarded.length; index++) {
    const { label, owner, names } = guarded[index]!;
    for (let at = 0; at < owner.keys.length; at++) {
      const key = owner.keys[at]!;
      const before: unknown = owner.descriptors[at]!.value;
      if (typeof key !== "string" || (names ? !isAmong(key, names) : typeof before !== "function"))
        continue;
      if (getOwnPropertyDescriptor(owner.object, key)?.value !== before) return label + key;
    }
  }
  return null;
}

function isAmong(name: string, names: string[]): boolean {
  for (let index = 0; index < names.length; index++) if (names[index] === name) return true;
  return false;
}
