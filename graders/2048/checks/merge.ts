import { fc, show } from "gradebox";
import { arrivals } from "../rules/moves.js";
import { moveAndMergeEqual, type Merge } from "../subjects.js";
import { everyPattern } from "./boards.js";

type Call = [values: unknown[], merge: Merge];

export const double: Merge = (n) => n * 2;

export function returns(values: unknown[], merge: Merge): unknown[] {
  const texts = values.map((value) => (value === null ? null : show(value)));
  return arrivals(texts).map(([first, second]) =>
    second === undefined ? values[first] : merge(values[first]),
  );
}

export function listsOf(values: unknown[], maxLength = 8): fc.Arbitrary<unknown[]> {
  return fc.array(fc.constantFrom(null, ...values), { maxLength, size: "max" });
}

function doubling(...lists: unknown[][]): { args: Call; returns: unknown[] }[] {
  return lists.map((list) => ({ args: [list, double], returns: returns(list, double) }));
}

const dropsNulls = moveAndMergeEqual.examples("drops the nulls, and keeps the order", {
  points: 3,
  cases: doubling([2], [], [null], [null, 2], [2, null], [4, 2], [2, null, null, 4], [2, 4, 2, 4]),
  hint: "The result holds no null, so it may be shorter than the list.",
});

const mergesPairs = moveAndMergeEqual.examples("merges equal neighbours, from the front", {
  points: 4,
  needs: [dropsNulls],
  cases: doubling([2, 2], [2, null, 2], [2, 2, 2], [2, 2, 8], [8, 2, 2], [2, 2, 8, 8]),
  hint: "Drop the nulls first. Then take the values in pairs, starting with the first.",
});

const mergesOnce = moveAndMergeEqual.property(
  "merges each value once at most, in any list of four",
  {
    points: 4,
    needs: [mergesPairs],
    examples: [[2, 2, 4], [4, 2, 2], [2, 2, 4, 4], [4, 4, 2, 2], ...everyPattern(4)].map((list) => [
      list,
      double,
    ]),
    given: [listsOf([2, 4, 8], 4), fc.constant(double)],
    runs: 3,
    returns,
    hint: "Each value takes part in one merge at most. After a merge, go on behind the pair.",
  },
);

// No merged value here equals a neighbour, so that merging twice is not charged again.
const anyMerge = moveAndMergeEqual.property("uses the merge that it is given", {
  points: 3,
  needs: [mergesPairs],
  examples: [
    [[2, 2], (n) => n + 1],
    [["a", "a", "b"], (text) => text + text],
    [["a", "a", "b"], (text) => text.toUpperCase()],
    [["ab", "ab", "a", "b"], (text) => `${text}!`],
  ],
  given: [
    listsOf([1, 2, 3], 4),
    fc.constantFrom<Merge[]>(
      (n) => n + 10,
      (n) => -n,
    ),
  ],
  runs: 6,
  returns,
  hint: "A pair becomes merge(value), whatever that gives. Nothing here may assume numbers or doubling.",
});

const anyValue = moveAndMergeEqual.property('treats 0, "" and false as values', {
  points: 2,
  needs: [anyMerge],
  examples: [0, "", false].flatMap((value): Call[] => [
    [[value], (same) => same],
    [[value, null, value, value], (first) => typeof first],
  ]),
  given: [listsOf([0, "", false, 1, "1"], 4), fc.constant<Merge>((value) => typeof value)],
  runs: 10,
  returns,
  hint: "Only null is a gap. Compare with === and !==, since if (value) and == mix these up.",
});

const anyType = moveAndMergeEqual
  .with({
    through: "lists.sharingObjects",
    showCall: (values, merge) =>
      `moveAndMergeEqual(${show(values)}, ${show(merge)})` +
      (values.some((value) => value instanceof Object)
        ? "\n// Objects that look alike here are one and the same object."
        : ""),
  })
  .examples("works for any type of value", {
    points: 2,
    needs: [anyMerge],
    cases: (
      [
        [[-1, -1, 0.5], double],
        [[1, "1"], (value) => value + value],
        [[true, true, true], (value) => !value],
        [["null", null, "a,b", " "], (text) => text + text],
        [[{ n: 1 }, { n: 2 }], ({ n }) => ({ n: n + 1 })],
        [[{ n: 1 }, null, { n: 1 }, { n: 2 }], ({ n }) => ({ n: n + 1 })],
        [[[1], [1], [2, 3]], (list) => [...list, 0]],
      ] satisfies Call[]
    ).map((args: Call) => ({ args, returns: returns(...args) })),
    hint: "Compare values with ===, and put each into the result whole, without looking inside it.",
  });

const anyLength = moveAndMergeEqual.property("works for any length, whatever a merge gives", {
  points: 2,
  needs: [mergesOnce, anyMerge],
  examples: [
    [[2, 2, 2], (n) => n],
    [[1, 1, 2], (n) => n - 1],
    ...[5, 6, 7, 17, 100].map((length): Call => [Array(length).fill(2), double]),
  ],
  given: [
    listsOf([1, 2, 3], 12),
    fc.constantFrom<Merge[]>(
      (n) => n + 1,
      (n) => n,
    ),
  ],
  runs: 15,
  returns,
  hint: "This function knows nothing of rows of four, and a merge may give any value, even 0 or the same one.",
});

const keepsInput = moveAndMergeEqual.examples("leaves the given list as it is", {
  points: 1,
  needs: [mergesPairs],
  cases: doubling([2], [2, 2], [null, 2], [2, 2, 4], [2, null, 2, 8]).map(({ args }) => ({
    args,
    leaves: args,
  })),
  hint: "The list is readonly. Build a new one, or work on a copy.",
});

export const mergeChecks = {
  dropsNulls,
  mergesPairs,
  mergesOnce,
  anyMerge,
  anyValue,
  anyType,
  anyLength,
  keepsInput,
};
