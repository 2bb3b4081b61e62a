// The fleet is drawn once, when the file loads.
import { randomFleet } from "./fleet";
import { Gunner } from "./Gunner";

const placements = randomFleet();

export class Player extends Gunner {
  placeShips() {
    return placements;
  }
}
