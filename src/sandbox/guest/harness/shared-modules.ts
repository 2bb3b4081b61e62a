// Tests and the student's code import the same `node:assert`, packages and provided modules.
// Their functions and classes are guarded as the built-ins are. Their data is left as it is.
import { trustInstanceTest } from "./distrust.js";
import { guard } from "./guarded.js";
import { isObject, setup, type Fields } from "./session.js";

const { defineProperty, getOwnPropertyDescriptor, ownKeys } = Reflect;
const isOrdinaryInstance = Function.prototype[Symbol.hasInstance];
const DEEPEST = 3;
export type LoadedModule = { id: string; instance: { exports: unknown } };
type Role = "platform" | "provided" | "package" | "private package";
const done = new WeakSet<object>();

/** An object such as `util.types`, as against one that holds settings or state. */
function holdsOnlyFunctions(value: Fields): boolean {
  if (Object.getPrototypeOf(value) !== Object.prototype) return false;
  const members = Object.keys(value).map((key) => getOwnPropertyDescriptor(value, key)!.value);
  return members.length > 0 && members.every((member) => typeof member === "function");
}

function isCode(value: unknown): value is Fields {
  return typeof value === "function" || (isObject(value) && holdsOnlyFunctions(value));
}

function guardClass(type: Fields, depth: number, role: Role): void {
  // A provided module may pass on the student's classes, which a package cannot.
  if (role === "package" || role === "private package") trustInstanceTest(type);
  // The engine rebuilds a prototype for each member that is guarded, so a large one takes long.
  if (role === "private package") return;
  const prototype: unknown = getOwnPropertyDescriptor(type, "prototype")?.value;
  if (!isObject(prototype) || (ownKeys(prototype).length === 1 && !(prototype instanceof Error)))
    return;
  defineProperty(type, "prototype", { writable: false });
  if (!Object.hasOwn(type, Symbol.hasInstance) && type[Symbol.hasInstance] === isOrdinaryInstance)
    defineProperty(type, Symbol.hasInstance, { value: isOrdinaryInstance });
  for (let each = prototype; each; each = Object.getPrototypeOf(each))
    guardMembers(each, depth, role, true);
}

/** An accessor is behaviour on a prototype, a lazy part in one of Node's modules, or else an export. */
function guardMembers(owner: Fields, depth: number, role: Role, isPrototype = false): void {
  // A module that freezes its exports leaves their classes open.
  if (done.has(owner) || (depth < DEEPEST && Object.isFrozen(owner))) return;
  done.add(owner);
  const isNamespace = getOwnPropertyDescriptor(owner, "__esModule") !== undefined;
  for (const key of ownKeys(owner)) {
    const member = getOwnPropertyDescriptor(owner, key)!;
    let value: unknown = member.value;
    if (!member.get) {
      if (!isCode(value) || key === "prototype") continue;
      if (member.configurable) guard(owner, key, member);
    } else if (isPrototype || (role !== "platform" && member.set)) {
      defineProperty(owner, key, { configurable: false });
    } else {
      if (member.configurable) guard(owner, key, member);
      if (isNamespace) value = exported(owner, key);
    }
    if (isPrototype || depth === 0 || !isCode(value)) continue;
    guardMembers(value, depth - 1, role);
  }
  if (typeof owner === "function") guardClass(owner, depth, role);
}

/** In a cycle of imports, an export may have no value yet. */
function exported(namespace: Fields, key: PropertyKey): unknown {
  try {
    return namespace[key];
  } catch {
    return undefined;
  }
}

export function guardModule(exports: unknown, role: Role): void {
  if (isObject(exports)) guardMembers(exports, DEEPEST, role);
}

/** The shared ones go first, as a private one may pass on their classes and each is met only once. */
export function guardPackages(loaded: LoadedModule[]): void {
  const privateIds = new Set(setup.seal.privatePackages);
  for (const { id, instance } of loaded)
    if (!privateIds.has(id)) guardModule(instance.exports, "package");
  for (const { id, instance } of loaded)
    if (privateIds.has(id)) guardModule(instance.exports, "private package");
}
