import { deriveSeed, exported, seededRandom, show } from "gradebox";
import type { Facts, Game, Replay } from "gradebox";
import type { Board } from "./starter/board.js";
import { drop, emptyBoard, openColumns, swapSides, winningColumns } from "./starter/board.js";

export function picture(board: Board): string {
  const marks = { mine: "X", theirs: "O" };
  const rows = [5, 4, 3, 2, 1, 0].map((row) => board.map((discs) => marks[discs[row]] ?? "."));
  return [...rows, [...board.keys()]].map((row) => row.join(" ")).join("\n") + "   (X is yours)";
}

export const choose = exported<(board: Board) => number>("player", "chooseColumn", {
  showCall: () => "chooseColumn(board)",
  draw: ([board]) => picture(board),
});

/** Two discs fall by lot, or players that never vary would repeat one game. */
const OPENING_MOVES = 2;

/** By how many winning columns the opponent had before the loser's last move. */
const CAUSES = [
  "Its own disc opened the cell above",
  "One threat left open",
  "Two threats at once",
];

function factsOf(columns: number[], winner: 0 | 1 | null, seat: 0 | 1): Facts {
  if (winner === seat)
    return { measures: { "Discs played to win": Math.ceil(columns.length / 2) } };
  if (winner === null) return {};
  const board = columns
    .slice(0, -2)
    .reduce((before, column) => swapSides(drop(before, column, "mine")), emptyBoard());
  const cause = CAUSES[Math.min(2, winningColumns(board, "theirs").length)];
  return { counts: { "Games lost to": { [cause]: 1 } } };
}

export const game: Game = {
  player: choose,
  recordsQuickly: true,
  play(seats, { seed, record, recordSoFar }) {
    const columns: number[] = [];
    const replay = (): Replay => ({ frames: columns.length + 1, data: columns });
    recordSoFar?.(replay);
    const players = seats.map((seat, index) =>
      seat.open(choose, { seed: deriveSeed(seed, index) }),
    );
    const random = seededRandom(deriveSeed(seed, "opening"));
    let board = emptyBoard(); // As the player whose turn it is sees it.
    let winner: 0 | 1 | null = null;
    while (winner === null && openColumns(board).length > 0) {
      const turn = columns.length % 2 === 0 ? 0 : 1;
      const column =
        columns.length < OPENING_MOVES
          ? Math.floor(random() * board.length)
          : players[turn].subject(board);
      if (!openColumns(board).includes(column)) {
        throw seats[turn].fault(`It chose ${show(column)}, which is not a column with room.`);
      }
      if (winningColumns(board, "mine").includes(column)) winner = turn;
      columns.push(column);
      board = swapSides(drop(board, column, "mine"));
    }
    for (const player of players) player.close();
    const facts = [factsOf(columns, winner, 0), factsOf(columns, winner, 1)] as [Facts, Facts];
    return { winner, moves: columns.length, facts, replay: record ? replay() : undefined };
  },
};
