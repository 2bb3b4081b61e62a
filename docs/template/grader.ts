import { assignment, exported, fc } from "gradebox";

// The function that students export from their median.ts.
export const median = exported<(numbers: number[]) => number>("median", "median");

export const middle = median.examples("finds the middle", {
  points: 3,
  cases: [
    { args: [[7]], returns: 7 },
    { args: [[10, 2, 9]], returns: 9 },
    { args: [[4, 1, 3, 2]], returns: 2.5 },
  ],
  hint: "Sort the numbers by size. With two in the middle, take their mean.",
});

const refusesEmpty = median.example("refuses an empty list", {
  points: 2,
  args: [[]],
  throws: RangeError,
});

const keepsInput = median.property("leaves its argument as it was", {
  points: 2,
  after: [middle],
  given: [fc.array(fc.integer(), { minLength: 1 })],
  leaves: (numbers) => [numbers],
  hint: "sort() changes the array that it is called on.",
});

export default assignment({ title: "Median", checks: { middle, refusesEmpty, keepsInput } });
