// An iterator, or an object with no fields of its own, is known by what it yields or its getters give.
import { contentsOfImmutable, isImmutable } from "./immutable.js";
import { Opaque, Word } from "./word.js";

/** How many of an iterator's values are compared, unless a check gives another count. */
export const DEFAULT_YIELDS = 1_000;
/** How many objects are followed from one whose getters make new ones, as `get inverse()` does. */
const MAX_DERIVED = 50;

/** Among Readings, what the object yields. */
export const ITERATION = "[Symbol.iterator]";
/** Beside an object's fields, the Readings that a Look asked for. */
export const ASKED = "[getters]";

export interface Look {
  yields: number;
  /** The getters that are to be compared, which are then read on objects with fields too. */
  getters: string[] | "all" | null;
}

export const USUAL_LOOK: Look = { yields: DEFAULT_YIELDS, getters: null };

// Taken before any student code runs. A check may forbid any method, so nothing below looks one up.
const { create, defineProperty, freeze, getOwnPropertyDescriptor, getPrototypeOf, keys } = Object;
const { apply, ownKeys } = Reflect;
const { iterator: ITERATOR, asyncIterator: ASYNC_ITERATOR } = Symbol;
const { toString } = Function.prototype;
const { get, set } = Map.prototype;
const { exec } = RegExp.prototype;
const { isArray } = Array;
const { isView } = ArrayBuffer;
const { includes } = Array.prototype;
const [RealMap, PLAIN] = [Map, Object.prototype];
freeze(USUAL_LOOK);

type Members = Record<string | symbol, unknown>;

/** What an iterator yielded. A predicate can use it as it would the iterator. */
export class Yielded {
  #taken = 0;

  constructor(
    readonly items: unknown[] = [],
    /** "done", "more" if it was cut short, or "throws" and the error's name. */
    readonly ending = "done",
  ) {}

  [Symbol.iterator](): Iterator<unknown> {
    return this.items.values();
  }

  next(): IteratorResult<unknown> {
    const done = this.#taken >= this.items.length;
    return { value: this.items[this.#taken++], done } as IteratorResult<unknown>;
  }
}

/** What an object's getters gave, as fields. It is empty for a class that can hold no state. */
export class Readings {
  readonly #className: string;

  constructor(className: string) {
    this.#className = className;
  }

  static classNameOf(readings: Readings): string {
    return readings.#className;
  }

  [Symbol.iterator](): Iterator<unknown> {
    return (this as unknown as Record<string, Yielded>)[ITERATION]![Symbol.iterator]();
  }
}

export function classNameOf(value: object): string {
  if (value instanceof Readings) return Readings.classNameOf(value);
  const owner: unknown = getPrototypeOf(value);
  return owner === PLAIN ? "" : `${(owner as object | null)?.constructor?.name ?? ""}`;
}

export function isIterator(value: object): boolean {
  const members = value as Members;
  if (ASYNC_ITERATOR in value) return false;
  const mayBe = getPrototypeOf(value) === PLAIN || typeof members[ITERATOR] === "function";
  return mayBe && typeof members.next === "function";
}

export function isAsyncIterable(value: unknown): value is AsyncIterable<unknown> {
  return typeof value === "object" && value !== null && ASYNC_ITERATOR in value;
}

/** Whether an object's fields, of which it has `count`, are not all that there is to compare. */
export function needsView(value: object, count: number, look: Look): boolean {
  const prototype: unknown = getPrototypeOf(value);
  const isInstance = prototype !== PLAIN && prototype !== null;
  if (count === 0) return isInstance || ownKeys(value).length > 0;
  const readsGetters = look.getters === "all" ? isInstance : look.getters !== null;
  return readsGetters || isIterator(value) || isImmutable(value);
}

function thrownEnding(error: unknown): string {
  return `throws ${error instanceof Error ? error.name : "a value"}`;
}

function drain(start: () => Iterator<unknown>, count: number): Yielded | Opaque {
  const items: unknown[] = [];
  try {
    for (const source = start(); ;) {
      const step = source.next();
      if (typeof step !== "object" || step === null || !("done" in step || "value" in step))
        return new Opaque("an object with a next method");
      if (step.done) return new Yielded(items);
      if (items.length === count) return new Yielded(items, "more");
      items[items.length] = step.value;
    }
  } catch (error) {
    return new Yielded(items, thrownEnding(error));
  }
}

export async function drainLater(source: AsyncIterable<unknown>, count: number): Promise<Yielded> {
  const items: unknown[] = [];
  try {
    for await (const item of source) {
      if (items.length === count) return new Yielded(items, "more");
      items[items.length] = item;
    }
    return new Yielded(items);
  } catch (error) {
    return new Yielded(items, thrownEnding(error));
  }
}

function sourceMatches(callable: unknown, pattern: RegExp): boolean {
  return apply(exec, pattern, [apply(toString, callable, [])]) !== null;
}

/** Leaves out the engine's own, such as `byteLength`, which say nothing of an object's contents. */
function ownGetters(owner: object): string[] {
  const names: string[] = [];
  for (const name of ownKeys(owner)) {
    if (typeof name !== "string" || name === "constructor") continue;
    const getter = getOwnPropertyDescriptor(owner, name)!.get;
    if (getter && !sourceMatches(getter, /\[native code\] }$/)) names[names.length] = name;
  }
  return names;
}

/** For an object with neither fields nor getters. Plain `{}` if there is nothing more to it. */
function viewOfEmpty(value: object): object {
  // Signs of state outside the fields: `#count`, a WeakMap keyed by `this`, or code that we can't read.
  const hidesState = /#[\p{L}_$]|\(this\s*[,)]|\[native code\]|\[hidden\]/u;
  const name = classNameOf(value);
  let [isHidden, hasMethods] = [name === "" || ownKeys(value).length > 0, false];
  for (let owner = getPrototypeOf(value); owner && owner !== PLAIN; owner = getPrototypeOf(owner)) {
    for (const key of ownKeys(owner)) {
      const member: unknown = getOwnPropertyDescriptor(owner, key)!.value;
      isHidden ||= typeof member !== "function" || sourceMatches(member, hidesState);
      hasMethods ||= key !== "constructor";
    }
  }
  if (isHidden) return new Opaque(`${name || "an object"} with hidden contents`);
  return hasMethods ? new Readings(name) : create({ constructor: { name } });
}

function put(target: object, name: string, value: unknown): void {
  if (name === "__proto__") defineProperty(target, name, { value, enumerable: true });
  else (target as Members)[name] = value;
}

/** Gives an object's stand-in for comparing. It remembers each, as an iterator yields only once. */
export function createViewer(look: Look): (value: object) => object {
  const gettersByClass = new RealMap<object, string[]>();
  const views = new RealMap<object, object>();
  /** For an object that a getter made, how many more such objects may be followed from it. */
  const allowances = new RealMap<object, number>();

  const isWanted = (name: string): boolean =>
    !isArray(look.getters) || apply(includes, look.getters, [name]);

  function getterNames(value: object): string[] {
    const prototype = getPrototypeOf(value) as object | null;
    if (prototype === null || prototype === PLAIN) return ownGetters(value);
    let inherited = apply(get, gettersByClass, [prototype]) as string[] | undefined;
    if (!inherited) apply(set, gettersByClass, [prototype, (inherited = getterNames(prototype))]);
    return ownKeys(value).length === 0 ? inherited : [...ownGetters(value), ...inherited];
  }

  /** The objects in a getter's result that have getters too, and that a second reading made anew. */
  function madeAnew(result: unknown, again: unknown): object[] {
    const [parts, others] =
      isArray(result) && isArray(again) ? [result, again] : [[result], [again]];
    const made: object[] = [];
    for (let index = 0; index < parts.length; index++) {
      const part: unknown = parts[index];
      if (typeof part !== "object" || part === null || part === others[index] || isArray(part))
        continue;
      if (!isView(part) && getterNames(part).length > 0) made[made.length] = part;
    }
    return made;
  }

  function read(value: Members, fields: string[]): Readings {
    const readings = new Readings(classNameOf(value));
    const allowance = (apply(get, allowances, [value]) as number | undefined) ?? MAX_DERIVED;
    const derived: object[] = [];
    for (const name of getterNames(value)) {
      if (!isWanted(name) || apply(includes, fields, [name])) continue;
      try {
        const result = value[name];
        const again = typeof result === "object" ? value[name] : result;
        const made = again === result ? [] : madeAnew(result, again);
        if (made.length === 0 || allowance >= 1) put(readings, name, result);
        for (const part of made) derived[derived.length] = part;
      } catch {
        put(readings, name, new Word("(throws an error)"));
      }
    }
    for (const part of derived) apply(set, allowances, [part, allowance / derived.length - 1]);
    // Iterating may use an object up, so one with fields is iterated only when that is asked for.
    const iterates = isWanted(ITERATION) && (fields.length === 0 || look.getters !== "all");
    if (typeof value[ITERATOR] === "function" && iterates)
      put(
        readings,
        ITERATION,
        drain(() => (value[ITERATOR] as () => Iterator<unknown>)(), look.yields),
      );
    return readings;
  }

  function viewOf(value: Members): object {
    if (isImmutable(value)) return contentsOfImmutable(value, look.yields);
    if (isIterator(value)) return drain(() => value as unknown as Iterator<unknown>, look.yields);
    const fields = keys(value);
    const readings = read(value, fields);
    if (fields.length === 0) return keys(readings).length > 0 ? readings : viewOfEmpty(value);
    if (keys(readings).length === 0) return value;
    const view = create({ constructor: { name: classNameOf(value) } }) as object;
    for (const name of fields) put(view, name, value[name]);
    put(view, ASKED, readings);
    return view;
  }

  return (value) => {
    let view = apply(get, views, [value]) as object | undefined;
    if (!view) apply(set, views, [value, (view = viewOf(value as Members))]);
    return view;
  };
}
