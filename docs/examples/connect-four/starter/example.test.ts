// Tests of your own, which are not graded. Add more, and run them with: npm test example
import { expect, test } from "vitest";
import type { Board } from "./board.js";
import { chooseColumn } from "./player.js";

test("it blocks three in a column", () => {
  const board: Board = [["mine"], [], ["theirs", "theirs", "theirs"], [], [], [], ["mine"]];
  expect(chooseColumn(board)).toBe(2);
});
