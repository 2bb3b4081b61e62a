// The numbers come back out of a key as text.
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
    const keys = open.map((cell) => `${cell.row},${cell.column}`);
    const [row, column] = keys[below(keys.length)].split(",");
    return { row, column };
  }

  onResult({ row, column }, result) {
    this.shots.add(`${row},${column}`);
    if (result.outcome !== "miss") this.targets.push(...around(row, column));
  }

  isOpen({ row, column }) {
    return (
      row >= 0 && row < 10 && column >= 0 && column < 10 && !this.shots.has(`${row},${column}`)
    );
  }
}
