import assert from "node:assert";
import fc from "fast-check";
import { expect, it } from "vitest";
import { isDeepEqual } from "../../../src/sandbox/guest/platform/assert/deep-equal.js";

class Box {
  constructor(value) {
    this.a = value;
  }
}

// Few leaves and short lists, so that many pairs are equal or nearly so.
const { value } = fc.letrec((tie) => {
  const items = fc.array(tie("value"), { maxLength: 2 });
  // No null: Node 24.16 takes anything in an array to be loosely equal to it, which is a fault.
  const leaf = fc.constantFrom(0, -0, 1, "1", NaN, undefined);
  const value = fc.oneof(
    { maxDepth: 2 },
    { arbitrary: leaf, weight: 3 },
    items,
    items.map((all) => new Set(all)),
    items.map((all) => new Map(all.map((item, index) => [all[1 - index], item]))),
    fc.dictionary(fc.constantFrom("a", "b"), tie("value")),
    tie("value").map((item) => new Box(item)),
    leaf.map((item) => new Date(item)),
    leaf.map((item) => new Error(item)),
    leaf.map((item) => new Float64Array([item])),
  );
  return { value };
});

const IN_NODE = {
  strict: assert.deepStrictEqual,
  loose: assert.deepEqual,
  partial: assert.partialDeepStrictEqual,
};

function holdsInNode(mode, actual, expected) {
  try {
    // With an error of its own to throw, Node spends no time on a message.
    IN_NODE[mode](actual, expected, UNEQUAL);
    return true;
  } catch {
    return false;
  }
}
const UNEQUAL = new Error();

it.runIf(parseInt(process.versions.node) === 24).each(Object.keys(IN_NODE))(
  "gives Node 24's verdict in the %s mode",
  (mode) => {
    const [left, right] = [0, 1].map(() => fc.sample(value, { seed: 1, numRuns: 300 }));
    const wrong = left.flatMap((actual) =>
      right
        .filter(
          (expected) => isDeepEqual(actual, expected, mode) !== holdsInNode(mode, actual, expected),
        )
        .map((expected) => [actual, expected]),
    );
    expect(wrong.slice(0, 5)).toEqual([]);
  },
);
