// A context is used again only while every built-in in it is exactly as it was sealed. Methods are
// frozen. Their owners are recorded and compared, because freezing those would break right code
// that sets its own `toString` or `name`, or adds a global or a method of arrays.
const { freeze, getOwnPropertyDescriptor, getPrototypeOf, isExtensible } = Object;
const { ownKeys } = Reflect;

export interface Owner {
  object: object;
  prototype: object | null;
  keys: (string | symbol)[];
  /** Of the properties that can be changed at all. */
  descriptors: Recorded[];
}

/** All have one shape, which makes them quick to read. */
type Recorded = PropertyDescriptor & { key: string | symbol; isAccessor: boolean };

const owners: Owner[] = [];
/** Those whose members our own code and adapters rely on, with the label that a student is shown. */
const guarded: { label: string; owner: Owner; names?: string[] }[] = [];

/** Every built-in that is not frozen, with the members that it had when it was sealed. */
export function unfrozenBuiltIns(): readonly Owner[] {
  return owners;
}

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
  // With frames to place, this would number every line of the runtime.
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  const stack = getOwnPropertyDescriptor(new Error(), "stack");
  Error.stackTraceLimit = stackTraceLimit;
  return [...samples.map((sample) => sample && getPrototypeOf(sample)), stack?.get, stack?.set];
}

/** Seals all that the globals lead to, and `ours`: the runtime's own that students' code can meet. */
export function seal(ours: object[]): void {
  const reached = new Set<unknown>([Object.prototype, globalThis, ...hiddenBuiltIns(), ...ours]);
  for (const each of ours) freeze(freeze(each as { prototype?: object }).prototype);
  for (const each of reached) {
    if (Object(each) !== each) continue;
    const object = each as object;
    const keys = ownKeys(object);
    const prototype = getPrototypeOf(object) as object | null;
    reached.add(prototype);
    if (typeof object === "function" && keys.every((key) => key === "length" || key === "name")) {
      freeze(object);
      continue;
    }
    const descriptors: Recorded[] = [];
    for (const key of keys) {
      const { value, get, set, writable, enumerable, configurable } = getOwnPropertyDescriptor(
        object,
        key,
      )!;
      const isAccessor = writable === undefined;
      if (isAccessor) reached.add(get).add(set);
      else reached.add(value);
      if (writable || configurable)
        descriptors.push({ key, isAccessor, value, get, set, writable, enumerable, configurable });
    }
    if (descriptors.length > 0 || isExtensible(object))
      owners.push({ object, prototype, keys, descriptors });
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
  for (let index = 0; index < owners.length; index++) if (!isIntact(owners[index]!)) return false;
  return true;
}

function isIntact({ object, prototype, keys, descriptors }: Owner): boolean {
  const keysNow = ownKeys(object);
  if (keysNow.length !== keys.length) return false;
  if (getPrototypeOf(object) !== prototype || !isExtensible(object)) return false;
  for (let at = 0; at < keys.length; at++) if (keysNow[at] !== keys[at]) return false;
  for (let at = 0; at < descriptors.length; at++) {
    const before = descriptors[at]!;
    const now = getOwnPropertyDescriptor(object, before.key)!;
    const isSame = before.isAccessor
      ? now.get === before.get && now.set === before.set && now.writable === undefined
      : now.value === before.value && now.writable === before.writable;
    if (!isSame || now.enumerable !== before.enumerable || now.configurable !== before.configurable)
      return false;
  }
  return true;
}

/**
 * Whether the named members of a built-in give what they gave when it was sealed. Without names, all
 * must, and it may have no others. It asks for values, since the test harness puts accessors in their place.
 */
export function isAsSealed(object: object, names?: string[]): boolean {
  for (let index = 0; index < owners.length; index++) {
    const { object: owner, keys, descriptors } = owners[index]!;
    if (owner !== object) continue;
    if (!names && ownKeys(object).length !== keys.length) return false;
    for (let at = 0; at < descriptors.length; at++) {
      const { key, value, isAccessor } = descriptors[at]!;
      const isAsked = !isAccessor && (!names || isAmong(key as string, names));
      if (isAsked && (object as Record<PropertyKey, unknown>)[key] !== value) return false;
    }
  }
  return true;
}

/** The first method or global that our own code relies on and that was replaced. */
export function replacedBuiltIn(): string | null {
  for (let index = 0; index < guarded.length; index++) {
    const { label, owner, names } = guarded[index]!;
    for (let at = 0; at < owner.descriptors.length; at++) {
      const { key, value: before } = owner.descriptors[at]!;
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
