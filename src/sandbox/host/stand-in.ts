// The object that a grader holds in place of a value that stays in the sandbox.
import type { HandleKind, Key, MemberRequest } from "../guest/protocol.js";
import { keyFor } from "./loans.js";

/** What a stand-in forwards to. */
export interface Forwarding {
  /** A member's value, or a function that calls it if it is a method. */
  member(standIn: object, key: Key): unknown;
  apply(standIn: object, receiver: unknown, args: unknown[]): unknown;
  construct(standIn: object, args: unknown[]): object;
  ask(request: MemberRequest): unknown;
}

/** Each makes a target that `typeof`, `instanceof` and `Array.isArray` answer for as for the value. */
const TARGETS: Record<HandleKind, () => object> = {
  // Bound, as a proxy must agree with its target on `prototype`, and this has none.
  function: () => function () {}.bind(undefined),
  Array: () => [],
  Error: () => Object.create(Error.prototype),
  Map: () => Object.create(Map.prototype),
  Set: () => Object.create(Set.prototype),
  Date: () => Object.create(Date.prototype),
  iterator: () => ({}),
  Object: () => ({}),
};

export function isHandleKind(kind: unknown): kind is HandleKind {
  return typeof kind === "string" && Object.hasOwn(TARGETS, kind);
}

class Traps implements ProxyHandler<object> {
  readonly standIn: object;

  constructor(
    kind: HandleKind,
    private readonly to: Forwarding,
  ) {
    this.standIn = new Proxy(TARGETS[kind](), this);
  }

  get(_: object, name: string | symbol): unknown {
    if (name === Symbol.hasInstance)
      return (value: unknown) => this.to.ask(["instanceof", this.standIn, value]) === true;
    const key = keyFor(name);
    return key === undefined ? undefined : this.to.member(this.standIn, key);
  }

  set(_: object, name: string | symbol, value: unknown): boolean {
    const key = keyFor(name);
    if (key !== undefined) this.to.ask(["write", this.standIn, key, value]);
    return key !== undefined;
  }

  deleteProperty(_: object, name: string | symbol): boolean {
    const key = keyFor(name);
    if (key !== undefined) this.to.ask(["delete", this.standIn, key]);
    return true;
  }

  has(target: object, name: string | symbol): boolean {
    const key = keyFor(name);
    if (isLength(target, name)) return true;
    return key !== undefined && this.to.ask(["has", this.standIn, key]) === true;
  }

  ownKeys(target: object): string[] {
    const said = this.to.ask(["keys", this.standIn]);
    const names = Array.isArray(said) ? said.filter((name) => typeof name === "string") : [];
    return [...new Set(Array.isArray(target) ? [...names, "length"] : names)];
  }

  getOwnPropertyDescriptor(target: object, name: string | symbol): PropertyDescriptor | undefined {
    if (isLength(target, name)) return Reflect.getOwnPropertyDescriptor(target, name);
    const enumerable = typeof name === "string" && this.to.ask(["owns", this.standIn, name]);
    if (typeof name !== "string" || typeof enumerable !== "boolean") return undefined;
    return { enumerable, configurable: true, get: () => this.get(target, name) };
  }

  apply(_: object, receiver: unknown, args: unknown[]): unknown {
    return this.to.apply(this.standIn, receiver, args);
  }

  construct(_: object, args: unknown[]): object {
    return this.to.construct(this.standIn, args);
  }
}

/** A proxy must agree with an array that is its target on this one field. */
function isLength(target: object, name: string | symbol): boolean {
  return name === "length" && Array.isArray(target);
}

export function createStandIn(kind: HandleKind, to: Forwarding): object {
  return new Traps(kind, to).standIn;
}

/** Every member is a method, so that one which the student left out is a fault when it is called. */
export function createMethodCaller(call: (name: string, args: unknown[]) => unknown): object {
  const get = (_: object, name: string | symbol): unknown =>
    typeof name === "string" && name !== "then" && name !== "constructor"
      ? (...args: unknown[]) => call(name, args)
      : undefined;
  return new Proxy({}, { get });
}
