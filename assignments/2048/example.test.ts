// Tests of your own, which are not graded. Add more, and run them with: npm test example
import { expect, test } from "vitest";
import { boardOf } from "./board";
import { moveValues } from "./Game2048";

test("rows and columns count from 1", () => {
  const board = boardOf(". 2 . . / . . . . / . . . . / . . . .");
  expect(board.get(board.getCell(1, 2))).toBe(2);
});

// This one fails until you have written moveValues.
test("two 2s merge on the left", () => {
  const board = boardOf(". 2 . 2 / . . . . / . . 4 . / . . . .");
  expect(moveValues(board, "LEFT")).toBe(true);
  expect(`${board}`).toBe("4 . . . / . . . . / 4 . . . / . . . .");
});
