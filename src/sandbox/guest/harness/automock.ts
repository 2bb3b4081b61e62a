// What `vi.mock` makes of a module when it has no factory.
import { library } from "./library.js";
import { isObject, type AnyFunction, type Fields } from "./session.js";

const BUILT_IN: unknown[] = [Object.prototype, Function.prototype, null];

function memberNames(value: object): string[] {
  const names = new Set<string>();
  for (let each = value; !BUILT_IN.includes(each); each = Object.getPrototypeOf(each))
    for (const name of Object.getOwnPropertyNames(each)) names.add(name);
  if (typeof value === "function")
    for (const name of ["length", "name", "arguments", "caller"]) names.delete(name);
  names.delete("constructor");
  return [...names];
}

/** Functions become spies, which with `callsThrough` still do their work, and arrays are emptied. */
export function automock(
  value: unknown,
  callsThrough: boolean,
  made = new Map<unknown, unknown>(),
): unknown {
  if (!isObject(value)) return value;
  if (made.has(value)) return made.get(value);
  if (Array.isArray(value)) return callsThrough ? value : [];
  const isFunction = typeof value === "function";
  if (!isFunction && !/^\[object (Object|Module)\]$/.test(Object.prototype.toString.call(value)))
    return value;
  const copy: Fields = !isFunction
    ? {}
    : library("vitest-spy").createMockInstance({
        name: value.name,
        prototypeMembers: isObject(value.prototype) ? memberNames(value.prototype) : [],
        originalImplementation: callsThrough ? (value as AnyFunction) : undefined,
        keepMembersImplementation: callsThrough,
      });
  made.set(value, copy);
  for (const name of memberNames(value)) {
    const member = automock(read(value, name), callsThrough, made);
    if (isFunction && name === "prototype") Object.assign(copy.prototype, member);
    else
      Reflect.defineProperty(copy, name, {
        value: member,
        writable: true,
        configurable: true,
        enumerable: name !== "__esModule",
      });
  }
  return copy;
}

/** A getter of a class may throw when it is read from the prototype. */
function read(owner: Fields, name: string): unknown {
  try {
    return owner[name];
  } catch {
    return undefined;
  }
}
