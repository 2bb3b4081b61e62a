import type { Facts } from "../checks/games/facts.js";
import { Scout, type Scouting } from "../checks/games/scouting.js";
import type { Pairing } from "./schedule/types.js";
import type { Competitor } from "./types.js";

/** Gathers what the games say of each entrant, and of the class, in which landmarks do not count. */
export class Scouts {
  readonly #each: Scout[];
  readonly #class = new Scout();

  constructor(private readonly entrants: readonly Competitor[]) {
    this.#each = entrants.map(() => new Scout());
  }

  add(seats: Pairing, facts: [Facts, Facts]): void {
    seats.forEach((entrant, seat) => {
      this.#each[entrant]!.add(facts[seat]!);
      if (!this.entrants[entrant]!.landmark) this.#class.add(facts[seat]!);
    });
  }

  /** In the order of the entrants. One that finished no game has none. */
  reports(): (Scouting | undefined)[] {
    return this.#each.map((scout) => scout.report(this.#class));
  }
}
