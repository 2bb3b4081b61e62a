import {
  cellAt,
  CELLS,
  coordinateOf,
  pick,
  placementOf,
  randomFleet,
  type BattleshipPlayer,
  type Cell,
  type Coordinate,
  type Placement,
  type ShotResult,
} from "../rules/board.js";

/** What our players share: a uniformly drawn fleet, and a note of the cells not yet shot at. */
export abstract class BasePlayer implements BattleshipPlayer {
  protected readonly open = new Set(CELLS);

  /** The cells that are equally worth the next shot. With none, any open cell is. */
  protected abstract choices(): Cell[];
  protected learn?(cell: Cell, result: ShotResult): void;

  placeShips(): Placement[] {
    return randomFleet(Math.random).map(placementOf);
  }

  nextShot(): Coordinate {
    const choices = this.choices();
    return coordinateOf(pick(choices.length > 0 ? choices : [...this.open], Math.random));
  }

  onResult(shot: Coordinate, result: ShotResult): void {
    this.open.delete(cellAt(shot));
    this.learn?.(cellAt(shot), result);
  }
}
