// Members that only a test can replace. Each is an accessor that cannot be deleted or redefined.
import { isObject, sandbox, type AnyFunction, type Fields } from "./session.js";

const { apply, defineProperty, deleteProperty, getOwnPropertyDescriptor, set } = Reflect;

/** What a guarded member is at present. */
type Content = { value?: unknown; get?: AnyFunction };
type Cell = { content: Content; isFixed: boolean };

const cells = new WeakMap<object, Cell>();
const owners = new WeakSet<object>();
// Taken now, as a test may spy on these too.
const cellOf = WeakMap.prototype.get.bind(cells) as (getter: unknown) => Cell | undefined;
const isOwner = WeakSet.prototype.has.bind(owners);

/** The last member that other code tried to replace. */
export let refused: string | undefined;

/** The built-ins other than the global object, whose fake `Date` and timers hold for all code. */
export const builtIns = new WeakSet<object>();
const isListed = WeakSet.prototype.has.bind(builtIns);
let usesOriginals = false;

/** Runs the sandbox's own work, which a spy on a built-in must not take for the student's. */
export function withOriginals<Result>(work: () => Result): Result {
  const before = usesOriginals;
  usesOriginals = true;
  try {
    return work();
  } finally {
    usesOriginals = before;
  }
}

/** Assigning to it does nothing, except on an object that inherits it, which gets its own. */
export function guard(
  owner: object,
  key: PropertyKey,
  content: PropertyDescriptor,
  isFixed = false,
): void {
  const cell: Cell = { content, isFixed };
  const isBuiltIn = isListed(owner);
  const get = function (this: unknown): unknown {
    const { get: read, value } = usesOriginals && isBuiltIn ? content : cell.content;
    return read ? apply(read, this, []) : value;
  };
  const assign = function (this: unknown, value: unknown): void {
    if (this === owner) {
      sandbox.notice("limit", `a change of ${(refused = String(key))}`);
      sandbox.stopReading();
    } else if (isObject(this))
      defineProperty(this, key, { value, writable: true, enumerable: true, configurable: true });
  };
  const enumerable = content.enumerable === true;
  if (!defineProperty(owner, key, { get, set: assign, enumerable, configurable: false })) return;
  cells.set(get, cell);
  owners.add(owner);
}

/** As the member would be described if it were not guarded. */
export function asPlain(real: PropertyDescriptor | undefined): PropertyDescriptor | undefined {
  const content = real?.get && cellOf(real.get)?.content;
  if (!content || content.get) return real;
  return { value: content.value, writable: true, enumerable: real.enumerable, configurable: true };
}

function replace(owner: object, key: PropertyKey, content: Content): boolean {
  const cell = cellOf(getOwnPropertyDescriptor(owner, key)?.get);
  if (cell?.isFixed) throw new TypeError(`Your tests cannot replace the built-in ${String(key)}.`);
  if (cell) cell.content = content;
  return cell !== undefined;
}

/** The object as a test sees it when it assigns, defines, deletes or spies. */
export function unsealed<Owner>(given: Owner): Owner {
  if (!isOwner(given as object)) return given;
  const owner = given as Fields;
  return new Proxy({} as Fields, {
    get: (_, key) => owner[key],
    has: (_, key) => key in owner,
    ownKeys: () => Reflect.ownKeys(owner),
    getPrototypeOf: () => Object.getPrototypeOf(owner),
    getOwnPropertyDescriptor(_, key) {
      const real = getOwnPropertyDescriptor(owner, key);
      if (!cellOf(real?.get)) return real && { ...real, configurable: true };
      return {
        value: owner[key],
        writable: true,
        enumerable: real!.enumerable,
        configurable: true,
      };
    },
    set: (_, key, value) => replace(owner, key, { value }) || set(owner, key, value),
    deleteProperty: (_, key) => replace(owner, key, {}) || deleteProperty(owner, key),
    defineProperty(standIn, key, content) {
      // A proxy may claim to have fixed a member only if its target has that member too.
      if (content.configurable === false) defineProperty(standIn, key, content);
      return replace(owner, key, content) || defineProperty(owner, key, content);
    },
  }) as Owner;
}

const opened = new WeakMap<object, { view: object; keys: Set<PropertyKey> }>();

/**
 * The object as a package such as sinon gets it, to spy on the named member. The student's code
 * can reach it through the spy, so the other members stay sealed.
 */
export function openedFor(given: unknown, name?: string): unknown {
  if (!isObject(given) || !isOwner(given)) return given;
  if (!opened.has(given)) {
    const [whole, keys] = [unsealed(given), new Set<PropertyKey>()];
    const view = new Proxy(whole, {
      set: (_, key, value) => keys.has(key) && set(whole, key, value),
      deleteProperty: (_, key) => keys.has(key) && deleteProperty(whole, key),
      defineProperty: (_, key, content) => keys.has(key) && defineProperty(whole, key, content),
    });
    opened.set(given, { view, keys });
  }
  const { view, keys } = opened.get(given)!;
  if (name !== undefined) keys.add(name);
  return view;
}
