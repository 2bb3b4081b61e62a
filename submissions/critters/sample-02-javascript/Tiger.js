const critter = require("./critter");

exports.Tiger = class {
  constructor(color) {
    this.color = color;
    this.attacks = [critter.SCISSORS, critter.PAPER];
    this.route = [critter.SOUTH, critter.WEST, critter.NORTH, critter.EAST].flatMap((way) => Array(5).fill(way));
  }

  fight() {
    return this.attacks.reverse()[1];
  }

  getColor() {
    return this.color;
  }

  getMove() {
    this.route.push(this.route.shift());
    return this.route.at(-1);
  }

  toString() {
    return "T";
  }
};
