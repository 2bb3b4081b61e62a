// The grader's functions and objects that the student's code holds, and may call back.
import {
  CallbackEnding,
  type CallbackEnd,
  type CallbackShape,
  type Key,
  type LentMember,
} from "../guest/protocol.js";
import { encode } from "../values/encode.js";
import { kindOf } from "../values/kinds.js";
import { liveOf } from "../values/live.js";
import { Readings } from "../values/views.js";
import { StudentFault } from "./fault.js";
import { traitsOf } from "./function-source.js";
import { settledNow } from "./settled.js";

/** A callback may call the student's code, which may call back again, and so on this deep. */
const MAX_NESTING = 100;

const CANNOT_WAIT =
  "A callback that uses variables from around it runs outside the sandbox, and must finish at once: " +
  "it cannot await or set a timer. Return a value or a settled promise, or let it use nothing from around it.";

export function keyFor(name: string | symbol): Key | undefined {
  if (typeof name === "string") return name;
  const wellKnown = name.description?.replace(/^Symbol\./, "") ?? "";
  return Reflect.get(Symbol, wellKnown) === name ? [wellKnown] : undefined;
}

/** An object's fields, and the methods and accessors that it has from its classes. */
function membersOf(object: object): LentMember[] {
  const members = new Map<string | symbol, LentMember>();
  for (
    let owner = object;
    owner && owner !== Object.prototype;
    owner = Object.getPrototypeOf(owner)
  ) {
    for (const name of Reflect.ownKeys(owner)) {
      const key = keyFor(name);
      if (key === undefined || members.has(name) || name === "constructor") continue;
      const { value, get, set, enumerable } = Object.getOwnPropertyDescriptor(owner, name)!;
      if (owner === object && enumerable && typeof key === "string")
        members.set(name, [key, "field", Reflect.get(object, name)]);
      else if (get ?? set) members.set(name, [key, "accessor", get, set]);
      else if (typeof value === "function") members.set(name, [key, "method", value]);
    }
  }
  return [...members.values()];
}

function mayHaveBehaviour(object: object): boolean {
  if (Object.getPrototypeOf(object) !== Object.prototype)
    return (
      kindOf(object) === "object" && !(object instanceof Readings || object instanceof Promise)
    );
  return (
    Symbol.iterator in object || Object.values(object).some((each) => typeof each === "function")
  );
}

export class Loans {
  readonly #ids = new Map<object, number>();
  readonly #lent: object[] = [];
  /** The objects that the request in hand has sent already. */
  readonly #sent = new Set<object>();
  #nesting = 0;

  /** `special` encodes what a lent object holds. */
  constructor(private readonly special: (value: object) => string | undefined) {}

  beginRequest(): void {
    if (this.#sent.size > 0) this.#sent.clear();
  }

  /** The guest may name anything, so this throws for what was never lent. */
  byId(id: unknown): object {
    const lent = typeof id === "number" ? this.#lent[id] : undefined;
    if (!lent) throw new TypeError("Nothing was lent under this number");
    return lent;
  }

  /** One that can run in the sandbox does, beside the sandbox's own clock, console and `Math.random`. */
  encodeFunction(callable: object): string {
    const id = this.#idOf(callable);
    const { isSelfContained, usesTimers, usesThis, arity } = traitsOf(callable);
    if (isSelfContained) return `{"source":[${id},${JSON.stringify(String(callable))}]}`;
    if (usesTimers) throw new Error(CANNOT_WAIT);
    const { name, length } = callable as () => void;
    return `{"callback":${encode({ id, name, length, arity, usesThis } satisfies CallbackShape)}}`;
  }

  /** For an object with methods, such as a spy or a generator. Any other travels as data. */
  encodeObject(object: object): string | undefined {
    if (this.#sent.has(object)) return `{"borrowed":[${this.#idOf(object)}]}`;
    const members = mayHaveBehaviour(object) ? membersOf(object) : [];
    if (members.every(([, role, value]) => role === "field" && typeof value !== "function"))
      return undefined;
    this.#sent.add(object);
    return `{"borrowed":[${this.#idOf(object)},${encode(members, { special: this.special })}]}`;
  }

  /** Runs a callback. It throws what must end the check, whatever the student's code would make of it. */
  call(callable: object, receiver: unknown, args: unknown[]): CallbackEnd {
    let result: unknown;
    try {
      if (++this.#nesting > MAX_NESTING) throw new RangeError("Maximum call stack size exceeded");
      result = Reflect.apply(callable as () => unknown, receiver, args);
    } catch (thrown) {
      return endByThrow(thrown, false);
    } finally {
      this.#nesting--;
    }
    if (!(result instanceof Promise)) return [CallbackEnding.Returned, false, result];
    const settled = settledNow(result);
    if (!settled) throw new Error(CANNOT_WAIT);
    return settled.isRejected
      ? endByThrow(settled.value, true)
      : [CallbackEnding.Returned, true, settled.value];
  }

  #idOf(lent: object): number {
    if (!this.#ids.has(lent)) this.#ids.set(lent, this.#lent.push(lent) - 1);
    return this.#ids.get(lent)!;
  }
}

function endByThrow(thrown: unknown, isPromise: boolean): CallbackEnd {
  if (thrown instanceof StudentFault) {
    if (thrown.event.kind !== "threw") throw thrown;
    return [CallbackEnding.PassedOn, isPromise, undefined];
  }
  if (!(thrown instanceof Error) || liveOf(thrown))
    return [CallbackEnding.Threw, isPromise, thrown];
  const name = thrown.name === "Error" ? thrown.constructor.name : thrown.name;
  return [CallbackEnding.ThrewError, isPromise, [name, thrown.message, { ...thrown }]];
}
