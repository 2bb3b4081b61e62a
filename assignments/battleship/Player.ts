import {
  BOARD_SIZE,
  FLEET,
  type BattleshipPlayer,
  type Coordinate,
  type Placement,
  type ShotResult,
} from "./battleship";

/** Each game makes a new Player, so keep what you know of a game in its fields. */
export class Player implements BattleshipPlayer {
  placeShips(): Placement[] {
    throw new Error("Player.placeShips is not written yet");
  }

  nextShot(): Coordinate {
    throw new Error("Player.nextShot is not written yet");
  }

  onResult(shot: Coordinate, result: ShotResult): void {
    // A player that shoots blindly can leave this empty. A strong one takes notes here.
  }
}
