import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { clone } from "../../src/values/clone.js";
import { equal, firstDifference, pointOut } from "../../src/values/compare.js";
import { decode } from "../../src/values/decode.js";
import { encode } from "../../src/values/encode.js";
import { seededRandom } from "../../src/values/random.js";
import { show } from "../../src/values/show.js";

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
