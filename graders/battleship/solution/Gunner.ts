import { BOARD_SIZE, type Coordinate, type ShotResult } from "./battleship";
import { coordinateOf, SHIPS } from "./fleet";

/** What a result multiplies the weight of each spot through its cell by. */
const FACTOR = {
  miss: 0,
  hit: 20,
  sunk: 0,
};

const SPOTS = SHIPS.flatMap(({ name, spots }) => spots.map(({ cells }) => ({ name, cells })));
/** For each cell, the indexes of the spots that hold it. */
const THROUGH = Array.from({ length: BOARD_SIZE * BOARD_SIZE }, (): number[] => []);
SPOTS.forEach(({ cells }, spot) => cells.forEach((cell) => THROUGH[cell]!.push(spot)));
const FIRST_HEAT = THROUGH.map(({ length }) => length);

/** Shoots where the ships still afloat have the most ways to lie. */
export class Gunner {
  private readonly weights = new Int32Array(SPOTS.length).fill(1);
  /** For each cell, the sum of the weights of the spots that hold it. */
  private readonly heat = FIRST_HEAT.slice();
  private readonly hits = new Set<number>();

  nextShot(): Coordinate {
    return coordinateOf(this.heat.indexOf(Math.max(...this.heat)));
  }

  onResult({ row, column }: Coordinate, result: ShotResult): void {
    const shot = row * BOARD_SIZE + column;
    this.heat[shot] = -Infinity;
    this.scale(THROUGH[shot]!, FACTOR[result.outcome]);
    if (result.outcome === "hit") this.hits.add(shot);
    if (result.outcome !== "sunk") return;
    // Where ships touch this may pick the wrong hits, which costs shots but breaks no rule.
    const wreck = THROUGH[shot]!.map((spot) => SPOTS[spot]!).find(
      ({ name, cells }) =>
        name === result.ship && cells.every((cell) => cell === shot || this.hits.has(cell)),
    )!;
    for (const cell of wreck.cells) this.scale(THROUGH[cell]!, 0);
    SPOTS.forEach(({ name }, spot) => name === result.ship && this.scale([spot], 0));
  }

  private scale(spots: number[], factor: number): void {
    for (const spot of spots) {
      const change = this.weights[spot]! * (factor - 1);
      this.weights[spot]! += change;
      SPOTS[spot]!.cells.forEach((cell) => (this.heat[cell]! += change));
    }
  }
}
