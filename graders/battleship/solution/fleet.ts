import { BOARD_SIZE, FLEET, type Coordinate, type Placement } from "./battleship";

/** A place where a ship could lie. Its cells are numbered along the rows. */
export type Spot = { orientation: Placement["orientation"]; cells: number[] };

export function coordinateOf(cell: number): Coordinate {
  return { row: Math.floor(cell / BOARD_SIZE), column: cell % BOARD_SIZE };
}

function spotsFor(size: number): Spot[] {
  const spots: Spot[] = [];
  for (let line = 0; line < BOARD_SIZE; line++) {
    for (let first = 0; first + size <= BOARD_SIZE; first++) {
      const across: number[] = [];
      const down: number[] = [];
      for (let step = first; step < first + size; step++) {
        across.push(line * BOARD_SIZE + step);
        down.push(step * BOARD_SIZE + line);
      }
      spots.push({ orientation: "horizontal", cells: across });
      spots.push({ orientation: "vertical", cells: down });
    }
  }
  return spots;
}

export const SHIPS = FLEET.map(({ name, size }) => ({ name, spots: spotsFor(size) }));

export function randomFleet(): Placement[] {
  const taken = new Set<number>();
  return SHIPS.map(({ name, spots }) => {
    let spot: Spot;
    do spot = spots[Math.floor(Math.random() * spots.length)]!;
    while (spot.cells.some((cell) => taken.has(cell)));
    for (const cell of spot.cells) taken.add(cell);
    return { ship: name, start: coordinateOf(spot.cells[0]!), orientation: spot.orientation };
  });
}
