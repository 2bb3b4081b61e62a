// For your own experiments and tests. It is not graded, and you need not hand it in.
import type { BattleshipPlayer, Coordinate, ShipName, ShotResult } from "./battleship";

/** A board to shoot at, row by row. Change it, or draw another. */
export const BOARD = [
  "AAAAA.....",
  "..........",
  "..B....CCC",
  "..B.......",
  "..B.......",
  "..B..S....",
  ".....S....",
  ".....SDD..",
  "..........",
  "..........",
];

const SHIPS: Record<string, ShipName> = {
  A: "Aircraft Carrier",
  B: "Battleship",
  C: "Cruiser",
  S: "Submarine",
  D: "Destroyer",
};

export type Turn = Coordinate & ShotResult;

/** Lets a player shoot until every ship is sunk, and gives its turns. An illegal shot throws. */
export function shootAt(board: string[], player: BattleshipPlayer): Turn[] {
  const cells = board.map((row) => [...row]);
  const turns: Turn[] = [];
  while (cells.flat().some((cell) => cell in SHIPS)) {
    const { row, column } = player.nextShot();
    const cell = cells[row]?.[column];
    if (cell === undefined) throw new Error(`Row ${row}, column ${column} is off the board`);
    if (cell === "x") throw new Error(`Row ${row}, column ${column} was shot at twice`);
    cells[row]![column] = "x";
    const ship = SHIPS[cell];
    let result: ShotResult = { outcome: "miss" };
    if (ship) result = cells.flat().includes(cell) ? { outcome: "hit" } : { outcome: "sunk", ship };
    turns.push({ row, column, ...result });
    player.onResult({ row, column }, result);
  }
  return turns;
}
