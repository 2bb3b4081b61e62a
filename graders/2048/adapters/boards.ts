// These run in the sandbox. They give a student's function a real board, and report what became of it.
import { boardOf } from "../../../assignments/2048/board.js";
import type { Cell, Direction, GameBoard, Initializer } from "../../../assignments/2048/board.js";

type Board = GameBoard<number>;
export type Offer = [place: number, tile: number] | null;

/** What a call returned, and the 16 cells as it left them. */
export type Aftermath = [returned: unknown, cells: unknown[]];

function cellsOf(board: Board): unknown[] {
  return board.getAllCells().map((cell) => board.get(cell));
}

export function movingBoard(
  moveValues: (board: Board, direction: Direction) => unknown,
): (rows: string, direction: Direction) => Aftermath {
  return (rows, direction) => {
    const board = boardOf(rows);
    return [moveValues(board, direction), cellsOf(board)];
  };
}

/** The line is the row or column `lane`, from 0, that starts at the side `direction` moves towards. */
export function movingLine(
  moveLine: (board: Board, cells: Cell[]) => unknown,
): (rows: string, direction: Direction, lane: number) => [...Aftermath, keptCells: boolean] {
  return (rows, direction, lane) => {
    const board = boardOf(rows);
    const isRow = direction === "LEFT" || direction === "RIGHT";
    const line = isRow ? board.getRow(lane + 1) : board.getColumn(lane + 1);
    if (direction === "RIGHT" || direction === "DOWN") line.reverse();
    const given = line.slice();
    const returned = moveLine(board, given);
    const keptCells = given.length === line.length && line.every((cell, at) => cell === given[at]);
    return [returned, cellsOf(board), keptCells];
  };
}

/** The initializer makes `offer` every time that it is asked. */
export function adding(
  addNewValue: (board: Board, initializer: Initializer<number>) => unknown,
): (rows: string, offer: Offer) => { cells: unknown[]; asked: number; sawBoard: boolean } {
  return (rows, offer) => {
    const board = boardOf(rows);
    let [asked, sawBoard] = [0, true];
    addNewValue(board, {
      nextValue(seen) {
        asked++;
        sawBoard &&= String(seen) === rows;
        return offer && [board.getAllCells()[offer[0]]!, offer[1]];
      },
    });
    return { cells: cellsOf(board), asked, sawBoard };
  };
}
