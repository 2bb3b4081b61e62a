import { StudentFault, type Entrant } from "gradebox";
import type { Ocean } from "../rules/ocean.js";
import { Captain } from "./captain.js";

/** Entrants whose `placeShips` ran out of time or memory. Finding that out takes seconds. */
const stuckPlacers = new WeakSet<Entrant>();

/** Asks for a fleet, and remembers a `placeShips` that does not return. */
export function placeShipsOf(captain: Captain): ReturnType<Captain["placeShips"]> {
  try {
    return captain.placeShips();
  } catch (error) {
    if (error instanceof StudentFault && error.cause.overran) stuckPlacers.add(captain.entrant);
    throw error;
  }
}

/**
 * Games in which only the shooting counts. `placeShips` is still called first, as a player may
 * prepare itself there, but whatever goes wrong in it has cost its points under placement.
 */
export class Gunnery {
  #laterFault: StudentFault | undefined;
  #captain: Captain;
  #placedAtFirst = false;

  constructor(
    private readonly entrant: Entrant,
    private readonly options: { seed: number; games: number },
  ) {
    this.#captain = new Captain(entrant, options);
  }

  /** Plays one game to its end. It returns what FLEET held afterwards, if the shooting changed it. */
  sink(ocean: Ocean): string | undefined {
    this.#prepare();
    this.#captain.mendFleet();
    this.#captain.sink(ocean);
    return this.#captain.mendFleet();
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
      if (error.cause.thrown) captain.placing = "player.placeShips()  // threw";
      if (!error.cause.overran) return;
      captain.close();
      this.#captain = new Captain(this.entrant, this.options);
      this.#prepare();
    }
  }
}
