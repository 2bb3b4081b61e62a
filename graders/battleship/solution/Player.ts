import type { BattleshipPlayer, Placement } from "./battleship";
import { randomFleet } from "./fleet";
import { Gunner } from "./Gunner";

export class Player extends Gunner implements BattleshipPlayer {
  placeShips(): Placement[] {
    return randomFleet();
  }
}
