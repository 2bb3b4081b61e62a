import {
  BOARD_SIZE,
  cellAt,
  FLEET,
  placementOf,
  placesOf,
  sizeOf,
  type Cell,
  type Coordinate,
  type Placement,
  type Ship,
  type ShipName,
} from "./board.js";

/** A fleet that a person is placing, one ship at a time. */
export class Shipyard {
  /** The ship that is being moved. It always lies on the board, but may overlap others. */
  held: Placement | undefined;
  #ships: Ship[] = [];

  /** The ships that are down, in the order of FLEET. */
  get placed(): Ship[] {
    const down = this.#ships.filter(({ name }) => name !== this.held?.ship);
    return FLEET.flatMap(({ name }) => down.filter((ship) => ship.name === name));
  }

  get isReady(): boolean {
    return this.placed.length === FLEET.length;
  }

  get heldCells(): Cell[] {
    return this.held ? placesOf(this.held).map(cellAt) : [];
  }

  /** The first ship that is in the held one's way. */
  get obstacle(): Ship | undefined {
    return this.placed.find(({ cells }) => cells.some((cell) => this.heldCells.includes(cell)));
  }

  placeAll(fleet: Ship[]): void {
    this.#ships = fleet;
    this.held = undefined;
  }

  pickUp(name: ShipName): void {
    const ship = this.#ships.find((each) => each.name === name);
    const start = { row: 0, column: 0 };
    this.held = ship ? placementOf(ship) : { ship: name, start, orientation: "horizontal" };
  }

  move(by: Coordinate): void {
    if (!this.held) return;
    const { ship, start, orientation } = this.held;
    const clamp = (line: number, isAlong: boolean): number =>
      Math.max(0, Math.min(line, BOARD_SIZE - (isAlong ? sizeOf(ship) : 1)));
    this.held.start = {
      row: clamp(start.row + by.row, orientation === "vertical"),
      column: clamp(start.column + by.column, orientation === "horizontal"),
    };
  }

  rotate(): void {
    if (!this.held) return;
    this.held.orientation = this.held.orientation === "vertical" ? "horizontal" : "vertical";
    this.move({ row: 0, column: 0 });
  }

  /** Puts the held ship down, unless another is in its way. */
  drop(): boolean {
    if (!this.held || this.obstacle) return false;
    this.placeAll([...this.placed, { name: this.held.ship, cells: this.heldCells }]);
    return true;
  }

  /** Leaves the held ship where it was before. */
  putBack(): void {
    this.held = undefined;
  }
}
