// Probability density, written as a first try would be, with no thought for speed.
import {
  BOARD_SIZE,
  FLEET,
  type BattleshipPlayer,
  type Coordinate,
  type Placement,
  type ShotResult,
} from "./battleship";

type Square = "unknown" | "miss" | "hit" | "sunk";
const ORIENTATIONS = ["horizontal", "vertical"] as const;

function grid<T>(value: T): T[][] {
  return Array.from({ length: BOARD_SIZE }, () => Array<T>(BOARD_SIZE).fill(value));
}

function cellsOf(row: number, column: number, size: number, orientation: string): Coordinate[] {
  const cells: Coordinate[] = [];
  for (let step = 0; step < size; step++) {
    if (orientation === "horizontal") cells.push({ row, column: column + step });
    else cells.push({ row: row + step, column });
  }
  return cells;
}

function fits(cells: Coordinate[]): boolean {
  return cells.every(({ row, column }) => row < BOARD_SIZE && column < BOARD_SIZE);
}

function waysToLie(size: number): Coordinate[][] {
  const ways: Coordinate[][] = [];
  for (let row = 0; row < BOARD_SIZE; row++) {
    for (let column = 0; column < BOARD_SIZE; column++) {
      for (const orientation of ORIENTATIONS) {
        const cells = cellsOf(row, column, size, orientation);
        if (fits(cells)) ways.push(cells);
      }
    }
  }
  return ways;
}

export class Player implements BattleshipPlayer {
  private board = grid<Square>("unknown");
  private afloat = [...FLEET];

  placeShips(): Placement[] {
    const taken = grid(false);
    const placements: Placement[] = [];
    while (placements.length < FLEET.length) {
      const { name, size } = FLEET[placements.length];
      const row = Math.floor(Math.random() * BOARD_SIZE);
      const column = Math.floor(Math.random() * BOARD_SIZE);
      const orientation = Math.random() < 0.5 ? "horizontal" : "vertical";
      const cells = cellsOf(row, column, size, orientation);
      if (!fits(cells) || cells.some((cell) => taken[cell.row][cell.column])) continue;
      for (const cell of cells) taken[cell.row][cell.column] = true;
      placements.push({ ship: name, start: { row, column }, orientation });
    }
    return placements;
  }

  nextShot(): Coordinate {
    const counts = grid(0);
    for (const ship of this.afloat) {
      for (const cells of waysToLie(ship.size)) {
        const squares = cells.map(({ row, column }) => this.board[row][column]);
        if (squares.includes("miss") || squares.includes("sunk")) continue;
        const hits = squares.filter((square) => square === "hit").length;
        for (const { row, column } of cells) counts[row][column] += 25 ** hits;
      }
    }
    let best = { row: 0, column: 0 };
    let bestCount = -1;
    for (let row = 0; row < BOARD_SIZE; row++) {
      for (let column = 0; column < BOARD_SIZE; column++) {
        if (this.board[row][column] === "unknown" && counts[row][column] > bestCount) {
          best = { row, column };
          bestCount = counts[row][column];
        }
      }
    }
    return best;
  }

  onResult(shot: Coordinate, result: ShotResult): void {
    this.board[shot.row][shot.column] = result.outcome === "miss" ? "miss" : "hit";
    if (result.outcome !== "sunk") return;
    const ship = this.afloat.find(({ name }) => name === result.ship)!;
    this.afloat = this.afloat.filter((other) => other !== ship);
    const wreck = waysToLie(ship.size).find(
      (cells) =>
        cells.some(({ row, column }) => row === shot.row && column === shot.column) &&
        cells.every(({ row, column }) => this.board[row][column] === "hit"),
    );
    for (const { row, column } of wreck ?? []) this.board[row][column] = "sunk";
  }
}
