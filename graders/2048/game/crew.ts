// Runs in a worker: the game's two steps, done by the student's functions or by our stand-ins.
import { deriveSeed, seededRandom, show, StudentFault } from "gradebox";
import type { Entrant, Failure, FunctionSubject, Sandbox } from "gradebox";
import type { Offer } from "../adapters/boards.js";
import { expectOffer, offerIn } from "../checks/next-value.js";
import { freePlaces, LANES, lineOf, PLACES, textOf, withTiles } from "../rules/grid.js";
import type { Direction, Grid, Tile } from "../rules/grid.js";
import { afterLineMove } from "../rules/moves.js";
import * as subjects from "../subjects.js";

const SUBJECTS = {
  moveAndMergeEqual: subjects.moveAndMergeEqual,
  nextValue: subjects.nextValueInGame,
  addNewValue: subjects.addNewValue,
  moveValuesInRowOrColumn: subjects.moveValuesInRowOrColumn,
  moveValues: subjects.moveValues,
};

export type FunctionName = keyof typeof SUBJECTS;
export const FUNCTION_NAMES = Object.keys(SUBJECTS) as FunctionName[];
type TypeOf<Name extends FunctionName> = NonNullable<(typeof SUBJECTS)[Name]["type"]>;

export interface Moved {
  grid: Grid;
  /** What the function returned, which a faulty one may get wrong. */
  moved: boolean;
}

/** A function that cannot go on, and why. */
export interface Trouble {
  name: FunctionName;
  failure: Failure;
}

export function explain({ reason, actual, location }: Failure): string {
  const details = [
    actual && `It gave ${actual}.`,
    location && `(${location.file}:${location.line})`,
  ];
  return [reason, ...details].filter(Boolean).join(" ");
}

export class Breakdown extends Error {
  constructor(readonly trouble: Trouble) {
    super(trouble.failure.reason);
  }
}

const MAX_TILE = 2 ** 24;

/** Each stand-in calls the student's function below it, so that a first finished one is already in play. */
export class Crew {
  readonly #sandboxes = new Map<FunctionName, Sandbox<unknown>>();
  readonly #random: () => number;

  constructor(
    private readonly entrant: Entrant,
    private readonly seed: number,
    private readonly standIns: readonly FunctionName[],
  ) {
    this.#random = seededRandom(deriveSeed(seed, "stand-in"));
  }

  addTile(grid: Grid): Grid {
    return this.write(grid, this.offer(grid));
  }

  offer(grid: Grid): Offer {
    if (this.standIns.includes("nextValue")) {
      const free = freePlaces(grid);
      const place = free[Math.floor(this.#random() * free.length)];
      return place === undefined ? null : [place, this.#random() < 0.1 ? 4 : 2];
    }
    return this.#using("nextValue", ({ subject }) => {
      const answer = subject(textOf(grid));
      expectOffer({ fail: this.#fail }, grid, answer);
      return offerIn(answer);
    });
  }

  write(grid: Grid, offer: Offer): Grid {
    if (this.standIns.includes("addNewValue"))
      return offer ? withTiles(grid, [offer[0]], [offer[1]]) : grid;
    return this.#using("addNewValue", ({ subject }) =>
      this.#tiles(subject(textOf(grid), offer)?.cells),
    );
  }

  move(grid: Grid, direction: Direction): Moved {
    if (!this.standIns.includes("moveValues")) {
      return this.#using("moveValues", ({ subject }) =>
        this.#moved(subject(textOf(grid), direction)),
      );
    }
    return LANES.reduce<Moved>(
      (before, lane) => {
        const after = this.moveLine(before.grid, direction, lane);
        return { grid: after.grid, moved: before.moved || after.moved };
      },
      { grid, moved: false },
    );
  }

  moveLine(grid: Grid, direction: Direction, lane: number): Moved {
    if (!this.standIns.includes("moveValuesInRowOrColumn")) {
      return this.#using("moveValuesInRowOrColumn", ({ subject }) =>
        this.#moved(subject(textOf(grid), direction, lane)),
      );
    }
    const places = lineOf(direction, lane);
    const after = this.standIns.includes("moveAndMergeEqual")
      ? afterLineMove(grid, places)
      : withTiles(grid, places, this.#merged(places.map((place) => grid[place] as Tile)));
    return { grid: after, moved: places.some((place) => after[place] !== grid[place]) };
  }

  /** Ends its sandboxes, and returns what they printed. */
  close(): string {
    const open = [...this.#sandboxes.values()];
    const printed = open.map((sandbox) => sandbox.takePrinted()).join("");
    for (const sandbox of open) sandbox.close();
    return printed;
  }

  #merged(line: Tile[]): Tile[] {
    return this.#using("moveAndMergeEqual", ({ subject }) => {
      const packed = subject(line, (tile) => tile * 2);
      if (Array.isArray(packed) && packed.length <= line.length) return packed.map(this.#tile);
      return this.#fail(`For ${show(line)}, it returned ${show(packed)}.`);
    });
  }

  #using<Name extends FunctionName, Result>(
    name: Name,
    use: (sandbox: Sandbox<TypeOf<Name>>) => Result,
  ): Result {
    try {
      if (!this.#sandboxes.has(name)) {
        const subject = SUBJECTS[name] as FunctionSubject<(...args: never[]) => unknown>;
        this.#sandboxes.set(
          name,
          this.entrant.open(subject, { seed: deriveSeed(this.seed, name) }) as Sandbox<unknown>,
        );
      }
      return use(this.#sandboxes.get(name) as Sandbox<TypeOf<Name>>);
    } catch (error) {
      throw error instanceof StudentFault ? new Breakdown({ name, failure: error.failure }) : error;
    }
  }

  #moved(answer: readonly unknown[] | undefined): Moved {
    return { grid: this.#tiles(answer?.[1]), moved: Boolean(answer?.[0]) };
  }

  #tiles(cells: unknown): Grid {
    return PLACES.map((place) => this.#tile(Object(cells)[place]));
  }

  readonly #tile = (value: unknown): Tile => {
    const isTile =
      typeof value === "number" && Number.isInteger(value) && value > 0 && value <= MAX_TILE;
    return isTile || value === null
      ? value
      : this.#fail(`It put ${show(value)} in a cell, which must hold a tile or null.`);
  };

  readonly #fail = (failure: Failure | string): never => {
    throw this.entrant.fault(failure);
  };
}
