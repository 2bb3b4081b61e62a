import { BOARD_SIZE, type Coordinate, type ShotResult } from "./battleship";
import { coordinateOf, SHIPS } from "./fleet";

/** What a cell multiplies a spot's weight by. A spot through a hit is far likelier than others. */
const WEIGHT = { unknown: 1, miss: 0, hit: 20, sunk: 0 };

/** Shoots where the ships still afloat have the most ways to lie. */
export class Gunner {
  private readonly weights = new Array<number>(BOARD_SIZE ** 2).fill(WEIGHT.unknown);
  private afloat = SHIPS;

  nextShot(): Coordinate {
    const { weights } = this;
    const heat = weights.map((weight): number => (weight === WEIGHT.unknown ? 0 : -Infinity));
    for (const { spots } of this.afloat) {
      for (const { cells } of spots) {
        let weight = 1;
        for (const cell of cells) weight *= weights[cell]!;
        for (const cell of cells) heat[cell]! += weight;
      }
    }
    return coordinateOf(heat.indexOf(Math.max(...heat)));
  }

  onResult({ row, column }: Coordinate, result: ShotResult): void {
    const { weights } = this;
    const shot = row * BOARD_SIZE + column;
    if (result.outcome === "sunk") {
      const { spots } = this.afloat.find(({ name }) => name === result.ship)!;
      // Where ships touch this may pick the wrong hits, which costs shots but breaks no rule.
      const wreck = spots.find(
        ({ cells }) =>
          cells.includes(shot) &&
          cells.every((cell) => cell === shot || weights[cell] === WEIGHT.hit),
      );
      wreck?.cells.forEach((cell) => (weights[cell] = WEIGHT.sunk));
      this.afloat = this.afloat.filter(({ name }) => name !== result.ship);
    }
    weights[shot] = WEIGHT[result.outcome];
  }
}
