import { describe, expect, it } from "vitest";
import { fine } from "../src/rules/fines.js";

describe("fine", () => {
  it.each([3, 9, 10])("is nothing on day %i, for a book due on day 10", (returned) => {
    expect(fine(10, returned)).toBe(0);
  });

  it.each([
    [1, 25],
    [2, 50],
    [7, 175],
    [19, 475],
    [20, 500],
  ])("for %i days is %i cents", (days, cents) => {
    expect(fine(10, 10 + days)).toBe(cents);
  });

  it.each([21, 365])("is still 500 cents after %i days", (days) => {
    expect(fine(0, days)).toBe(500);
  });
});
