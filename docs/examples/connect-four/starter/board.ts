// Provided: grading uses its own copy of this file.

export const COLUMNS = 7;
export const ROWS = 6;

export type Disc = "mine" | "theirs";

/** The columns from left to right. Each lists its discs from the bottom up. */
export type Board = Disc[][];

export function emptyBoard(): Board {
  return Array.from({ length: COLUMNS }, () => []);
}

/** The numbers of the columns that have room. */
export function openColumns(board: Board): number[] {
  return [...board.keys()].filter((column) => board[column].length < ROWS);
}

/** A new board, with one more disc. */
export function drop(board: Board, column: number, disc: Disc): Board {
  return board.map((discs, index) => (index === column ? [...discs, disc] : discs));
}

/** The same board as the opponent sees it. */
export function swapSides(board: Board): Board {
  return board.map((discs) => discs.map((disc) => (disc === "mine" ? "theirs" : "mine")));
}

/** The columns where dropping `disc` makes four in a line. */
export function winningColumns(board: Board, disc: Disc): number[] {
  return openColumns(board).filter((column) => {
    const row = board[column].length;
    const run = (right: number, up: number): number => {
      let length = 0;
      while (board[column + (length + 1) * right]?.[row + (length + 1) * up] === disc) length++;
      return length;
    };
    return run(0, -1) >= 3 || [-1, 0, 1].some((up) => run(1, up) + run(-1, -up) >= 3);
  });
}
