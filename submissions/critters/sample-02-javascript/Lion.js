import { Color, Critter } from "./critter.js";

export class Lion {
  #steps;
  #taken = 0;
  #way;

  constructor(steps) {
    this.#steps = steps;
  }

  fight = () => Critter.PAPER;
  getColor = () => new Color(255, 255, 0);
  toString = () => "L";

  getMove() {
    if (this.#taken++ % this.#steps === 0) {
      const ways = Math.random() < 0.5 ? ["NORTH", "SOUTH"] : ["EAST", "WEST"];
      this.#way = Critter[ways[Math.round(Math.random())]];
    }
    return this.#way;
  }
}
