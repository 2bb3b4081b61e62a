import { expect, it } from "vitest";
import { failureText } from "../../src/base/failure-text.js";
import { watchScreen } from "../../src/cli/print/watch-screen.js";

const failure = {
  reason: "Shot 9 repeats shot 4.",
  calls: Array.from({ length: 9 }, (_, at) => `shoot(${at})`),
  drawing: Array(12).fill("~ ~ ~").join("\n"),
  hint: "Note each cell.",
  repeat: "gradebox check",
};
const check = { part: "shots", title: "are new", status: "failed", points: 0, maxPoints: 1 };
const student = { checks: [{ ...check, failure, message: failureText(failure) }], notes: [] };

it.each([
  [40, ["shoot(0)", "~ ~ ~", "Repeat it"]],
  [24, ["~ ~ ~", "see all of it"]],
  [18, ["shoot(0)", "see all of it"]],
  [12, ["see all of it"]],
])("keeps the hint and the last call on %i rows, and what else fits", (rows, shown) => {
  const screen = watchScreen(student, [], { columns: 80, rows, colorDepth: 1 });
  const pieces = ["shoot(0)", "~ ~ ~", "Repeat it", "see all of it"];
  expect(pieces.filter((piece) => screen.includes(piece))).toEqual(shown);
  expect(screen).toMatch(/✗ shots[^]*shoot\(8\)[^]*Hint: Note each cell[^]*Failing: shots/);
  expect(screen.split("\n").length).toBeLessThanOrEqual(rows);
});
