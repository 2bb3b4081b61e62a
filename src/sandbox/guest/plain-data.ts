// Reads values without running any of the student's code, and throws at what could run some.
import { intercept } from "./intercept.js";
import { isAsSealed } from "./seal.js";

const { apply, construct, getOwnPropertyDescriptor, getPrototypeOf, ownKeys } = Reflect;
const { isArray } = Array;
const { freeze } = Object;
const [RealMap, RealSet] = [Map, Set];
// These lists are frozen, so that code which gets hold of one cannot leave a mark for a later load.
const PROTOTYPES = freeze<object[]>([Object, Array, Map, Set].map((type) => type.prototype));
const OF_LITERALS: object[] = [String, Number, Boolean, RegExp].map((type) => type.prototype);
const STATICS = freeze<object[]>([globalThis, Math, Number, String, Object, Array]);
/** The engine calls these by itself. */
const HOOKS = freeze(["toString", "valueOf", "join", "constructor"]);
const FUNCTION_KEYS = freeze<PropertyKey[]>(["length", "name", "prototype", "arguments", "caller"]);

const NOT_PLAIN = "This is not plain data.";
/** The members that one load may have read in all, so that a long loop that ends is not slowed. */
const MEMBERS_FOR_A_LOAD = 300_000;
const MEMBERS_FOR_A_LOOK = 30_000;
let membersLeft = MEMBERS_FOR_A_LOAD;

export function resetReading(): void {
  membersLeft = MEMBERS_FOR_A_LOAD;
}

/** After a change that the sandbox has refused, a loop may stand still here that would end under Node. */
export function stopReading(): void {
  membersLeft = 0;
}

const proxies = new WeakSet<object>();
const isProxy = WeakSet.prototype.has.bind(proxies) as (value: unknown) => boolean;
const noteProxy = WeakSet.prototype.add.bind(proxies);

/** Nothing in the language tells a proxy from an object, so each is noted as it is made. */
export function noteProxies(): void {
  const { revocable } = Proxy;
  Proxy.revocable = {
    revocable<Target extends object>(target: Target, handler: ProxyHandler<Target>) {
      const made = revocable(target, handler);
      noteProxy(made.proxy);
      return made;
    },
  }.revocable;
  globalThis.Proxy = intercept(Proxy, {
    construct(RealProxy, args) {
      const made = construct(RealProxy, args) as object;
      noteProxy(made);
      return made;
    },
  });
}

/** What `owner[key]` gives, unless a getter or a proxy would give it. */
export function dataMember(owner: object, key: string): unknown {
  for (let each: object | null = owner; each; each = getPrototypeOf(each)) {
    const member = isProxy(each) ? refuse() : getOwnPropertyDescriptor(each, key);
    if (member) return member.writable === undefined ? refuse() : member.value;
  }
  return undefined;
}

/** A quick first look. Values that differ in this are not worth reading whole. */
export function glanceAt(value: unknown): unknown {
  return isArray(value) && !isProxy(value) ? value.length : value;
}

export function refuse(): never {
  throw NOT_PLAIN;
}

/** Lists all that some values lead to. Two equal lists are of data that no code can tell apart. */
export class Contents {
  readonly list: unknown[] = [];
  textLength = 0;
  readonly #numbers: Map<object, number>;
  readonly #floor = membersLeft - MEMBERS_FOR_A_LOOK;
  readonly #pending: [object: object, isPrototype: boolean][] = [];

  /** `called` names the globals and methods that must be the built-in ones. */
  constructor(private readonly called: string[]) {
    for (let at = 0; at < PROTOTYPES.length; at++)
      if (!isAsSealed(PROTOTYPES[at]!) || !isAsSealed(OF_LITERALS[at]!)) refuse();
    // From here on, the methods of arrays and maps can be trusted.
    if (!STATICS.every((owner) => isAsSealed(owner, called))) refuse();
    this.#numbers = new RealMap();
  }

  has(value: unknown): boolean {
    return this.#numbers.has(value as object);
  }

  add(values: unknown[]): void {
    for (const value of values) this.#note(value);
    for (let next; (next = this.#pending.pop());) this.#open(...next);
  }

  #note(value: unknown, isPrototype = false): void {
    if (--membersLeft < 0 || membersLeft < this.#floor) refuse();
    const type = typeof value;
    if (type === "function" || type === "symbol" || type === "bigint" || isProxy(value)) refuse();
    if (typeof value === "string") this.textLength += value.length;
    if (type !== "object" || value === null) return void this.list.push(type, value);
    const object = value as object;
    if (!this.has(object)) {
      this.#numbers.set(object, this.#numbers.size);
      this.#pending.push([object, isPrototype]);
    }
    this.list.push("reference", this.#numbers.get(object));
  }

  #open(object: object, isPrototype: boolean): void {
    if (isArray(object) && object.length > MEMBERS_FOR_A_LOOK) refuse();
    const prototype = getPrototypeOf(object) ?? refuse();
    if (PROTOTYPES.includes(prototype)) this.list.push("built-in", prototype);
    else this.#note(prototype, true);
    for (const key of ownKeys(object)) {
      const { value, writable } = getOwnPropertyDescriptor(object, key)!;
      if (typeof key === "symbol" || writable === undefined) return refuse();
      const isMethod = isPrototype && typeof value === "function" && !isProxy(value);
      // An array's methods call its class, to make another of its kind.
      const isClass = isMethod && key === "constructor" && !(object instanceof Array);
      if ((HOOKS.includes(key) && !isClass) || (isMethod && this.called.includes(key))) refuse();
      this.list.push("key", key);
      // A class's other methods are never called, but its static fields could be used.
      if (!isMethod) this.#note(value);
      else if (ownKeys(value as object).some((own) => !FUNCTION_KEYS.includes(own))) refuse();
    }
    if (isPrototype) return;
    const type =
      object instanceof RealMap ? RealMap : object instanceof RealSet ? RealSet : undefined;
    const noteEntry = (value: unknown, key: unknown): void => (this.#note(key), this.#note(value));
    if (type) apply(type.prototype.forEach, object, [noteEntry]);
  }
}
