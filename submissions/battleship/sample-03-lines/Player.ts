// A sample: it hunts on one colour and follows lines of hits.
import { FLEET } from "./battleship";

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
  hits = [];
  sunkCells = 0;

  placeShips() {
    const taken = new Set();
    const placements = [];
    for (const { name, size } of FLEET) {
      for (;;) {
        const across = Math.random() < 0.5;
        const row = below(across ? 10 : 11 - size);
        const column = below(across ? 11 - size : 10);
        const cells = Array.from({ length: size }, (_, step) =>
          across ? `${row},${column + step}` : `${row + step},${column}`,
        );
        if (cells.some((cell) => taken.has(cell))) continue;
        cells.forEach((cell) => taken.add(cell));
        placements.push({
          ship: name,
          start: { row, column },
          orientation: across ? "horizontal" : "vertical",
        });
        break;
      }
    }
    return placements;
  }

  nextShot() {
    const beside = this.hits.flatMap(({ row, column }) =>
      around(row, column)
        .filter((cell) => this.isOpen(cell))
        .map((cell) => ({
          ...cell,
          inLine: this.isHit(2 * row - cell.row, 2 * column - cell.column),
        })),
    );
    const open = ALL.filter((cell) => this.isOpen(cell));
    const choices = [
      beside.filter(({ inLine }) => inLine),
      beside,
      open.filter(({ row, column }) => (row + column) % 2 === 0),
      open,
    ].find((list) => list.length > 0);
    const { row, column } = choices[below(choices.length)];
    return { row, column };
  }

  onResult({ row, column }, result) {
    this.shots.add(`${row},${column}`);
    if (result.outcome !== "miss") this.hits.push({ row, column });
    if (result.outcome !== "sunk") return;
    this.sunkCells += FLEET.find(({ name }) => name === result.ship).size;
    if (this.sunkCells < this.hits.length) return;
    this.hits = [];
    this.sunkCells = 0;
  }

  isHit(row, column) {
    return this.hits.some((hit) => hit.row === row && hit.column === column);
  }

  isOpen({ row, column }) {
    return (
      row >= 0 && row < 10 && column >= 0 && column < 10 && !this.shots.has(`${row},${column}`)
    );
  }
}
