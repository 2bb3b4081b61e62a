// These run in the sandbox. Offers come by the thousand, so a well-formed one travels as a number.
import { boardOf } from "../../../assignments/2048/board.js";
import type { Cell, GameBoard, Initializer } from "../../../assignments/2048/board.js";

type Board = GameBoard<number>;

/** Twice the place, plus 1 if the tile is a 4. Any other answer comes as it is, in a list of one. */
export type Answer = number | [unknown];

const CELLS = boardOf(".".repeat(16)).getAllCells();

/** One function does the whole of a draw, since compiling each layer costs more than the draws do. */
function asker(
  initializer: Initializer<number>,
  boardFor: (rows: string) => Board,
): (rows: string) => Answer {
  if (typeof initializer.nextValue !== "function") {
    const message = "randomInitializer must be an object with a method nextValue(board)";
    throw Object.assign(new TypeError(message), { missingMethod: "nextValue" });
  }
  return (rows) => {
    const board = boardFor(rows);
    const offer: unknown = initializer.nextValue(board);
    if (!Array.isArray(offer) || offer.length !== 2) return [offer];
    const cell = offer[0] as Cell | undefined;
    const tile: unknown = offer[1];
    if (!cell || (tile !== 2 && tile !== 4)) return [offer];
    const place = 4 * cell.i + cell.j - 5;
    if (CELLS[place] !== cell && !board.getCellOrNull(cell.i, cell.j)) return [offer];
    return 2 * place + (tile === 4 ? 1 : 0);
  };
}

/** Gives one board for all calls, until something writes on it. */
function keptBoard(): (rows: string) => Board {
  let board: Board | undefined;
  function build(rows: string): Board {
    const built = boardOf(rows);
    const write = built.set;
    built.set = (cell, value) => ((board = undefined), write.call(built, cell, value));
    return built;
  }
  return (rows) => (board ??= build(rows));
}

/** One answer a call, on a board that is always the same. */
export function drawing(initializer: Initializer<number>): (rows: string) => Answer {
  return asker(initializer, keptBoard());
}

export interface Survey<Answered = Answer> {
  /** Each different answer. */
  answers: Answered[];
  /** For each of those, a bit for every offer that came right after it. */
  followers: number[];
  /** As the first call that changed the board left it. */
  cells: unknown[];
}

/** Asks `times` times on the same tiles, or until an answer is no offer. */
export function asking(initializer: Initializer<number>): (rows: string, times: number) => Survey {
  let board: Board;
  const ask = asker(initializer, () => board);
  return (rows, times) => {
    const boardFor = keptBoard();
    let changed: Board | undefined;
    board = boardFor(rows);
    const after = new Map<Answer, number>();
    let previous: Answer | undefined;
    for (let asked = 0; asked < times; asked++) {
      const answer = ask(rows);
      if (!after.has(answer)) after.set(answer, 0);
      const next = boardFor(rows);
      if (next !== board && String(board) !== rows) changed ??= board;
      board = next;
      if (typeof answer !== "number") break;
      if (previous !== undefined) after.set(previous, after.get(previous)! | (1 << answer));
      previous = answer;
    }
    return {
      answers: [...after.keys()],
      followers: [...after.values()],
      cells: CELLS.map((cell) => (changed ?? board).get(cell)),
    };
  };
}

/** One answer a call, on one board whose tiles change between calls, as they do in a game. */
export function following(initializer: Initializer<number>): (rows: string) => Answer {
  let board: Board | undefined;
  return asker(initializer, (rows) => {
    const now = boardOf(rows);
    board ??= now;
    for (const cell of now.getAllCells()) board.set(cell, now.get(cell));
    return board;
  });
}
