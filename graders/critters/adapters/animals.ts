// These run in the sandbox. They give a student's class what it takes, and name what it answers.
import type { AdapterTools } from "gradebox";
import { Color, type Critter } from "../../../assignments/critters/critter.js";
import { channelsOf, constantName, requireMethod } from "./support/answers.js";
import { after, Senses, type Place } from "./support/senses.js";

export type Rgb = [red: number, green: number, blue: number];
type Argument = number | Rgb;
type CritterClass = new (...args: (number | Color)[]) => Critter;

/** A critter that is asked in plain values. `around` is its neighbours, clockwise from the north. */
export interface Animal {
  getMove(around: string): unknown;
  fight(opponent: string): unknown;
  getColor(): unknown;
  toString(): unknown;
}

/** Close to a corner, so that even a short walk crosses an edge. */
const START: Place = { x: 2, y: 2, width: 60, height: 50 };
const ALONE = "....";

class Walker {
  readonly critter: Critter;
  #place = START;
  readonly #character: string;

  constructor(Student: CritterClass, args: Argument[]) {
    this.critter = new Student(
      ...args.map((each) => (Array.isArray(each) ? new Color(...each) : each)),
    );
    this.#character = Student.name.charAt(0);
  }

  move(around: string): unknown {
    const senses = new Senses(this.#place, around + this.#character);
    const move = requireMethod(this.critter, "getMove").getMove(senses);
    this.#place = after(this.#place, move);
    return move;
  }

  /** The move as text, for answers that come by the thousand. */
  namedMove(): string {
    const move = this.move(ALONE);
    return constantName(move) ?? `the ${typeof move} ${String(move)}`;
  }
}

export function inWords(
  Student: CritterClass,
  { word }: AdapterTools,
): new (...args: Argument[]) => Animal {
  const named = (answer: unknown): unknown => {
    const name = constantName(answer);
    return name ? word(name) : answer;
  };
  return class {
    readonly #walker: Walker;

    constructor(...args: Argument[]) {
      this.#walker = new Walker(Student, args);
    }

    getMove(around: string): unknown {
      return named(this.#walker.move(around));
    }

    fight(opponent: string): unknown {
      return named(requireMethod(this.#walker.critter, "fight").fight(opponent));
    }

    getColor(): unknown {
      const color = requireMethod(this.#walker.critter, "getColor").getColor();
      const channels = channelsOf(color);
      return channels ? word(`new Color(${channels.join(", ")})`) : color;
    }

    toString(): unknown {
      return this.#walker.critter.toString();
    }
  };
}

/** A critter that walks many moves in one call, and lists them with commas between. */
export function hiking(
  Student: CritterClass,
): new (...args: Argument[]) => { walk(moves: number): string } {
  return class {
    readonly #walker: Walker;

    constructor(...args: Argument[]) {
      this.#walker = new Walker(Student, args);
    }

    walk(moves: number): string {
      return Array.from({ length: moves }, () => this.#walker.namedMove()).join();
    }
  };
}

/** The directions of a new Lion's runs, numbered from 1, from `first` to `last`. */
export function picks(Lion: CritterClass): (steps: number, first: number, last: number) => string {
  return (steps, first, last) => {
    const lion = new Walker(Lion, [steps]);
    let directions = "";
    for (let move = 0; move <= (last - 1) * steps; move++) {
      const direction = lion.namedMove();
      if (move % steps !== 0 || move < (first - 1) * steps) continue;
      directions = directions ? `${directions} then ${direction}` : direction;
    }
    return directions;
  };
}

/** The direction of a Lion's next run. One Lion lasts a game, which makes each draw cheap. */
export function nextPick(Lion: CritterClass): (steps: number) => string {
  let lion: Walker | undefined;
  let movesLeft = 0;
  return (steps) => {
    if (!lion || movesLeft < steps) [lion, movesLeft] = [new Walker(Lion, [steps]), 1000];
    const direction = lion.namedMove();
    for (let move = 1; move < steps; move++) lion.namedMove();
    movesLeft -= steps;
    return direction;
  };
}
