import { assignment, exportedClass, fc, type SequenceOptions } from "gradebox";
import type { LruCache } from "./solution/LruCache.js";

export const cache = exportedClass<typeof LruCache>("LruCache");

const refusesNoRoom = cache.scenario("refuses a capacity below 1", {
  points: 1,
  given: [fc.integer({ min: -3, max: 0 })],
  run: ({ subject: Cache, expectThrow }, size) => expectThrow(() => new Cache(size), RangeError),
});

// The model is a log of uses, newest first. A cache must hold the first few keys in it.
const model = (room: number) => ({ room, uses: [] as string[], values: new Map<string, number>() });
type Model = ReturnType<typeof model>;
const held = ({ uses, room }: Model) => [...new Set(uses)].slice(0, room);

const key = fc.constantFrom("a", "b", "c", "d");
const calls: SequenceOptions<typeof LruCache, Model>["calls"] = {
  set: {
    given: [key, fc.nat(1)],
    updates({ model, args: [key, value] }) {
      model.uses.unshift(key);
      model.values.set(key, value);
    },
  },
  get: {
    given: [key],
    returns: ({ model, args: [k] }) => (held(model).includes(k) ? model.values.get(k) : undefined),
    updates: ({ model, args: [key] }) => held(model).includes(key) && model.uses.unshift(key),
  },
  has: { given: [key], returns: ({ model, args: [key] }) => held(model).includes(key) },
  size: { isProperty: true, returns: ({ model }) => held(model).length },
};

const roomy = { points: 3, create: [fc.constant(4)], model, calls } as const;
export const remembers = cache.sequences("remembers entries while there is room", roomy);
const evicts = cache.sequences("forgets the least recently used entry", {
  ...roomy,
  points: 4,
  after: [remembers],
  create: [fc.integer({ min: 1, max: 3 })],
  length: 250, // A wrong order shows only once the cache is full, and an entry has gone.
});

export default assignment({ title: "LRU cache", checks: { refusesNoRoom, remembers, evicts } });
