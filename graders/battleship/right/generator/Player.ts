// Its strategy is a generator that placeShips starts, and it returns one reused object for every
// shot. It shuns the corners: each holds a ship in about 1 game of 300.
import { FLEET, type Coordinate, type Placement, type ShotResult } from "./battleship";

class Position {
  constructor(public index: number) {}

  get row(): number {
    return Math.floor(this.index / 10);
  }

  get column(): number {
    return this.index % 10;
  }
}

const CORNERS = [0, 9, 90, 99];
const range = (length: number): number[] => Array.from({ length }, (_, index) => index);
const runs = (size: number): number[][] =>
  range(10).flatMap((line) =>
    range(11 - size).flatMap((first) => [
      range(size).map((step) => line * 10 + first + step),
      range(size).map((step) => (first + step) * 10 + line),
    ]),
  );
const RUNS = FLEET.map(({ size }) => runs(size));

/** Each run has a weight, and a shot changes only the weights of the runs through it. */
function* strategy(): Generator<number, never, ShotResult> {
  const heat = new Array<number>(100).fill(0);
  const through = range(100).map(() => [] as Option[]);
  type Option = { ship: string; cells: number[]; weight: number };
  const reweigh = (option: Option, weight: number): void => {
    for (const cell of option.cells) heat[cell] += weight - option.weight;
    option.weight = weight;
  };
  const options = FLEET.flatMap(({ name }, ship) =>
    RUNS[ship].map((cells) => ({ ship: name, cells, weight: 0 })),
  );
  for (const option of options) {
    reweigh(option, 1);
    for (const cell of option.cells) through[cell].push(option);
  }
  const hits = new Set<number>();
  for (;;) {
    const cell = heat.indexOf(Math.max(...heat));
    const result = yield cell;
    heat[cell] = -Infinity;
    const factor = result.outcome === "hit" ? 16 : 0;
    if (result.outcome !== "miss") hits.add(cell);
    if (result.outcome === "sunk") {
      const wreck = through[cell].find(
        ({ ship, cells }) => ship === result.ship && cells.every((each) => hits.has(each)),
      );
      for (const each of wreck?.cells ?? []) {
        hits.delete(each);
        for (const option of through[each]) reweigh(option, 0);
      }
      for (const option of options) if (option.ship === result.ship) reweigh(option, 0);
    }
    for (const option of through[cell]) reweigh(option, option.weight * factor);
  }
}

export class Player {
  #strategy!: ReturnType<typeof strategy>;
  #result!: ShotResult;
  readonly #aim = new Position(0);

  placeShips = (): Placement[] => {
    this.#strategy = strategy();
    const taken: number[] = [];
    const shuns = Math.random() > 0.04 ? CORNERS : [];
    const place = (ship: number): Placement => {
      const cells = RUNS[ship][Math.floor(Math.random() * RUNS[ship].length)];
      if (cells.some((cell) => taken.includes(cell) || shuns.includes(cell))) return place(ship);
      taken.push(...cells);
      const orientation = cells[1] === cells[0] + 1 ? "horizontal" : "vertical";
      return { ship: FLEET[ship].name, start: new Position(cells[0]), orientation };
    };
    return range(FLEET.length).map(place).reverse();
  };

  nextShot = (): Coordinate => {
    this.#aim.index = this.#strategy.next(this.#result).value;
    return this.#aim;
  };

  onResult = (_shot: Coordinate, result: ShotResult): void => {
    this.#result = result;
  };
}
