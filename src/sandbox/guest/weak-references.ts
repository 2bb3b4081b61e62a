// The engine's own would tell when garbage was collected, which does not repeat. The standard lets
// an engine never collect, and these behave as they would in one.
import { fill, isObject, requireFunction, tag } from "./polyfills/define.js";

function requireHoldable(target: unknown): void {
  if (isObject(target) || (typeof target === "symbol" && Symbol.keyFor(target) === undefined))
    return;
  throw new TypeError(`Invalid target for a weak reference: ${String(target)}`);
}

class Reference {
  readonly #target: unknown;

  constructor(target: unknown) {
    requireHoldable(target);
    this.#target = target;
  }

  deref(): unknown {
    return this.#target;
  }
}

class Registry {
  readonly #tokens = new WeakSet<object>();

  constructor(cleanUp: unknown) {
    requireFunction(cleanUp);
  }

  register(target: unknown, _held: unknown, token?: object): void {
    requireHoldable(target);
    if (token !== undefined) this.#tokens.add(token);
  }

  unregister(token: object): boolean {
    return this.#tokens.delete(token);
  }
}

export function installWeakReferences(): void {
  for (const [name, type] of Object.entries({
    WeakRef: Reference,
    FinalizationRegistry: Registry,
  })) {
    Object.defineProperty(type, "name", { value: name });
    tag(type.prototype, name);
    Reflect.deleteProperty(globalThis, name);
    fill(globalThis, { [name]: type });
  }
}
