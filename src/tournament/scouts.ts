import type { Facts } from "../checks/games/facts.js";
import { Scout, type Scouting } from "../checks/games/scouting.js";
import type { Competitor, Pairing } from "./types.js";

/** Sets each entrant's games beside those of the class, less the landmarks. */
export class ClassScouts {
  readonly #own: Scout[];
  readonly #class = new Scout();

  constructor(private readonly entrants: readonly Competitor[]) {
    this.#own = entrants.map(() => new Scout());
  }

  add(seats: Pairing, facts: readonly Facts[] = []): void {
    facts.forEach((own, seat) => {
      const entrant = seats[seat]!;
      this.#own[entrant]!.add(own);
      if (!this.entrants[entrant]!.landmark) this.#class.add(own);
    });
  }

  reports(): (Scouting | undefined)[] {
    return this.#own.map((scout) => scout.report(this.#class));
  }
}
