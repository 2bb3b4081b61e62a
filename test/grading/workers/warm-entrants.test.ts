import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { WarmEntrants } from "../../../src/grading/workers/warm-entrants.js";

const nobody = () => false;
const jobs = (...pairs) => pairs.map((pair) => ({ entrants: [...pair] }));

/** Five workers have room for 32 each. */
function holding(keys) {
  const holdings = new WarmEntrants(5);
  for (const key of keys) holdings.admit([key], nobody);
  return holdings;
}

describe("a worker's holdings", () => {
  it("choose the first of the games that need the fewest entrants loaded", () => {
    const holdings = holding("ab");
    expect(holdings.choose(jobs("cd", "ac", "ab", "ba"))).toBe(2);
    expect(holdings.choose(jobs("cd", "ac", "bc"))).toBe(1);
    expect(holdings.choose(jobs("cd", "ef"))).toBe(0);
    holdings.clear();
    expect(holdings.choose(jobs("cd", "ab"))).toBe(0);
  });

  it("evict the coldest entrant that has no game waiting", () => {
    const keys = Array.from({ length: 32 }, (_, index) => `e${index}`);
    const holdings = holding(["e0", "e0", ...keys]);
    expect(holdings.admit(["x", "y"], (key) => key === "e1")).toEqual(["e2", "e3"]);
  });

  it("stay within their room, and never evict the entrants of the game at hand", () => {
    const games = fc.array(fc.uniqueArray(fc.nat(80).map(String), { maxLength: 2 }), {
      minLength: 100,
    });
    const property = fc.property(games, (list) => {
      const holdings = new WarmEntrants(5);
      const held = new Set();
      for (const entrants of list) {
        for (const key of entrants) held.add(key);
        for (const key of holdings.admit(entrants, (key) => key.length === 1))
          expect([held.delete(key), entrants.includes(key)]).toEqual([true, false]);
        expect(held.size).toBeLessThanOrEqual(32);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 20 });
  });
});
