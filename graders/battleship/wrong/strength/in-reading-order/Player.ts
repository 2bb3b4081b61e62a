// Legal, but blind.
import { randomFleet } from "./fleet";

export class Player {
  shots = 0;

  placeShips() {
    return randomFleet();
  }

  nextShot() {
    return { row: Math.floor(this.shots / 10), column: this.shots % 10 };
  }

  onResult() {
    this.shots++;
  }
}
