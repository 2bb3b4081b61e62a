// What a grader can do with a value that stays here, apart from calling it.
import { keyFrom } from "./inputs.js";
import type { Key, MemberRequest } from "./protocol.js";

const { hasOwn, keys, getOwnPropertyDescriptor } = Object;
const { deleteProperty, set } = Reflect;
const { iterator, asyncIterator } = Symbol;

type Members = Record<string | symbol, unknown>;

/** An async iterator serves for an iterator, since each call from the host is awaited. */
export function memberOf(object: unknown, key: Key): unknown {
  const name = keyFrom(key);
  const member = (object as Members)[name];
  return member === undefined && name === iterator ? (object as Members)[asyncIterator] : member;
}

/** A function that the object has from its class, and so is only ever called on it. */
export function isMethod(object: object, key: Key, member: unknown): boolean {
  if (typeof member !== "function" || key === "constructor") return false;
  if (typeof key !== "string") return true;
  for (let owner = object; owner !== null; owner = Object.getPrototypeOf(owner)) {
    if (hasOwn(owner, key))
      return owner !== object && hasOwn(getOwnPropertyDescriptor(owner, key)!, "value");
  }
  return false;
}

export function answerOnMember(request: MemberRequest): unknown {
  const object = request[1] as object;
  switch (request[0]) {
    case "keys":
      return keys(object);
    case "has":
      return keyFrom(request[2]) in object;
    case "owns":
      return getOwnPropertyDescriptor(object, keyFrom(request[2]))?.enumerable;
    case "instanceof":
      return request[2] instanceof (object as typeof Object);
    case "write":
      if (set(object, keyFrom(request[2]), request[3])) return undefined;
      throw new TypeError(`Cannot assign to ${request[2]}, which is read-only`);
    case "delete":
      if (deleteProperty(object, keyFrom(request[2]))) return undefined;
      throw new TypeError(`Cannot delete ${request[2]}`);
  }
}
