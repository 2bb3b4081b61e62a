// A practice game for wolves, in the sandbox. It keeps to the world's rules, so a Wolf that tracks
// its position or its pack sees nothing impossible, but strangers crowd it far more than usual.
import type { AdapterTools } from "gradebox";
import { Color, type Critter } from "../../../assignments/critters/critter.js";
import { METHODS } from "../world/protocol.js";
import { channelsOf, constantName, requireMethod } from "./support/answers.js";
import { excused, type Excuses } from "./support/excuses.js";
import { cellBeside, Senses, sideOf } from "./support/senses.js";

export interface PracticeSetup {
  seed: number;
  width: number;
  height: number;
  starts: [x: number, y: number][];
  /** The chance that a wolf loses a fight with a stranger. The last wolf never does. */
  danger?: number;
  /** The rounds between which no stranger comes near, as late in a real game. */
  lull?: [from: number, to: number];
}

/** One call of a Wolf's method, and the situation that it was made in. */
export interface Question {
  method: keyof Critter | "new";
  round: number;
  place: { x: number; y: number; width: number; height: number };
  /** The neighbours for a move, clockwise from the north, or the opponent for a fight. */
  told: string[];
}

/** Each answer not heard before, with the question that drew it. */
export type News = [Question, unknown][];

interface Runner {
  wolf: Critter;
  cell: number;
  character: string;
  color: unknown;
  isAlive: boolean;
}

const STRANGERS = ["S", "B", "L", "T", "S", "B", "L", "T", "W", ".", "?", "w", "7", " ", "é", "🐺"];
const CROWDING = [0, 0, 0, 0.25, 0.25, 0.75, 1];
const [GET_MOVE, FIGHT, GET_COLOR, TO_STRING] = [0, 1, 2, 3];
const AMBUSH_CHANCE = 0.2;
const NOBODY = [".", ".", ".", "."];
/** All colours count as one answer, since a Wolf may make a new one every time. */
const ANY_COLOR = Symbol();

class PracticeGame {
  private readonly random: () => number;
  private readonly cells: (Runner | undefined)[];
  private readonly heard = {
    fight: new Set(),
    getColor: new Set(),
    getMove: new Set(),
    toString: new Set(),
  };
  private pack: Runner[] = [];
  private living = 0;
  private news: News = [];
  private round = 0;
  // The question at hand is kept in pieces, as a game asks 75,000 of them.
  private cell = 0;
  private told: string[] = [];

  constructor(
    private readonly newWolf: () => Critter,
    private readonly tools: AdapterTools,
    private readonly setup: PracticeSetup,
    private readonly running: Int32Array,
  ) {
    this.random = tools.seededRandom(setup.seed);
    this.cells = new Array<undefined>(setup.width * setup.height).fill(undefined);
  }

  lastQuestion(): Question {
    const {
      round,
      cell,
      told,
      setup: { width, height },
    } = this;
    return {
      method: METHODS[this.running[0]!] ?? "new",
      round,
      told,
      place: { x: cell % width, y: Math.floor(cell / width), width, height },
    };
  }

  play(rounds: number): News {
    this.news = [];
    if (this.round === 0) this.release();
    const [from, to] = this.setup.lull ?? [0, 0];
    for (let played = 0; played < rounds; played++) {
      const isQuiet = ++this.round > from && this.round < to;
      const { pack } = this;
      // A round may start with any wolf, as in the real world.
      const first = Math.floor(this.random() * pack.length);
      for (let turn = 0; turn < pack.length; turn++) {
        const runner = pack[(first + turn) % pack.length]!;
        if (runner.isAlive) this.takeTurn(runner, isQuiet);
      }
      if (this.living < pack.length) this.pack = pack.filter(({ isAlive }) => isAlive);
    }
    return this.news;
  }

  private release(): void {
    for (const [x, y] of this.setup.starts) {
      this.cell = y * this.setup.width + x;
      this.running[0] = -1;
      const runner = {
        wolf: this.newWolf(),
        cell: this.cell,
        character: "",
        color: ANY_COLOR,
        isAlive: true,
      };
      METHODS.forEach((method, index) => {
        this.ask(index, runner, NOBODY);
        requireMethod(runner.wolf, method);
      });
      this.living = this.pack.push(runner);
      this.cells[runner.cell] = runner;
    }
    for (const runner of this.pack) {
      this.readCharacter(runner);
      this.readColor(runner);
    }
  }

  /** A stranger may stand wherever no mate does. */
  private seen(mate: Runner | undefined, crowding: number): string {
    const character = mate === undefined ? "" : mate.character;
    if (character !== "") return character;
    return crowding > 0 && this.random() < crowding ? this.pick(STRANGERS) : ".";
  }

  private takeTurn(runner: Runner, isQuiet: boolean): void {
    const {
      cells,
      setup: { width, height },
    } = this;
    const { cell, wolf } = runner;
    const x = cell % width;
    const north = cells[cell < width ? cell + cells.length - width : cell - width];
    const east = cells[x === width - 1 ? cell - x : cell + 1];
    const south = cells[(cell + width) % cells.length];
    const west = cells[x === 0 ? cell + width - 1 : cell - 1];
    let around = NOBODY;
    if (!isQuiet || north || east || south || west) {
      const crowding = isQuiet ? 0 : this.pick(CROWDING);
      // Not `map`, whose arrays change their kind once it is optimised, which undoes its callers.
      around = [
        this.seen(north, crowding),
        this.seen(east, crowding),
        this.seen(south, crowding),
        this.seen(west, crowding),
      ];
    }
    this.ask(GET_MOVE, runner, around);
    const move = wolf.getMove(new Senses(cell, width, height, around, runner.character));
    if (!this.heard.getMove.has(move)) this.report("getMove", move, constantName(move));
    const side = sideOf(move);
    cells[cell] = undefined;
    runner.cell = cellBeside(cell, side, width, height);
    const mate = cells[runner.cell];
    cells[runner.cell] = runner;
    this.readCharacter(runner);
    if (mate) this.fightMate(runner, mate);
    else if (!isQuiet) this.meetStranger(runner, around[side] ?? ".");
    if (runner.isAlive) this.readColor(runner);
  }

  private meetStranger(runner: Runner, steppedOn: string): void {
    if (steppedOn !== ".") this.fightStranger(runner, steppedOn);
    else if (this.random() < AMBUSH_CHANCE) this.fightStranger(runner, this.pick(STRANGERS));
  }

  private fightMate(runner: Runner, mate: Runner): void {
    this.readCharacter(mate);
    this.fight(runner, mate.character);
    this.fight(mate, runner.character);
    const isWon = this.random() < 0.5;
    this.remove(isWon ? mate : runner);
    this.cells[runner.cell] = isWon ? runner : mate;
  }

  private fightStranger(runner: Runner, stranger: string): void {
    this.readCharacter(runner);
    this.fight(runner, stranger);
    if (this.living > 1 && this.random() < (this.setup.danger ?? 0)) this.remove(runner);
  }

  private remove(runner: Runner): void {
    runner.isAlive = false;
    this.living--;
    this.cells[runner.cell] = undefined;
  }

  private fight(runner: Runner, opponent: string): void {
    this.ask(FIGHT, runner, [opponent]);
    const attack = runner.wolf.fight(opponent);
    if (!this.heard.fight.has(attack)) this.report("fight", attack, constantName(attack));
  }

  private readCharacter(runner: Runner): void {
    this.ask(TO_STRING, runner, NOBODY);
    const character: unknown = runner.wolf.toString();
    if (character === runner.character && character !== "") return;
    if (!this.heard.toString.has(character)) this.report("toString", character, undefined);
    runner.character = typeof character === "string" ? character : "?";
  }

  private readColor(runner: Runner): void {
    this.ask(GET_COLOR, runner, NOBODY);
    const color = runner.wolf.getColor();
    if (color === runner.color) return;
    runner.color = color;
    const answer = color instanceof Color || channelsOf(color) ? ANY_COLOR : color;
    if (!this.heard.getColor.has(answer))
      this.report("getColor", answer, answer === ANY_COLOR ? "Color" : undefined);
  }

  private ask(method: number, { cell }: Runner, told: string[]): void {
    this.running[0] = method;
    this.cell = cell;
    this.told = told;
  }

  private report(method: keyof Critter, answer: unknown, name: string | undefined): void {
    this.heard[method].add(answer);
    this.news.push([this.lastQuestion(), name ? this.tools.word(name) : answer]);
  }

  private pick<Item>(items: Item[]): Item {
    return items[Math.floor(this.random() * items.length)]!;
  }
}

/**
 * A message plays that many rounds and gives the News, and 0 asks for the last Question. The memory
 * holds the place in METHODS of the one that is running, which can be read even if it never returns.
 */
export function practice(Wolf: new () => Critter, tools: AdapterTools) {
  return (memory: Int32Array, setup: PracticeSetup, excuses: Excuses) => {
    const game = new PracticeGame(() => excused(new Wolf(), excuses), tools, setup, memory);
    return (rounds: number) => (rounds > 0 ? game.play(rounds) : game.lastQuestion());
  };
}
