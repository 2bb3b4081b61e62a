import { Battle, type Pair } from "./battle.js";
import type { Cell, Ship } from "./board.js";

/** A person, in seat 0, against a computer player. */
export class Duel {
  readonly battle: Battle;

  constructor(
    readonly opponent: string,
    fleets: Pair<Ship[]>,
    /** A player never learns where the other shoots, so its whole game is known at the start. */
    readonly replies: Cell[],
  ) {
    this.battle = new Battle({ fleets, shots: [] });
  }

  get ownShots(): Cell[] {
    return this.battle.oceans[1].shots;
  }

  /** Fires the person's shot and then the reply. An illegal shot changes nothing, and gives false. */
  fire(cell: Cell): boolean {
    const { battle } = this;
    if (battle.winner !== undefined || battle.target.isShot(cell)) return false;
    battle.target.shoot(cell);
    if (battle.winner === undefined) battle.target.shoot(this.replies[this.ownShots.length - 1]!);
    return true;
  }
}
