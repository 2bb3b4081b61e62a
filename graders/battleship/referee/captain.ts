import {
  deriveSeed,
  exportedClass,
  seededRandom,
  show,
  StudentFault,
  type Channel,
  type Entrant,
  type Failure,
  type Sandbox,
} from "gradebox";
import {
  CELLS,
  coordinateOf,
  FLEET,
  isOnBoard,
  type Ship,
  type ShotResult,
} from "../rules/board.js";
import type { Ocean } from "../rules/ocean.js";
import { drawShots } from "./drawing.js";
import { cpuSecondsFor } from "./limits.js";
import { Order, ORIENTATIONS } from "./orders.js";
import { isCoordinate, readFleet, WHOLE_NUMBERS } from "./read-fleet.js";

export const player = exportedClass("Player", "Player", { through: "bridge.bridge" });

const SHOTS_SHOWN = 2;
const PRINTED_SHOWN = 2_000;
const RAN_OUT =
  "Has your list of cells run out? A ship may lie on any cell that you have not shot at, even beside a sunk one.";

const KEEP_NOTES = "Note every cell that you shoot at, and look it up just before you shoot.";
const ON_BOARD =
  "Rows and columns run from 0 to 9, so a cell on the edge has fewer than four neighbours.";
const SHAPE =
  "Return an object such as { row: 3, column: 7 }, with these two names and no fractions.";

function orderFor(result: ShotResult): number {
  if (result.outcome !== "sunk") return result.outcome === "hit" ? Order.Hit : Order.Miss;
  return Order.Sunk + FLEET.findIndex(({ name }) => name === result.ship);
}

function methodOf(order: number): string {
  if (order === Order.NewPlayer) return "the constructor";
  if (order === Order.PlaceShips) return "placeShips";
  return order === Order.NextShot ? "nextShot" : "onResult";
}

/** A sandboxed Player, for one game after another. It throws StudentFault at any broken rule. */
export class Captain {
  /** How many games have begun since the player was loaded. */
  games = 0;
  /** How the call of `placeShips` reads in a failure, if it is not an ordinary one. */
  placing: string | undefined;
  #sandbox!: Sandbox<unknown>;
  #channel!: Channel;
  /** A sandbox that was stopped in a call can take no more. */
  #isStopped = false;
  #reloads = 0;

  constructor(
    readonly entrant: Entrant,
    private readonly options: { seed: number; games: number },
  ) {
    this.#load(options.seed);
  }

  /** Whether loading the player draws random numbers, which may then shape all games of that load. */
  static drawsAtLoad(entrant: Entrant, seed: number): boolean {
    const captain = new Captain(entrant, { seed, games: 1 });
    const next = captain.#channel.signal(Order.Draw);
    captain.close();
    return next !== seededRandom(seed)();
  }

  newGame(): void {
    if (this.#isStopped) {
      this.close();
      this.#load(deriveSeed(this.options.seed, "reload", ++this.#reloads));
    }
    this.games++;
    this.placing = undefined;
    // A failure shows only what its own game printed.
    this.#sandbox.takePrinted();
    this.#order(Order.NewPlayer, () => ({ calls: this.#opening() }));
  }

  placeShips(): Ship[] {
    const scene = (): Partial<Failure> => ({ calls: [...this.#opening(), "player.placeShips()"] });
    const isWritten = this.#order(Order.PlaceShips, scene) === 0;
    const fleet = readFleet(isWritten ? this.#writtenFleet() : this.#lastAnswer());
    if (Array.isArray(fleet)) return fleet;
    throw this.#fault("placeShips", { ...fleet, ...scene() });
  }

  /** Asks for a shot, fires it, and tells the player the result. */
  fireAt(ocean: Ocean): void {
    const scene = (...next: string[]): Partial<Failure> => ({
      calls: [...this.#story(ocean), ...next],
      drawing: drawShots(ocean),
    });
    const aiming = (): Partial<Failure> => scene("player.nextShot()");
    const cell = CELLS[this.#order(Order.NextShot, aiming)];
    if (cell === undefined)
      throw this.#fault("nextShot", { ...aiming(), ...this.#strayShot(ocean) });
    if (ocean.isShot(cell)) {
      throw this.#fault("nextShot", {
        ...aiming(),
        reason: `Shot ${ocean.shots.length + 1} repeats shot ${ocean.shots.indexOf(cell) + 1}.`,
        expected: "a cell that has not been shot at",
        actual: show(coordinateOf(cell)),
        drawing: drawShots(ocean, coordinateOf(cell)),
        hint: KEEP_NOTES,
      });
    }
    this.#order(orderFor(ocean.shoot(cell)), scene);
  }

  sink(ocean: Ocean): void {
    while (ocean.afloat > 0) this.fireAt(ocean);
  }

  /** Puts the player's copy of FLEET right. If that was needed, it returns what FLEET held. */
  mendFleet(): string | undefined {
    const held = this.#channel.ask(Order.MendFleet);
    return held === 0 ? undefined : show(held);
  }

  close(): void {
    this.#sandbox.close();
  }

  #load(seed: number): void {
    const cpuSeconds = cpuSecondsFor(this.options.games);
    this.#sandbox = this.entrant.open(player, { seed, cpuSeconds });
    this.#channel = this.#sandbox.connect(4 * FLEET.length);
    this.#isStopped = false;
    this.games = 0;
  }

  #order(order: number, scene: () => Partial<Failure>): number {
    try {
      return this.#channel.signal(order);
    } catch (error) {
      if (!(error instanceof StudentFault)) throw error;
      error.failure = { ...error.failure, ...scene(), printed: this.#printed() };
      error.method = methodOf(order);
      this.#isStopped = error.event.kind === "overran";
      throw error;
    }
  }

  #printed(): string | undefined {
    return this.#sandbox.takePrinted().slice(0, PRINTED_SHOWN) || undefined;
  }

  #fault(method: string, failure: Failure): StudentFault {
    return Object.assign(this.entrant.fault({ ...failure, printed: this.#printed() }), { method });
  }

  #lastAnswer(): unknown {
    return Object(this.#channel.ask(Order.LastAnswer))[0];
  }

  #writtenFleet(): unknown[] {
    const { memory } = this.#channel;
    return FLEET.map((_, index) => ({
      ship: FLEET[memory[4 * index]!]?.name,
      start: { row: memory[4 * index + 1], column: memory[4 * index + 2] },
      orientation: ORIENTATIONS[memory[4 * index + 3]!],
    }));
  }

  #strayShot(ocean: Ocean): Failure {
    const shot = this.#lastAnswer();
    const isOff = isCoordinate(shot) && !isOnBoard(shot);
    return {
      reason: `Shot ${ocean.shots.length + 1} is ${isOff ? "off the board" : "not a coordinate"}.`,
      expected: WHOLE_NUMBERS,
      actual: show(shot),
      drawing: drawShots(ocean, isOff ? shot : undefined),
      hint: shot === undefined && ocean.shots.length > 0 ? RAN_OUT : isOff ? ON_BOARD : SHAPE,
    };
  }

  #opening(): string[] {
    const note = this.games > 1 ? `  // for game ${this.games} in a row` : "";
    return [`const player = new Player()${note}`];
  }

  #story({ shots, results }: Ocean): string[] {
    const skipped = shots.length > SHOTS_SHOWN + 1 ? shots.length - SHOTS_SHOWN : 0;
    const recent = shots.slice(skipped).flatMap((cell, index) => {
      const shot = show(coordinateOf(cell));
      const result = show(results[skipped + index]);
      return [`player.nextShot()  // ${shot}`, `player.onResult(${shot}, ${result})`];
    });
    return [
      ...this.#opening(),
      this.placing ?? "player.placeShips()",
      ...(skipped > 0 ? [`// … ${skipped} shots …`] : []),
      ...recent,
    ];
  }
}
