import { apartFrom, equal, fc, show, type Check } from "gradebox";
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

function casesOf(...calls: Call[]): { args: Call; returns: unknown[] }[] {
  return calls.map((args) => ({ args, returns: returns(...args) }));
}

function doubling(...lists: unknown[][]): ReturnType<typeof casesOf> {
  return casesOf(...lists.map((list): Call => [list, double]));
}

const dropsNulls = moveAndMergeEqual.examples("drops the nulls, and keeps the order", {
  points: 3,
  cases: doubling([2], [], [null], [null, 2], [2, null], [4, 2], [2, null, null, 4], [2, 4, 2, 4]),
  hint: "The result holds no null, so it may be shorter than the list.",
});

const sparedNulls = moveAndMergeEqual.with({ through: "lists.withoutNulls" });

/** A fault with nulls costs its points above, so the checks below then go without them. */
export function apartFromNulls(make: (subject: typeof moveAndMergeEqual) => Check): Check {
  return apartFrom({ dropsNulls }, (lost) =>
    make(lost.dropsNulls ? sparedNulls : moveAndMergeEqual),
  );
}

const mergesPairs = apartFromNulls((subject) =>
  subject.examples("merges equal neighbours, from the front", {
    points: 3,
    after: [dropsNulls],
    cases: doubling([2, 2], [2, null, 2], [2, 2, 2], [2, 2, 8], [8, 2, 2], [2, 2, 8, 8]),
    hint: "Drop the nulls first. Then take the values in pairs, starting with the first.",
  }),
);

const mergesOnce = apartFromNulls((subject) =>
  subject.property("merges each value once at most, in any list of four", {
    points: 3,
    after: [dropsNulls, mergesPairs],
    examples: [[2, 2, 4], [4, 2, 2], [2, 2, 4, 4], [4, 4, 2, 2], ...everyPattern(4)].map((list) => [
      list,
      double,
    ]),
    given: [listsOf([2, 4, 8], 4), fc.constant(double)],
    runs: 3,
    returns,
    hint: "Each value takes part in one merge at most. After a merge, go on behind the pair.",
  }),
);

// No merged value here equals a neighbour, so that merging twice is not charged again.
const anyMerge = apartFromNulls((subject) =>
  subject.property("uses the merge that it is given", {
    points: 3,
    after: [dropsNulls, mergesPairs],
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
  }),
);

/** Where the given merge is ignored, a check is judged on the calls in which doubling would do. */
function apartFromMerge(
  make: (subject: typeof moveAndMergeEqual, onlyDoubles: boolean) => Check,
): Check {
  return apartFrom({ anyMerge }, (lost) =>
    apartFromNulls((subject) => make(subject, lost.anyMerge)),
  );
}

const doublingWillDo = ([values, merge]: Call): boolean =>
  equal(returns(values, merge), returns(values, double));

const anyValue = apartFromMerge((subject, onlyDoubles) =>
  subject.examples('treats 0, "", false and undefined as values', {
    points: 2,
    after: [dropsNulls, mergesPairs, anyMerge],
    cases: casesOf(
      ...[0, "", false].flatMap((value): Call[] => [
        [[value], (same) => same],
        [[2, value, 2], double],
        [[value, value], (first) => typeof first],
        [[value, null, value, value], (first) => typeof first],
      ]),
      // Never last, where looking one past the end would be a fault that the handout does not warn of.
      [[2, undefined, 2], double],
      [[2, null, undefined, 4], double],
    ).filter(({ args }) => !onlyDoubles || doublingWillDo(args)),
    hint: "Only null is a gap. Test for it with === null, since if (value), == null and ?? take other values for gaps too.",
  }),
);

const LOOK_ALIKES = [
  [1, "1"],
  [1, true],
  ["a", "A"],
  [2, 2.5],
  [{ n: 1 }, { n: 1 }],
  [[1], [1]],
];

const onlyIdentical = apartFromNulls((subject) =>
  subject.examples("merges what is ===, and nothing that only looks alike", {
    points: 2,
    after: [dropsNulls, mergesPairs],
    cases: [
      ...doubling([2, 2]),
      ...LOOK_ALIKES.map((values) => ({ args: [values, () => "merged"] as Call, returns: values })),
    ],
    hint: "Compare with ===. By ==, String or JSON.stringify, two different values or two separate objects can seem equal.",
  }),
);

const next: Merge = ({ n }) => ({ n: n + 1 });
const TWO_OBJECTS: Call[] = [
  [[{ n: 1 }, { n: 2 }], next],
  [[{ n: 1 }, null, { n: 1 }, { n: 2 }], next],
];

const anyType = apartFrom({ dropsNulls, onlyIdentical }, (lost) =>
  moveAndMergeEqual
    .with({
      through: lost.dropsNulls ? "lists.sharingWithoutNulls" : "lists.sharingObjects",
      showCall: (values, merge) =>
        `moveAndMergeEqual(${show(values)}, ${show(merge)})` +
        (values.some((value) => value instanceof Object)
          ? "\n// Objects that look alike here are one and the same object."
          : ""),
    })
    .examples("works for any type of value", {
      points: 2,
      after: [dropsNulls, mergesPairs, anyMerge],
      cases: casesOf(
        [[-1, -1, 0.5], double],
        [[true, true, true], (value) => !value],
        [["null", null, "a,b", " "], (text) => text + text],
        [[{ n: 1 }, null, { n: 1 }], next],
        ...(lost.onlyIdentical ? [] : TWO_OBJECTS),
        [[[1], [1], [2, 3]], (list) => [...list, 0]],
      ),
      hint: "Compare values with ===, and put each into the result whole, without looking inside it.",
    }),
);

const LONG_OR_ODD: Call[] = [
  [[2, 2, 2], (n) => n],
  [[1, 1, 2], (n) => n - 1],
  ...[5, 6, 7, 17, 100].map((length): Call => [Array(length).fill(2), double]),
];

const anyLength = apartFromMerge((subject, onlyDoubles) =>
  subject.property("works for any length, whatever a merge gives", {
    points: 2,
    after: [dropsNulls, mergesPairs, mergesOnce, anyMerge],
    examples: LONG_OR_ODD.filter((call) => !onlyDoubles || doublingWillDo(call)),
    given: [
      listsOf([1, 2, 3], 12),
      onlyDoubles
        ? fc.constant(double)
        : fc.constantFrom<Merge[]>(
            (n) => n + 1,
            (n) => n,
          ),
    ],
    runs: 15,
    returns,
    hint: "This function knows nothing of rows of four, and a merge may give any value, even 0 or the same one.",
  }),
);

const keepsInput = moveAndMergeEqual.examples("leaves the given list as it is", {
  points: 1,
  after: [dropsNulls, mergesPairs],
  cases: doubling([2, 4, 8], [2, 2, 4], [null, 2, 4], [2, null, 2, 8], [4, 8, 2, 2]).map(
    ({ args }) => ({
      args,
      leaves: args,
      // A stub leaves the list alone too.
      holds: (result) =>
        (Array.isArray(result) && result.length > 0) || "It returns no values yet.",
    }),
  ),
  hint: "The list is readonly. Build a new one, or work on a copy.",
});

export const mergeChecks = {
  dropsNulls,
  mergesPairs,
  mergesOnce,
  anyMerge,
  anyValue,
  onlyIdentical,
  anyType,
  anyLength,
  keepsInput,
};
