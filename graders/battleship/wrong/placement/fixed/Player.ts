// The same fleet in every game.
import { FLEET } from "./battleship";
import { Gunner } from "./Gunner";

export class Player extends Gunner {
  placeShips() {
    return FLEET.map(({ name }, row) => ({
      ship: name,
      start: { row, column: 0 },
      orientation: "horizontal",
    }));
  }
}
