// These run in the sandbox. Offers come by the thousand, so a well-formed one travels as a number.
import { boardOf } from "../../../assignments/2048/board.js";
import type { Cell, GameBoard, Initializer } from "../../../assignments/2048/board.js";

type Board = GameBoard<number>;

/** Twice the place, plus 1 if the tile is a 4. Any other answer comes as it is, in a list of one. */
export type Answer = number | [unknown];

function ask(initializer: Initializer<number>, board: Board): Answer {
  if (typeof initializer.nextValue !== "function") {
    throw new TypeError("randomInitializer must be an object with a method nextValue(board)");
  }
  const offer: unknown = initializer.nextValue(board);
  if (!Array.isArray(offer) || offer.length !== 2) return [offer];
  const given = offer[0] as Cell | undefined;
  const cell = given && board.getCellOrNull(given.i, given.j);
  if (!cell || (offer[1] !== 2 && offer[1] !== 4)) return [offer];
  return 2 * ((cell.i - 1) * board.width + cell.j - 1) + (offer[1] === 4 ? 1 : 0);
}

/** One answer a call, on a board that is built once. */
export function drawing(initializer: Initializer<number>): (rows: string) => Answer {
  let board: Board | undefined;
  return (rows) => ask(initializer, (board ??= boardOf(rows)));
}

/** Asks `times` times, or until the board has changed or an answer is neither an offer nor null. */
export function asking(
  initializer: Initializer<number>,
): (rows: string, times: number) => { answers: Answer[]; cells: unknown[] } {
  return (rows, times) => {
    const board = boardOf(rows);
    const cells = board.getAllCells();
    const before = cells.map((cell) => board.get(cell));
    let isTouched = false;
    const write = board.set.bind(board);
    board.set = (cell, value) => ((isTouched = true), write(cell, value));
    const answers: Answer[] = [];
    while (answers.length < times) {
      const answer = ask(initializer, board);
      answers.push(answer);
      if (typeof answer !== "number" && answer[0] !== null) break;
      if (isTouched && cells.some((cell, place) => board.get(cell) !== before[place])) break;
    }
    return { answers, cells: cells.map((cell) => board.get(cell)) };
  };
}

/** One answer a call, on one board whose tiles change between calls, as they do in a game. */
export function following(initializer: Initializer<number>): (rows: string) => Answer {
  let board: Board | undefined;
  return (rows) => {
    const now = boardOf(rows);
    board ??= now;
    for (const cell of now.getAllCells()) board.set(cell, now.get(cell));
    return ask(initializer, board);
  };
}
