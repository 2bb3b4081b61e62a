// It moves the shot to find its neighbours, and so notes the wrong cell.
import { randomFleet } from "./fleet";

const ALL = Array.from({ length: 100 }, (_, cell) => ({
  row: Math.floor(cell / 10),
  column: cell % 10,
}));
const below = (limit) => Math.floor(Math.random() * limit);
const around = (row, column) => [
  { row: row - 1, column },
  { row: row + 1, column },
  { row, column: column - 1 },
  { row, column: column + 1 },
];

export class Player {
  shots = new Set();
  targets = [];

  placeShips() {
    return randomFleet();
  }

  nextShot() {
    while (this.targets.length > 0) {
      const target = this.targets.pop();
      if (this.isOpen(target)) return target;
    }
    const open = ALL.filter((cell) => this.isOpen(cell));
    return open[below(open.length)];
  }

  onResult(shot, result) {
    if (result.outcome !== "miss") {
      shot.column++;
      this.targets.push(shot);
    }
    this.shots.add(`${shot.row},${shot.column}`);
  }

  isOpen({ row, column }) {
    return (
      row >= 0 && row < 10 && column >= 0 && column < 10 && !this.shots.has(`${row},${column}`)
    );
  }
}
