import { deriveSeed, StudentFault, type Entrant } from "gradebox";
import type { Ocean } from "../rules/ocean.js";
import { Captain } from "./captain.js";

/** Entrants whose `placeShips` ran out of time or memory. Finding that out takes seconds. */
const stuckPlacers = new WeakSet<Entrant>();

/** Asks for a fleet, and remembers a `placeShips` that does not return. */
export function placeShipsOf(captain: Captain): ReturnType<Captain["placeShips"]> {
  try {
    return captain.placeShips();
  } catch (error) {
    if (error instanceof StudentFault && error.event.kind === "overran")
      stuckPlacers.add(captain.entrant);
    throw error;
  }
}

export interface GunneryOptions {
  seed: number;
  games: number;
  /** Loads the player afresh for each game, as a tournament does. */
  fresh?: boolean;
}

/**
 * Games in which only the shooting counts. `placeShips` is still called first, as a player may
 * prepare itself there, but whatever goes wrong in it has cost its points under placement.
 */
export class Gunnery {
  /** What FLEET held after the first game whose shooting changed it. */
  changedFleet: string | undefined;
  #laterFault: StudentFault | undefined;
  #captain: Captain;
  #placedAtFirst = false;
  #reloads = 0;

  constructor(
    private readonly entrant: Entrant,
    private readonly options: GunneryOptions,
  ) {
    this.#captain = new Captain(entrant, options);
  }

  /** How many games the present sandbox has begun. */
  get games(): number {
    return this.#captain.games;
  }

  /** Plays one game to its end. FLEET is whole when the shooting starts, and again afterwards. */
  sink(ocean: Ocean): void {
    if (this.options.fresh && this.#captain.games > 0) {
      this.#captain.close();
      const seed = deriveSeed(this.options.seed, ++this.#reloads);
      this.#captain = new Captain(this.entrant, { seed, games: 1 });
    }
    this.#prepare();
    this.#captain.mendFleet();
    this.#captain.sink(ocean);
    const held = this.#captain.mendFleet();
    this.changedFleet ??= held;
  }

  /** The first fault of a `placeShips` that was fine in the first game. It is given only once. */
  takeLaterFault(): StudentFault | undefined {
    const fault = this.#laterFault;
    if (fault) this.#placedAtFirst = false;
    this.#laterFault = undefined;
    return fault;
  }

  close(): void {
    this.#captain.close();
  }

  #prepare(): void {
    const captain = this.#captain;
    captain.newGame();
    if (stuckPlacers.has(this.entrant)) {
      captain.placing = "// placeShips is left out, because it does not finish";
      return;
    }
    try {
      placeShipsOf(captain);
      this.#placedAtFirst ||= captain.games === 1;
    } catch (error) {
      if (!(error instanceof StudentFault)) throw error;
      if (this.#placedAtFirst) this.#laterFault ??= error;
      if (error.event.kind === "threw") captain.placing = "player.placeShips()  // threw";
      if (error.event.kind === "overran") this.#prepare();
    }
  }
}
