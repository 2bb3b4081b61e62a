import { assignment, exportedClass, fc } from "gradebox";
import type { LruCache } from "./solution/LruCache.js";

export const cache = exportedClass<typeof LruCache>("LruCache");

const refusesNoRoom = cache.scenario("refuses a capacity below 1", {
  points: 1,
  given: [fc.integer({ min: -3, max: 0 })],
  run: ({ subject: Cache, expectThrow }, capacity) =>
    expectThrow(() => new Cache(capacity), RangeError),
});

const key = fc.constantFrom("a", "b", "c", "d");
export const remembers = cache.sequences("remembers entries while there is room", {
  points: 3,
  create: [fc.constant(4)],
  model: () => new Map<string, number>(),
  calls: {
    set: { given: [key, fc.nat(9)], updates: ({ model, args }) => model.set(...args) },
    get: { given: [key], returns: ({ model, args }) => model.get(args[0]) },
    has: { given: [key], returns: ({ model, args }) => model.has(args[0]) },
    size: { isProperty: true, returns: ({ model }) => model.size },
  },
});

export const calls = (key: fc.Arbitrary<string>) =>
  ({ set: { given: [key, fc.nat(1)] }, get: { given: [key] }, has: { given: [key] } }) as const;

const evicts = cache.behavesLikeSolution("forgets the least recently used entry", {
  points: 4,
  needs: [remembers],
  create: [fc.integer({ min: 1, max: 3 })],
  calls: { ...calls(key), size: { isProperty: true } },
  length: 250, // A wrong order shows only once the cache is full, and an entry has gone.
  hint: "get and set use a key. has does not.",
});

export default assignment({ title: "LRU cache", checks: { refusesNoRoom, remembers, evicts } });
