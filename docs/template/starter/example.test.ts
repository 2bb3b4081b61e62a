// Tests of your own, which are not graded. Add more, and run them with: npm test example
import { expect, test } from "vitest";
import { median } from "./median";

test("the median of three numbers is the middle one", () => {
  expect(median([3, 1, 2])).toBe(2);
});
