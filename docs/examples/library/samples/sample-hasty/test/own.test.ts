import { expect, it } from "vitest";
import { fine } from "../src/rules/fines.js";

it("charges nothing on the due day", () => {
  expect(fine(3, 3)).toBe(0);
});

it("charges by the day", () => {
  expect(fine(0, 40)).toBe(1000);
});
