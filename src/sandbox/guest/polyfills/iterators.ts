import { fill, isObject, requireFunction, tag } from "./define.js";

type AnyIterator = Iterator<unknown>;
type Visit = (value: unknown, index: number) => unknown;

const { getPrototypeOf } = Object;
const iteratorPrototype = getPrototypeOf(getPrototypeOf([].values())) as object;

/** Lets `for…of` step and close an iterator, which need not be iterable itself. */
function each(source: AnyIterator): Iterable<unknown> {
  return { [Symbol.iterator]: () => source };
}

function iteratorOf(value: unknown): AnyIterator {
  const open = (value as Iterable<unknown>)[Symbol.iterator];
  return open == null ? (value as AnyIterator) : open.call(value);
}

function count(limit: unknown): number {
  const whole = Math.trunc(+(limit as number));
  if (!(whole >= 0)) throw new RangeError(`${String(limit)} must be positive`);
  return whole;
}

class Helper {
  #isStarted = false;
  readonly #source: AnyIterator;
  readonly #steps: Generator;

  constructor(source: AnyIterator, steps: Generator) {
    this.#source = source;
    this.#steps = steps;
  }

  next(): IteratorResult<unknown> {
    this.#isStarted = true;
    return this.#steps.next();
  }

  return(): IteratorResult<unknown> {
    // A generator that has not begun has no loop to close the source.
    if (!this.#isStarted) this.#source.return?.();
    this.#isStarted = true;
    return this.#steps.return(undefined);
  }
}

function* mapped(source: AnyIterator, change: Visit): Generator {
  let index = 0;
  for (const value of each(source)) yield change(value, index++);
}

function* filtered(source: AnyIterator, test: Visit): Generator {
  let index = 0;
  for (const value of each(source)) if (test(value, index++)) yield value;
}

function* flattened(source: AnyIterator, change: Visit): Generator {
  let index = 0;
  for (const value of each(source)) {
    const inner = change(value, index++);
    if (!isObject(inner)) throw new TypeError("Iterator.prototype.flatMap called on non-object");
    for (const item of each(iteratorOf(inner))) yield item;
  }
}

function* taken(source: AnyIterator, left: number): Generator {
  if (left === 0) return void source.return?.();
  for (const value of each(source)) {
    yield value;
    if (--left === 0) return;
  }
}

function* dropped(source: AnyIterator, left: number): Generator {
  for (const value of each(source)) if (left-- <= 0) yield value;
}

function search(source: AnyIterator, test: Visit, wanted: boolean): { value: unknown } | undefined {
  requireFunction(test);
  let index = 0;
  for (const value of each(source)) if (!!test(value, index++) === wanted) return { value };
  return undefined;
}

const helpers: ThisType<AnyIterator> & object = {
  map(change: Visit): Helper {
    requireFunction(change);
    return new Helper(this, mapped(this, change));
  },
  filter(test: Visit): Helper {
    requireFunction(test);
    return new Helper(this, filtered(this, test));
  },
  flatMap(change: Visit): Helper {
    requireFunction(change);
    return new Helper(this, flattened(this, change));
  },
  take(limit: unknown): Helper {
    return new Helper(this, taken(this, count(limit)));
  },
  drop(limit: unknown): Helper {
    return new Helper(this, dropped(this, count(limit)));
  },
  reduce(fold: (total: unknown, value: unknown, index: number) => unknown, ...start: unknown[]) {
    requireFunction(fold);
    let [total, index] = [start[0], 0];
    for (const value of each(this)) {
      total = index === 0 && start.length === 0 ? value : fold(total, value, index);
      index++;
    }
    if (index + start.length > 0) return total;
    throw new TypeError("Reduce of a done iterator with no initial value");
  },
  toArray(): unknown[] {
    return [...each(this)];
  },
  forEach(visit: Visit): void {
    requireFunction(visit);
    let index = 0;
    for (const value of each(this)) visit(value, index++);
  },
  some(test: Visit): boolean {
    return search(this, test, true) !== undefined;
  },
  every(test: Visit): boolean {
    return search(this, test, false) === undefined;
  },
  find(test: Visit): unknown {
    return search(this, test, true)?.value;
  },
};

class Wrapper {
  readonly #source: AnyIterator;

  constructor(source: AnyIterator) {
    this.#source = source;
  }

  next(): IteratorResult<unknown> {
    return this.#source.next();
  }

  return(): IteratorResult<unknown> {
    return this.#source.return?.() ?? { value: undefined, done: true };
  }
}

export function fillIterators(): void {
  if ("Iterator" in globalThis) return;
  const { Iterator } = {
    Iterator: function (): void {
      if (!new.target) throw new TypeError("Constructor Iterator requires 'new'");
      if (new.target === Iterator) {
        throw new TypeError("Abstract class Iterator not directly constructable");
      }
    },
  };
  Iterator.prototype = iteratorPrototype;
  fill(Iterator, {
    from(value: unknown): unknown {
      if (!isObject(value) && typeof value !== "string") {
        throw new TypeError("Iterator.from called on non-object");
      }
      const source = iteratorOf(value);
      return source instanceof Iterator ? source : new Wrapper(source);
    },
  });
  fill(iteratorPrototype, helpers);
  fill(iteratorPrototype, { constructor: Iterator, [Symbol.toStringTag]: "Iterator" });
  for (const { prototype } of [Helper, Wrapper]) {
    Object.setPrototypeOf(prototype, iteratorPrototype);
    Reflect.deleteProperty(prototype, "constructor");
  }
  // Code that replaces a generator's `next` for a moment meets these, and could leave a mark.
  for (const steps of [mapped, filtered, flattened, taken, dropped]) Object.freeze(steps.prototype);
  tag(Helper.prototype, "Iterator Helper");
  fill(globalThis, { Iterator });
}
