// Provided. Grading always uses its own copy of this file, so changing yours earns nothing.

export const BOARD_SIZE = 10;

export type ShipName = "Aircraft Carrier" | "Battleship" | "Cruiser" | "Submarine" | "Destroyer";

/** Every game uses this one list. To cross ships off, work on a copy: `[...FLEET]`. */
export const FLEET: readonly { name: ShipName; size: number }[] = [
  { name: "Aircraft Carrier", size: 5 },
  { name: "Battleship", size: 4 },
  { name: "Cruiser", size: 3 },
  { name: "Submarine", size: 3 },
  { name: "Destroyer", size: 2 },
];

/** Both count from 0, at the top left. */
export type Coordinate = { row: number; column: number };

/** A ship runs right from `start` if it is horizontal, and down if it is vertical. */
export type Placement = {
  ship: ShipName;
  start: Coordinate;
  orientation: "horizontal" | "vertical";
};

/** The shot that finishes a ship is reported as "sunk", and not as "hit". */
export type ShotResult =
  { outcome: "miss" } | { outcome: "hit" } | { outcome: "sunk"; ship: ShipName };

/** One side of one game. The referee calls these methods; you only answer. */
export interface BattleshipPlayer {
  /** Each ship of FLEET once, in any order. It is called once, before the first shot. */
  placeShips(): Placement[];
  /** A cell of the opponent's board that you have not shot at yet. */
  nextShot(): Coordinate;
  /** What your last shot did. It is called after every shot, the winning one too. */
  onResult(shot: Coordinate, result: ShotResult): void;
}
