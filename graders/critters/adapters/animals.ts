// These run in the sandbox. They give a student's class what it takes, and name what it answers.
import type { AdapterTools } from "gradebox";
import { Color, type Critter } from "../../../assignments/critters/critter.js";
import { channelsOf, constantName, requireMethod } from "./support/answers.js";
import { cellBeside, Senses, sideOf } from "./support/senses.js";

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

const [WIDTH, HEIGHT] = [60, 50];
/** Close to a corner, so that even a short walk crosses an edge. */
const START = 2 * WIDTH + 2;
const SIDE_NAMES = ["NORTH", "EAST", "SOUTH", "WEST", "CENTER"];

class Walker {
  private cell = START;

  constructor(
    readonly critter: Critter,
    private readonly character: string,
  ) {}

  move(around: string): unknown {
    const move = this.critter.getMove(new Senses(this.cell, WIDTH, HEIGHT, around, this.character));
    this.cell = cellBeside(this.cell, sideOf(move), WIDTH, HEIGHT);
    return move;
  }

  /** The move as text, for answers that come by the thousand. */
  namedMove(): string {
    const move = this.move("....");
    return SIDE_NAMES[sideOf(move)] ?? constantName(move) ?? `the ${typeof move} ${String(move)}`;
  }
}

function walkerOf(Student: CritterClass, args: Argument[]): Walker {
  const critter = new Student(
    ...args.map((each) => (Array.isArray(each) ? new Color(...each) : each)),
  );
  return new Walker(critter, typeof args[0] === "number" ? "L" : args[0] ? "T" : "B");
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
      this.#walker = walkerOf(Student, args);
    }

    getMove(around: string): unknown {
      requireMethod(this.#walker.critter, "getMove");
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
      this.#walker = walkerOf(Student, args);
    }

    walk(moves: number): string {
      return Array.from({ length: moves }, () => this.#walker.namedMove()).join();
    }
  };
}
