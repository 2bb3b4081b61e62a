// A practice game for wolves, in the sandbox. It keeps to the world's rules, so a Wolf that tracks
// its position or its pack sees nothing impossible, but strangers crowd it far more than usual.
import type { AdapterTools } from "gradebox";
import type { Critter } from "../../../assignments/critters/critter.js";
import { channelsOf, constantName, requireMethod } from "./support/answers.js";
import { after, COMPASS, Senses, type Place } from "./support/senses.js";

export interface PracticeSetup {
  seed: number;
  width: number;
  height: number;
  starts: [x: number, y: number][];
  /** The chance that a wolf loses a fight with a stranger. The last wolf never does. */
  danger: number;
}

/** One call of a Wolf's method, and the situation that it was made in. */
export interface Question {
  method: keyof Critter | "new";
  round: number;
  place: Place;
  /** The neighbours for a move, clockwise from the north, or the opponent for a fight. */
  told: string[];
}

export interface Practice {
  /** Plays on, and returns each answer not heard before, with the question that drew it. */
  play(rounds: number): [Question, unknown][];
  lastQuestion(): Question;
}

interface Runner {
  wolf: Critter;
  place: Place;
  character: string;
  isAlive: boolean;
}

const STRANGERS = ["S", "B", "L", "T", "S", "B", "L", "T", "W", ".", "?", "w", "7", " ", "é", "🐺"];
const CROWDING = [0, 0, 0, 0.25, 0.25, 0.75, 1];
const AMBUSH_CHANCE = 0.1;
/** All colours count as one answer, since a Wolf may make a new one every time. */
const ANY_COLOR = Symbol();

export function practice(
  Wolf: new () => Critter,
  tools: AdapterTools,
): new (setup: PracticeSetup) => Practice {
  return class {
    readonly #setup: PracticeSetup;
    readonly #random: () => number;
    readonly #cells = new Map<number, Runner>();
    readonly #heard = {
      fight: new Set(),
      getColor: new Set(),
      getMove: new Set(),
      toString: new Set(),
    };
    #pack: Runner[] = [];
    #news: [Question, unknown][] = [];
    #round = 0;
    #question!: Question;

    constructor(setup: PracticeSetup) {
      this.#setup = setup;
      this.#random = tools.seededRandom(setup.seed);
    }

    lastQuestion(): Question {
      return this.#question;
    }

    play(rounds: number): [Question, unknown][] {
      this.#news = [];
      if (this.#round === 0) this.#release();
      for (let played = 0; played < rounds; played++) {
        this.#round++;
        const order = this.#pack;
        for (let index = order.length - 1; index > 0; index--) {
          const other = Math.floor(this.#random() * (index + 1));
          const moved = order[index]!;
          order[index] = order[other]!;
          order[other] = moved;
        }
        for (const runner of order) if (runner.isAlive) this.#takeTurn(runner);
        this.#pack = order.filter(({ isAlive }) => isAlive);
      }
      return this.#news;
    }

    #release(): void {
      const { width, height, starts } = this.#setup;
      for (const [x, y] of starts) {
        const place = { x, y, width, height };
        this.#question = { method: "new", round: 0, place, told: [] };
        const runner = { wolf: new Wolf(), place, character: "", isAlive: true };
        this.#pack.push(runner);
        this.#cells.set(cellOf(place), runner);
      }
      for (const runner of this.#pack) {
        this.#readCharacter(runner);
        this.#ask(runner, "getColor", []);
      }
    }

    #takeTurn(runner: Runner): void {
      const crowding = this.#pick(CROWDING);
      const around = COMPASS.map((direction) => {
        const mate = this.#cells.get(cellOf(after(runner.place, direction)));
        return mate?.character ?? (this.#random() < crowding ? this.#pick(STRANGERS) : ".");
      });
      const move = this.#ask(
        runner,
        "getMove",
        around,
        new Senses(runner.place, [...around, runner.character]),
      );
      this.#cells.delete(cellOf(runner.place));
      runner.place = after(runner.place, move);
      this.#readCharacter(runner);
      const mate = this.#cells.get(cellOf(runner.place));
      const met = around[COMPASS.indexOf(move as number)] ?? ".";
      this.#cells.set(cellOf(runner.place), runner);
      if (mate) this.#fightMate(runner, mate);
      else if (met !== ".") this.#fightStranger(runner, met);
      else if (this.#random() < AMBUSH_CHANCE) this.#fightStranger(runner, this.#pick(STRANGERS));
      if (runner.isAlive) this.#ask(runner, "getColor", []);
    }

    #fightMate(runner: Runner, mate: Runner): void {
      this.#readCharacter(mate);
      this.#ask(runner, "fight", [mate.character], mate.character);
      this.#ask(mate, "fight", [runner.character], runner.character);
      const [winner, loser] = this.#random() < 0.5 ? [runner, mate] : [mate, runner];
      loser.isAlive = false;
      this.#cells.set(cellOf(winner.place), winner);
    }

    #fightStranger(runner: Runner, stranger: string): void {
      this.#readCharacter(runner);
      this.#ask(runner, "fight", [stranger], stranger);
      if (this.#cells.size === 1 || this.#random() >= this.#setup.danger) return;
      runner.isAlive = false;
      this.#cells.delete(cellOf(runner.place));
    }

    #readCharacter(runner: Runner): void {
      const character = this.#ask(runner, "toString", []);
      runner.character = typeof character === "string" ? character : "?";
    }

    #ask(
      { wolf, place }: Runner,
      method: keyof Critter,
      told: string[],
      argument?: unknown,
    ): unknown {
      this.#question = { method, round: this.#round, place, told };
      requireMethod(wolf, method);
      const answer =
        argument === undefined
          ? (wolf[method] as () => unknown)()
          : wolf[method](argument as never);
      const name =
        method === "getColor"
          ? channelsOf(answer) && "Color"
          : method === "toString"
            ? undefined
            : constantName(answer);
      const key = name === "Color" ? ANY_COLOR : answer;
      if (!this.#heard[method].has(key)) {
        this.#heard[method].add(key);
        this.#news.push([this.#question, name ? tools.word(name) : answer]);
      }
      return answer;
    }

    #pick<Item>(items: Item[]): Item {
      return items[Math.floor(this.#random() * items.length)]!;
    }
  };
}

function cellOf({ x, y, width }: Place): number {
  return y * width + x;
}
