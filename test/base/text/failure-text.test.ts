import { expect, it } from "vitest";
import { failureText } from "../../../src/base/failure-text.js";

it("folds a line that a loop has printed again and again, and no shorter run", () => {
  const printed = `a\na\n${"x\n".repeat(900)}end\n`;
  expect(failureText({ reason: "Stuck.", printed })).toBe(
    "Stuck.\nYour code printed:\n  | a\n  | a\n  | x\n  | (and 899 more lines like it)\n  | end",
  );
});
