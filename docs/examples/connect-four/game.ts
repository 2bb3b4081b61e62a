import { deriveSeed, exported, seededRandom, show } from "gradebox";
import type { Facts, Game, Replay } from "gradebox";
import { OPENING_MOVES } from "./opening.js";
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

/** Why the loser's last disc, the last but one of the game, did not save it. */
function causeOfLoss(columns: number[]): string {
  const board = columns
    .slice(0, -2)
    .reduce((before, column) => swapSides(drop(before, column, "mine")), emptyBoard());
  const threats = winningColumns(board, "theirs");
  if (threats.length === 0) return "Its own disc opened the cell above";
  if (threats.length > 1) return "Two or more threats at once";
  const isBlocked = threats[0] === columns.at(-2);
  return isBlocked ? "A second threat above the one it blocked" : "One threat left open";
}

function factsOf(columns: number[], winner: 0 | 1 | null, seat: 0 | 1): Facts {
  if (winner === null) return {};
  if (winner !== seat) return { counts: { "Games lost to": { [causeOfLoss(columns)]: 1 } } };
  return { measures: { "Discs played to win": Math.ceil((columns.length - OPENING_MOVES) / 2) } };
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
