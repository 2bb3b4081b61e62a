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

export interface Start {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** What happens after each move of a walk: other calls, or a move of a second critter. */
export type Interruption = "fight" | "getColor" | "toString" | "company";

/** Close to a corner, so that even a short walk crosses an edge. */
const START: Start = { x: 2, y: 2, width: 60, height: 50 };
const SIDE_NAMES = ["NORTH", "EAST", "SOUTH", "WEST", "CENTER"];

class Walker {
  private start = START;
  private cell = START.y * START.width + START.x;

  constructor(
    readonly critter: Critter,
    private readonly character: string,
  ) {}

  startAt(start: Start): void {
    this.start = start;
    this.cell = start.y * start.width + start.x;
  }

  move(around: string): unknown {
    const { width, height } = this.start;
    const move = this.critter.getMove(new Senses(this.cell, width, height, around, this.character));
    this.cell = cellBeside(this.cell, sideOf(move), width, height);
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

export interface Hiking {
  /** Lists the moves with commas between. */
  walk(moves: number, start?: Start): string;
  walkAmid(moves: number, interruptions: Interruption[]): string;
}

/** A critter that walks many moves in one call. */
export function hiking(Student: CritterClass): new (...args: Argument[]) => Hiking {
  return class {
    readonly #args: Argument[];
    readonly #walker: Walker;

    constructor(...args: Argument[]) {
      this.#args = args;
      this.#walker = walkerOf(Student, args);
    }

    walk(moves: number, start?: Start): string {
      if (start) this.#walker.startAt(start);
      return Array.from({ length: moves }, () => this.#walker.namedMove()).join();
    }

    walkAmid(moves: number, interruptions: Interruption[]): string {
      const { critter } = this.#walker;
      let company: Walker | undefined;
      return Array.from({ length: moves }, () => {
        const move = this.#walker.namedMove();
        for (const each of interruptions) {
          if (each === "company") (company ??= walkerOf(Student, this.#args)).namedMove();
          else if (each === "fight") critter.fight("S");
          else critter[each]();
        }
        return move;
      }).join();
    }
  };
}
