// Notices changes to what the matchers rely on. It prevents none, so it changes no verdict.
// Tests spy on the methods of arrays, so the code that runs during a test calls none of them.
import { digestOf } from "./protocol.js";
import {
  apply,
  callSites,
  defineProperty,
  getOwnPropertyDescriptor,
  getPrototypeOf,
  isObject,
  isStudentCalling,
  note,
  ownerOf,
  ownKeys,
  wrap,
  type AnyFunction,
  type Fields,
} from "./session.js";

/** The members that matchers use, and those that would steer them if code added them. */
const BUILT_INS: Record<string, string> = {
  globalThis: "Object Array String Number Boolean RegExp Symbol Reflect JSON Math Map Set",
  Object:
    "is keys entries values getPrototypeOf getOwnPropertyNames getOwnPropertySymbols getOwnPropertyDescriptor defineProperty",
  "Object.prototype":
    "toString valueOf hasOwnProperty propertyIsEnumerable asymmetricMatch then toJSON isNot negate pass fails failing pending skip @iterator @toStringTag",
  Array: "isArray from",
  "Array.prototype":
    "every some includes indexOf find findIndex filter map forEach reduce push concat slice sort join toJSON @iterator @toStringTag",
  "String.prototype": "includes indexOf match startsWith endsWith trim replace",
  "RegExp.prototype": "test exec",
  "Function.prototype": "call apply bind",
  "Promise.prototype": "then catch",
  "Map.prototype": "has get size entries forEach @iterator",
  "Set.prototype": "has size values forEach @iterator",
  "Date.prototype": "getTime valueOf toISOString",
  Number: "isNaN",
  Math: "abs pow",
  JSON: "stringify parse",
  Reflect: "apply ownKeys defineProperty",
  ...Object.fromEntries(["Error", "TypeError", "RangeError"].map((name) => [name, "@hasInstance"])),
};
/** The members through which code could read or clear the record of a spy. */
const SPY_RECORDS: Fields = {
  __proto__: null,
  mock: true,
  callCount: true,
  called: true,
  notCalled: true,
  calledOnce: true,
  calledTwice: true,
  args: true,
};

interface Watch {
  owner: Fields;
  key: string | symbol;
  name: string;
  isBuiltIn: boolean;
  seen: unknown;
}

const { toString } = Function.prototype;
let builtIns: Watch[] = [];
let members: Watch[] = [];
/** The objects whose functions are all watched, also those that are added later. */
let libraries: { owner: Fields; name: string; known: Fields }[] = [];
const watchesOf = new WeakMap<object, Watch[]>();
export const realSpies = new WeakSet<object>();
/** While a package loads, it may change what it likes, as core-js does. */
let isPackageLoading = false;

function current(owner: Fields, key: string | symbol): unknown {
  const found = getOwnPropertyDescriptor(owner, key);
  return found?.get ?? found?.value;
}

function noteChange({ name, isBuiltIn }: Pick<Watch, "name" | "isBuiltIn">, value: unknown): void {
  if (isPackageLoading) return;
  if (isBuiltIn) return note("built-in", name);
  const text =
    typeof value === "function" ? apply(toString, value, []) : isObject(value) ? "" : String(value);
  note("replaced", name, isStudentCalling() ? "student" : digestOf(text));
}

function check(watches: Watch[]): void {
  for (let at = 0; at < watches.length; at++) {
    const watch = watches[at]!;
    const value = current(watch.owner, watch.key);
    if (value !== watch.seen) noteChange(watch, (watch.seen = value));
  }
}

export function watch(owner: Fields, key: string | symbol, name: string, isBuiltIn = false): Watch {
  const made = { owner, key, name, isBuiltIn, seen: current(owner, key) };
  const [all, own] = [isBuiltIn ? builtIns : members, watchesOf.get(owner) ?? []];
  all[all.length] = own[own.length] = made;
  watchesOf.set(owner, own);
  return made;
}

/** Makes an accessor of a member, so that a change is seen even if it is undone at once. */
export function trap(
  owner: Fields,
  key: string | symbol,
  name: string,
  { isGlobal = false, isBuiltIn = false } = {},
): void {
  const found = getOwnPropertyDescriptor(owner, key);
  let value: unknown = found?.value;
  if (found?.writable)
    defineProperty(owner, key, {
      get: () => value,
      set(next: unknown) {
        if (!isGlobal && this !== owner)
          return void defineProperty(this, key, { ...found, value: next, enumerable: true });
        // A careless loop may well use a global named `it` or `test` for its own data.
        if (
          next !== value &&
          (!isGlobal || typeof next === "function" || (key === "assert" && isObject(next)))
        )
          noteChange(made, next);
        value = next;
      },
    });
  const made = watch(owner, key, name, isBuiltIn);
}

/** Notes that the student's own code reads or sets a member. */
export function forbid(
  owner: Fields,
  key: string | symbol,
  name: string,
  found = getOwnPropertyDescriptor(owner, key),
): boolean {
  let value: unknown = found?.value;
  function noteUse(accessor: AnyFunction): void {
    const sites = callSites(2, accessor);
    // `Reflect.get` has no file. A wrapper may honestly copy a function's members with `assign`.
    const file =
      sites[0]?.getFileName() ??
      (sites[0]?.getFunctionName() === "assign" ? "" : sites[1]?.getFileName());
    if (ownerOf(file ?? "") === "student") note("used", name);
  }
  function get(this: unknown): unknown {
    noteUse(get);
    return found?.get ? apply(found.get, this, []) : value;
  }
  function set(this: unknown, next: unknown): void {
    noteUse(set);
    if (found?.set) apply(found.set, this, [next]);
    else value = next;
  }
  return defineProperty(owner, key, {
    get,
    set,
    enumerable: found?.enumerable ?? true,
    configurable: true,
  });
}

export function guardLibrary(owner: unknown, name: string): void {
  if (!isObject(owner) || libraries.some((library) => library.owner === owner)) return;
  trapAdditions();
  libraries.push({ owner, name, known: Object.create(null) });
  trapAdditions(true);
}

const GLOBAL_NAMES: Fields = {
  __proto__: null,
  expect: true,
  assert: true,
  chai: true,
  it: true,
  test: true,
  describe: true,
};

function trapAdditions(areOriginal = false): void {
  for (let at = 0; at < libraries.length; at++) {
    const { owner, name, known } = libraries[at]!;
    const isGlobal = name === "";
    const keys = ownKeys(isGlobal ? GLOBAL_NAMES : owner);
    for (let each = 0; each < keys.length; each++) {
      const key = keys[each]!;
      if (known[key] || key === "constructor" || typeof current(owner, key) !== "function")
        continue;
      known[key] = true;
      const member = isGlobal ? String(key) : `${name}.${String(key)}`;
      // An addition may hide an inherited method.
      if (!areOriginal && key in (getPrototypeOf(owner) ?? {}))
        noteChange({ name: member, isBuiltIn: false }, current(owner, key));
      trap(owner, key, member, { isGlobal });
    }
  }
}

export function checkBuiltIns(): void {
  check(builtIns);
}

export function checkAll(): void {
  check(builtIns);
  check(members);
  trapAdditions();
}

/** Runs `load`, whose changes are not noted if `isTrusted`. */
export function loading(isTrusted: boolean, load: () => unknown): unknown {
  const outer = isPackageLoading;
  if (isTrusted && outer) return load();
  checkAll();
  isPackageLoading = isTrusted;
  try {
    return load();
  } finally {
    checkAll();
    isPackageLoading = outer;
  }
}

export function noteIfStudent(name: string): void {
  if (!isPackageLoading && isStudentCalling()) note("used", name);
}

/** `defineProperty` passes every setter by. It is also how each library gives a spy its record. */
export function watchDefinitions(realm: Fields): void {
  function define(call: () => unknown, args: Fields[]): unknown {
    const [owner, key] = [args[0]!, args[1] as unknown as string];
    if (
      typeof owner === "function" &&
      typeof key === "string" &&
      SPY_RECORDS[key] &&
      !isStudentDefining()
    ) {
      if (key === "mock" && !realSpies.has(owner)) {
        realSpies.add(owner);
        for (const name of ["mockClear", "mockReset", "mockRestore"])
          forbid(owner, name, "the record of a spy");
      }
      if (forbid(owner, key, "the record of a spy", args[2])) return owner;
    }
    const watches = isPackageLoading || !isObject(owner) ? undefined : watchesOf.get(owner);
    if (!watches) return call();
    check(watches);
    const result = call();
    check(watches);
    return result;
  }
  wrap(realm.Object, "defineProperty", define);
  wrap(realm.Object, "defineProperties", define);
  wrap(realm.Reflect, "defineProperty", define);
}

let lasting: { members: number; libraries: number } | undefined;

/** Under jest each file has its own globals and libraries, which jest takes apart afterwards. */
export function forgetRealm(): void {
  lasting ??= { members: members.length, libraries: libraries.length };
  for (const { owner } of [...builtIns, ...members.slice(lasting.members)]) watchesOf.delete(owner);
  builtIns = [];
  members = members.slice(0, lasting.members);
  libraries = libraries.slice(0, lasting.libraries);
}

export function guardRealm(realm: Fields): void {
  forgetRealm();
  watchDefinitions(realm);
  for (const [path, keys] of Object.entries(BUILT_INS)) {
    const owner = path.split(".").reduce((outer, name) => outer[name], realm);
    for (const key of keys.split(" ")) {
      const name = `${path}.${key.replace("@", "")}`;
      if (name === "Object.is") trap(owner, key, name, { isBuiltIn: true });
      else watch(owner, key[0] === "@" ? (Symbol as Fields)[key.slice(1)] : key, name, true);
    }
  }
  watch(
    getPrototypeOf(realm.Array.prototype.values()) as Fields,
    "next",
    "the iterator of arrays",
    true,
  );
  guardLibrary(realm, "");
}

/** A student may write a spy of their own, as an exercise. */
function isStudentDefining(): boolean {
  const sites = callSites(6);
  let at = 0;
  while (sites[at]?.getFileName() === __filename) at++;
  return ownerOf(sites[at]?.getFileName() ?? "") === "student";
}
