const { Color, NORTH, SCISSORS, WEST } = require("./critter");

function Bear() {
  this.moves = 0;
}

Bear.prototype.fight = function () {
  return SCISSORS;
};

Bear.prototype.getColor = function () {
  return new Color(128, 128, 64);
};

Bear.prototype.getMove = function () {
  return this.moves++ % 2 ? WEST : NORTH;
};

Bear.prototype.toString = function () {
  return "B";
};

module.exports = Bear;

if (require.main === module) console.log(process.argv, new Bear().getMove());
