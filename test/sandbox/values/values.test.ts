import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { asTree, clone } from "../../../src/sandbox/values/clone.js";
import { equal, firstDifference } from "../../../src/sandbox/values/compare.js";
import { decode } from "../../../src/sandbox/values/decode.js";
import { encode } from "../../../src/sandbox/values/encode.js";
import { pointOut } from "../../../src/sandbox/values/point-out.js";
import { seededRandom } from "../../../src/sandbox/values/random.js";
import { show } from "../../../src/sandbox/values/show.js";
import { USUAL_LOOK } from "../../../src/sandbox/values/views.js";

const values = fc.anything({
  withBigInt: true,
  withDate: true,
  withMap: true,
  withSet: true,
  withTypedArray: true,
  withUnicodeString: true,
});
const seeded = { seed: 1, numRuns: 500 };
const travel = (value) => decode(JSON.parse(encode(value)));

describe("any value", () => {
  it("crosses the sandbox's wall unchanged", () => {
    fc.assert(
      fc.property(values, (value) => void expect(travel(value)).toEqual(value)),
      seeded,
    );
  });

  it("equals its clone, and not a list that holds it", () => {
    fc.assert(
      fc.property(
        values,
        (value) => equal(value, clone(value)) && !equal(value, [clone(value), 0]),
      ),
      seeded,
    );
  });

  it("is shown on one short line with nothing invisible", () => {
    fc.assert(
      fc.property(values, (value) => show(value).length < 70_000 && !/\p{C}/u.test(show(value))),
      seeded,
    );
  });
});

it("agrees with JSON on which JSON lists are equal", () => {
  const small = fc.array(
    fc.oneof(fc.nat(1), fc.constant(null), fc.array(fc.nat(1), { maxLength: 1 })),
    { maxLength: 2 },
  );
  fc.assert(
    fc.property(small, small, (a, b) => equal(a, b) === (JSON.stringify(a) === JSON.stringify(b))),
    seeded,
  );
});

it("keeps a key named __proto__ an ordinary key", () => {
  const arrived = travel(JSON.parse('{"__proto__":{"polluted":true}}'));
  expect(Object.keys(arrived)).toEqual(["__proto__"]);
  expect(arrived.polluted).toBeUndefined();
});

it("refuses a function's source from a sandbox", () => {
  expect(() => decode({ function: "() => 1" })).toThrow(/Unknown tag/);
});

it.each([
  [
    [...Array(1000).keys()],
    [...Array(999).keys(), 0],
    "They first differ at [999]: expected 999, got 0.",
  ],
  ["B", "B ", 'Character 2 is an extra " " (U+0020).'],
  ["L", "[object Object]", ""],
  ["a b", "a\u00a0b", 'Character 2 should be " " (U+0020), not "\\u{00A0}" (U+00A0).'],
])("points out a difference that is hard to see (%#)", (expected, actual, sentence) => {
  expect(pointOut(expected, firstDifference(expected, actual))).toBe(sentence);
});

it("draws even and unrelated first numbers from neighbouring seeds", () => {
  const counts = Array(16).fill(0);
  const quarter = (seed) => Math.floor(4 * seededRandom(seed)());
  for (let seed = 0; seed < 32_000; seed += 2) counts[4 * quarter(seed) + quarter(seed + 1)]++;
  const chiSquared = counts.reduce((sum, count) => sum + (count - 1000) ** 2 / 1000, 0);
  // Passed by chance once in a thousand, with 15 degrees of freedom.
  expect(chiSquared).toBeLessThan(37.7);
});

/** Objects, lists, Maps and Sets that link to one another at will. Each holds its own number. */
const graphs = fc
  .array(fc.tuple(fc.nat(3), fc.array(fc.nat(), { maxLength: 3 })), { minLength: 1, maxLength: 8 })
  .map((plan) => (offset = 0) => {
    const nodes = plan.map(([kind]) => [{}, [], new Map(), new Set()][kind]);
    nodes.forEach((node, number) => {
      const links = plan[number][1].map((to) => nodes[to % nodes.length]);
      const members = [
        number + (number === nodes.length - 1 ? offset : 0),
        ...links,
        nodes[number + 1],
      ];
      members.forEach((member, key) => {
        if (node instanceof Map) node.set(key, member);
        else if (node instanceof Set) node.add(member);
        else node[key] = member;
      });
    });
    return nodes[0];
  });

describe("a value with shared parts and circles", () => {
  it("equals its clone and what arrives of it, but not one with a number changed", () => {
    fc.assert(
      fc.property(graphs, (make) => {
        expect(equal(make(), clone(make()))).toBe(true);
        expect(equal(make(), travel(make()))).toBe(true);
        expect(equal(make(), travel(make(100)))).toBe(false);
      }),
      seeded,
    );
  });

  it("has no circle left as a tree", () => {
    fc.assert(
      fc.property(graphs, (make) => !encode(asTree(make())).startsWith('{"graph"')),
      { ...seeded, numRuns: 100 },
    );
  });

  it("is small on its way, however often a part is repeated", () => {
    let doubled = [0];
    for (let level = 0; level < 60; level++) doubled = [doubled, doubled];
    expect(encode(doubled).length).toBeLessThan(2_000);
    expect(equal(doubled, travel(doubled))).toBe(true);
  });
});

it("sends, clones, compares and shows a list of 100,000 nodes", () => {
  const listTo = (last) => {
    let head = { value: last, next: null };
    for (let value = 1; value < 100_000; value++) head = head.previous = { value, next: head };
    return head;
  };
  const arrived = clone(travel(listTo(0)));
  expect(arrived.next.previous).toBe(arrived);
  expect(equal(listTo(0), arrived)).toBe(true);
  expect(firstDifference(listTo(1), arrived)).toMatchObject({ expected: 1, actual: 0 });
  expect(show(arrived).length).toBeLessThan(2_000);
});

it("compares an iterator by what it yields, on either side of the wall", () => {
  const lists = fc.array(fc.nat(1), { maxLength: 3 });
  fc.assert(
    fc.property(lists, lists, (ours, theirs) => {
      const arrived = decode(JSON.parse(encode(theirs.values(), { look: USUAL_LOOK })));
      return equal(ours.values(), arrived) === (`${ours}` === `${theirs}`) && !equal({}, arrived);
    }),
    seeded,
  );
});

it.each([
  { graph: [[], []] },
  { graph: [[["array", ""]], [[0, [1]]]] },
  { graph: [[["array", ""]], [["length"]]] },
  { graph: [[["object", ""]], [[0, 1]]] },
  { graph: [[["map", ""]], [[0, 1]]] },
  { yielded: ["", "items", 1] },
  { live: [0, "Object", ""] },
])("refuses the malformed %j", (json) => {
  expect(() => decode(json)).toThrow(TypeError);
});
