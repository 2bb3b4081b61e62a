import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { boardOf } from "../../../assignments/2048/board.js";
import { smallGrids, STUCK } from "../../../graders/2048/checks/boards.js";
import { EMPTY, gridOf, textOf } from "../../../graders/2048/rules/grid.js";
import { afterMove, arrivals, isOver, pointsBetween } from "../../../graders/2048/rules/moves.js";
import { moveAndMergeEqual } from "../../../graders/2048/solution/Game2048Helper.js";

const ROWS = "2 2 . 4 / . . . 2 / 4 4 4 . / 8 . . .";

describe("the provided board", () => {
  it("has one object for each cell, in arrays of the caller's own", () => {
    const board = boardOf(ROWS);
    board.getAllCells().reverse();
    board.getRow(2).reverse();
    expect(board.getAllCells()[6]).toBe(board.getCell(2, 3));
    expect(board.getRow(2)).toEqual([1, 2, 3, 4].map((j) => ({ i: 2, j })));
    expect(board.getColumn(3)).toEqual([1, 2, 3, 4].map((i) => ({ i, j: 3 })));
    expect(board.getNeighbour(board.getCell(2, 1), "UP")).toBe(board.getCell(1, 1));
    expect(board.getNeighbour(board.getCell(2, 1), "LEFT")).toBeNull();
  });

  it("finds cells by their values", () => {
    const board = boardOf(ROWS);
    expect(board.filter((value) => value === 2).map(({ i, j }) => `${i}${j}`)).toEqual([
      "11",
      "12",
      "24",
    ]);
    expect([board.find((value) => value === 8), board.find((value) => value === 16)]).toEqual([
      { i: 4, j: 1 },
      null,
    ]);
    expect([board.any((value) => value === null), board.all((value) => value === null)]).toEqual([
      true,
      false,
    ]);
  });

  it("names the mistake when there is no such cell", () => {
    const board = boardOf(ROWS);
    expect(() => board.getRow(0)).toThrow("Rows and columns run from 1 to 4");
    expect(() => board.get({ i: 1, j: 5 })).toThrow("There is no cell (1, 5)");
    expect(() => board.set(undefined, 2)).toThrow("needs a cell, but was given undefined");
    expect(() => boardOf("2 2")).toThrow("has 2");
  });

  it("reads and writes boards as the grader does", () => {
    const property = fc.property(smallGrids, (grid) => {
      expect(gridOf(String(boardOf(textOf(grid))))).toEqual(grid);
    });
    fc.assert(property, { seed: 1 });
  });
});

describe("the grader's rules", () => {
  it.each([
    ["LEFT", "4 4 . . / 2 . . . / 8 4 . . / 8 . . .", 12],
    ["RIGHT", ". . 4 4 / . . . 2 / . . 4 8 / . . . 8", 12],
    ["UP", "2 2 4 4 / 4 4 . 2 / 8 . . . / . . . .", 0],
    ["DOWN", ". . . . / 2 . . . / 4 2 . 4 / 8 4 4 2", 0],
  ])("move %s and score it", (direction, expected, points) => {
    const after = afterMove(gridOf(ROWS), direction);
    expect([textOf(after), pointsBetween(gridOf(ROWS), after)]).toEqual([expected, points]);
  });

  it("pair values as the solution does, which is written another way", () => {
    const lists = fc.array(fc.constantFrom(null, 0, 1, "", "a"), { maxLength: 30, size: "max" });
    const property = fc.property(lists, (list) => {
      const packed = arrivals(list).map((from) =>
        from.length === 2 ? [list[from[0]]] : list[from[0]],
      );
      expect(packed).toEqual(moveAndMergeEqual(list, (value) => [value]));
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  it("end the game only on a full board with no merge", () => {
    expect([STUCK, STUCK.with(0, null), STUCK.with(15, 4), EMPTY].map(isOver)).toEqual([
      true,
      false,
      false,
      false,
    ]);
  });
});
