// Tests of your own, which are not graded. Add more, and run them with: npm test example
import { expect, test } from "vitest";
import { LruCache } from "./LruCache.js";

test("a full cache forgets the entry that was used longest ago", () => {
  const cache = new LruCache(2);
  cache.set("a", 1);
  cache.set("b", 2);
  cache.set("c", 3);
  expect([cache.has("a"), cache.has("b"), cache.has("c")]).toEqual([false, true, true]);
});
