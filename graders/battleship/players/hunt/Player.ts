import { neighbours, type Cell, type ShotResult } from "../../rules/board.js";
import { BasePlayer } from "../base.js";

/** Hunts at random, and after a hit tries every cell next to it. */
export class Player extends BasePlayer {
  private targets: Cell[] = [];

  protected choices(): Cell[] {
    this.targets = this.targets.filter((cell) => this.open.has(cell));
    return this.targets.slice(-1);
  }

  protected override learn(cell: Cell, { outcome }: ShotResult): void {
    if (outcome !== "miss") this.targets.push(...neighbours(cell));
  }
}
