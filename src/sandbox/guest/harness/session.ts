// What every part of the harness needs of the run that is under way.
import type { HarnessTools } from "../harness.js";
import type { Setup } from "./protocol.js";

export let sandbox: HarnessTools;
export let setup: Setup;

export function beginSession(tools: HarnessTools, given: Setup): void {
  sandbox = tools;
  setup = given;
}

/* eslint-disable @typescript-eslint/no-explicit-any -- test files call these with anything */
export type AnyFunction = (this: any, ...args: any[]) => any;
export type Fields = Record<PropertyKey, any>;
/* eslint-enable @typescript-eslint/no-explicit-any */

export function isObject(value: unknown): value is Fields {
  return typeof value === "function" || (typeof value === "object" && value !== null);
}

/** Makes the value when it is first asked for. Most files need few of the libraries. */
export function once<Value>(make: () => Value): () => Value {
  let made: { value: Value } | undefined;
  return () => (made ??= { value: make() }).value;
}

/** Adds fields that are made when they are first read. */
export function withLazy<Owner extends object>(
  owner: Owner,
  makers: Record<string, () => unknown>,
): Owner {
  for (const [name, make] of Object.entries(makers)) {
    let read = once(make);
    Object.defineProperty(owner, name, {
      get: () => read(),
      set: (value: unknown) => void (read = () => value),
      enumerable: true,
      configurable: true,
    });
  }
  return owner;
}
