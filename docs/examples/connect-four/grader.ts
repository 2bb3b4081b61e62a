import { assignment, deriveSeed, fc } from "gradebox";
import { choose, game } from "./game.js";
import type { Board } from "./starter/board.js";
import { drop, emptyBoard, openColumns, swapSides, winningColumns } from "./starter/board.js";

/** Plays the columns in turn, and passes over any move that is illegal or would end the game. */
function boardAfter(columns: number[]): Board {
  return columns.reduce((board, column) => {
    const endsGame = winningColumns(board, "mine").includes(column) || board.flat().length === 41;
    if (endsGame || !openColumns(board).includes(column)) return board;
    return swapSides(drop(board, column, "mine"));
  }, emptyBoard());
}

// A board is made from a list of moves, so a failure shrinks to a board with few discs.
const boards = fc.array(fc.nat(6), { maxLength: 60, size: "max" }).map(boardAfter);
// Chance seldom gives this: only one column has room, and a disc there lets the opponent win.
const cornered = boardAfter([..."635141545014460666342114262002252551003"].map(Number));
const wins = (board: Board): number[] => winningColumns(board, "mine");
const threats = (board: Board): number[] => winningColumns(board, "theirs");

const legal = choose.property("chooses a column that has room", {
  part: "legal",
  points: 3,
  given: [boards],
  examples: [[cornered]],
  holds: (column, board) =>
    openColumns(board).includes(column) || `The columns with room are ${openColumns(board)}.`,
});

const takesWin = choose.property("wins when it can", {
  part: "tactics",
  points: 2,
  after: [legal],
  given: [boards.filter((board) => wins(board).length > 0)],
  holds: (column, board) => wins(board).includes(column) || `Column ${wins(board)[0]} wins.`,
});

const blocks = choose.property("blocks the opponent's win", {
  part: "tactics",
  points: 2,
  after: [legal],
  given: [boards.filter((board) => wins(board).length === 0 && threats(board).length === 1)],
  holds: (column, board) =>
    column === threats(board)[0] || `The opponent now wins in column ${threats(board)[0]}.`,
});

const beatsCareful = choose.strength("scores 60% against careful", {
  part: "strength",
  points: 3,
  needs: [takesWin, blocks],
  range: [0, 1],
  atLeast: 0.6,
  maxGames: 600,
  *games({ student, player, seed }) {
    for (let round = 0; ; round++) {
      const seat = round % 2;
      const rival = player("careful");
      const { winner } = game.play(seat === 0 ? [student, rival] : [rival, student], {
        seed: deriveSeed(seed, round),
        record: false,
      });
      yield winner === null ? 0.5 : Number(winner === seat);
    }
  },
  describe: (mean) => `scored ${Math.round(mean * 100)}%`,
});

export default assignment({
  title: "Connect Four",
  provided: ["board"],
  checks: { legal, takesWin, blocks, beatsCareful },
  game,
  players: ["random", "careful"],
});
