// Closes every built-in before any of the student's code runs. The context is never used again.
import { INSERTED } from "../../../base/node/loop-watch.js";
import { asPlain, builtIns as listedBuiltIns, guard } from "./guarded.js";
import { directCaller, notice } from "./notices.js";
import type { Addition, SealPlan } from "./protocol.js";
import { isObject, sandbox, setup, type Fields } from "./session.js";

const { defineProperty, freeze, getOwnPropertyDescriptor, getPrototypeOf } = Object;
const { defineProperty: tryToDefine, ownKeys } = Reflect;
const AS_ASSIGNED = { writable: true, enumerable: true, configurable: true };

/** What the fake timers and a test's usual stand-ins replace. */
const ALWAYS_REPLACEABLE = ["Date", "now", "random", "queueMicrotask"];

/**
 * The engine's quick paths need these to hold plain values, so only the members that some code
 * assigns become accessors. On other prototypes all do, as Node's own modules override many.
 */
function isHot(owner: object): boolean {
  const types = [Array, String, Number, RegExp, Promise, Map, Set];
  return types.some(({ prototype }) => prototype === owner) || Object.hasOwn(owner, "next");
}

/** Libraries copy a built-in's methods, and find a value's class, by their descriptors. */
function showSealedAsPlain(sealed: Set<object>): void {
  const shown = (owner: object, real?: PropertyDescriptor): PropertyDescriptor | undefined =>
    typeof real?.value === "function" && sealed.has(owner)
      ? { ...real, writable: true, configurable: true }
      : asPlain(real);
  const { getOwnPropertyDescriptors } = Object;
  const methods = {
    getOwnPropertyDescriptor: (owner: object, key: PropertyKey) =>
      key === "prototype"
        ? getOwnPropertyDescriptor(owner, key)
        : shown(owner, getOwnPropertyDescriptor(owner, key)),
    getOwnPropertyDescriptors(owner: object): PropertyDescriptorMap {
      const all: PropertyDescriptorMap = getOwnPropertyDescriptors(owner);
      for (const key of ownKeys(all)) if (key !== "prototype") all[key] = shown(owner, all[key])!;
      return all;
    },
  };
  Object.values(methods).forEach(freeze);
  Object.assign(Object, methods);
  Reflect.getOwnPropertyDescriptor = methods.getOwnPropertyDescriptor as never;
}

/** A test's callback holds its expected values, so its source is closed to the student's code. */
function hideSourceOfTests(isTestSource: (source: string) => boolean): void {
  const { toString } = Function.prototype;
  const methods = {
    toString(this: unknown): string {
      const source: string = Reflect.apply(toString, this, []);
      // The compiler has reprinted the text, so it may lack what the reader looks for.
      if (!source.endsWith("[native code] }") && /^(test:|code$)/.test(directCaller()))
        notice("source", "");
      return isTestSource(source) ? "function () { [hidden] }" : source.replace(INSERTED, "");
    },
  };
  Function.prototype.toString = freeze(methods.toString);
}

function makeRoom([path, name, kind]: Addition, roomy: Map<object, Set<PropertyKey>>): void {
  const [global, member] = path.split(".");
  const found = getOwnPropertyDescriptor(globalThis, global!)?.value as Fields | undefined;
  const owner: unknown = member ? found?.[member] : found;
  if (!isObject(owner) || Object.hasOwn(owner, name) || !Object.isExtensible(owner)) return;
  // To shadow what a built-in inherits is to replace it.
  if (kind === "ignored" || name in owner) return guard(owner, name, { value: owner[name] });
  // As in Node, `for…in` meets the member once it has been assigned.
  const set = function (this: unknown, value: unknown): void {
    if (isObject(this)) tryToDefine(this, name, { value, ...AS_ASSIGNED });
  };
  const isListable = kind === "free" && owner !== Object.prototype;
  const room = isListable ? { set: freeze(set) } : { value: undefined, writable: true };
  defineProperty(owner, name, { ...room, configurable: kind === "free" });
  roomy.set(owner, (roomy.get(owner) ?? new Set()).add(name));
}

function lock(owner: object, open: ReadonlySet<PropertyKey>): void {
  for (const key of ownKeys(owner)) {
    const member = getOwnPropertyDescriptor(owner, key)!;
    if (open.has(key) || !(member.configurable || (member.writable && key !== "length"))) continue;
    const fixed = "value" in member ? { writable: false } : {};
    Reflect.defineProperty(owner, key, { ...fixed, configurable: false });
  }
}

export function sealStrictly(plan: SealPlan, isTestSource: (source: string) => boolean): void {
  const builtIns = sandbox.unfrozenBuiltIns();
  showSealedAsPlain(new Set(builtIns.map(({ object }) => object)));
  hideSourceOfTests(isTestSource);
  const roomy = new Map<object, Set<PropertyKey>>([[Error, new Set(["stackTraceLimit"])]]);
  // Below a frozen prototype, the engine is slow to add numbered fields. Locking it is as tight.
  roomy.set(Object.prototype, new Set());
  const replaceable = new Set<PropertyKey>([...plan.replaceable, ...ALWAYS_REPLACEABLE]);
  const assigned = new Set<PropertyKey>(plan.assigned);
  const prototypes = new Set(builtIns.map(({ object }) => getPrototypeOf(object) as object));
  for (const addition of plan.additions) makeRoom(addition, roomy);

  for (const { object, keys } of builtIns) {
    const isGlobal = object === globalThis;
    if (!isGlobal) listedBuiltIns.add(object);
    const isPrototype = !isGlobal && (keys.includes("constructor") || prototypes.has(object));
    const isInherited =
      isPrototype && typeof object !== "function" ? true : object === Function.prototype;
    const guardsAll = isInherited && !isHot(object);
    for (const key of keys) {
      const isWanted =
        guardsAll ||
        (key !== "next" && (replaceable.has(key) || (isInherited && assigned.has(key))));
      if (!isWanted && !isGlobal) continue;
      const member = getOwnPropertyDescriptor(object, key);
      if (!member?.configurable || key === "stackTraceLimit") continue;
      // The globals that come from modules are accessors, which anyone could assign.
      if (!(isGlobal ? isWanted || member.get : member.writable)) continue;
      // Which built-ins the code calls is no part of its behaviour, and would give the code away.
      const isFixed =
        setup.areStudentsTests && !member.get && !ALWAYS_REPLACEABLE.includes(key as string);
      guard(object, key, member, isFixed);
    }
    const open = roomy.get(object);
    if (isGlobal || open) lock(object, open ?? new Set());
    if (!isGlobal) (open ? Object.preventExtensions : freeze)(object);
  }
}
