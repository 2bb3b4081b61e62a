import type { Cell, Ship, ShotResult } from "./board.js";
import { Ocean } from "./ocean.js";

export type Seat = 0 | 1;
export type Pair<Item> = [Item, Item];

export const SEATS: Pair<Seat> = [0, 1];
export const otherSeat = (seat: Seat): Seat => (seat === 0 ? 1 : 0);

/** All there is to know of a game. Seat 0 shoots first, and the turn passes after every shot. */
export interface BattleRecord {
  fleets: Pair<Ship[]>;
  shots: Cell[];
}

export interface Turn {
  seat: Seat;
  cell: Cell;
  result: ShotResult;
}

export class Battle {
  /** Each seat's own waters. */
  readonly oceans: Pair<Ocean>;

  constructor({ fleets, shots }: BattleRecord) {
    this.oceans = [new Ocean(fleets[0]), new Ocean(fleets[1])];
    for (const cell of shots) this.target.shoot(cell);
  }

  get toMove(): Seat {
    return this.oceans[1].shots.length > this.oceans[0].shots.length ? 1 : 0;
  }

  /** The waters that the next shot falls in. */
  get target(): Ocean {
    return this.oceans[otherSeat(this.toMove)];
  }

  get winner(): Seat | undefined {
    return SEATS.find((seat) => this.oceans[otherSeat(seat)].afloat === 0);
  }

  get turns(): Turn[] {
    const length = this.oceans[0].shots.length + this.oceans[1].shots.length;
    return Array.from({ length }, (_, index) => {
      const seat = SEATS[index % 2]!;
      const { shots, results } = this.oceans[otherSeat(seat)];
      return { seat, cell: shots[index >> 1]!, result: results[index >> 1]! };
    });
  }

  get record(): BattleRecord {
    const fleets: Pair<Ship[]> = [this.oceans[0].fleet, this.oceans[1].fleet];
    return { fleets, shots: this.turns.map(({ cell }) => cell) };
  }
}
