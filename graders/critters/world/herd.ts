import { show, StudentFault, type Channel, type Entrant, type Sandbox } from "gradebox";
import type { HerdAdapter } from "../adapters/herd.js";
import { MOVES, type Board } from "./board.js";
import * as characters from "./characters.js";
import {
  ANSWERED,
  Attack,
  EMPTY,
  Head,
  isCharacter,
  Message,
  Move,
  Slot,
  TO_STRING_THREW,
} from "./protocol.js";
import type { Birth, Method } from "./protocol.js";
import { classOf, type Kind } from "./setup.js";

export const LEGAL: Record<Method, string> = {
  getMove: "NORTH, SOUTH, EAST, WEST or CENTER",
  fight: "ROCK, PAPER or SCISSORS",
  getColor: "a Color",
  toString: "a string of exactly one character",
};

export interface HerdOptions {
  kind: Kind;
  entrant: Entrant;
  seed: number;
  cpuSeconds: number;
  /** The number of its first critter. */
  first: number;
  births: Birth[];
  /** Keeps a fault in `fault`, where it would be thrown. The herd then stands still. */
  forgiving: boolean;
}

/** One species whose class runs in a sandbox. Nothing that it writes is trusted. */
export class Herd {
  fault: StudentFault | undefined;
  readonly #board: Board;
  readonly #options: HerdOptions;
  readonly #first: number;
  /** The critters in the next batch. The sandbox could change the copy in its memory. */
  readonly #queue: Int32Array;
  #queued = 0;
  #sandbox: Sandbox<HerdAdapter> | undefined;
  #channel!: Channel;
  #memory: Int32Array;

  constructor(board: Board, options: HerdOptions) {
    this.#board = board;
    this.#options = options;
    this.#first = options.first;
    this.#queue = new Int32Array(options.births.length);
    this.#memory = new Int32Array(characters.withSpellings(options.births.length * Slot.Size));
  }

  /** Loads the class, makes the critters and reads their looks. */
  create(): void {
    const { kind, entrant, seed, cpuSeconds, births } = this.#options;
    const { width, height } = this.#board;
    try {
      this.#sandbox = entrant.open(classOf(kind), { seed, cpuSeconds });
      this.#channel = this.#sandbox.connect(this.#memory.length, width, height, births);
      this.#memory = this.#channel.memory;
    } catch (error) {
      this.#fail(error);
    }
    if (!this.#send(Message.Create)) return;
    births.forEach((_, member) => this.#readLooks(this.#first + member, member * Slot.Size));
  }

  /** Adds a critter to the next batch, with what it sees now. */
  enqueue(critter: number, cell: number): void {
    const { steps, shown, width } = this.#board;
    const memory = this.#memory;
    const at = this.#queued * Slot.Size;
    const exits = cell * MOVES;
    const north = shown[steps[exits + Move.North]!]!;
    const east = shown[steps[exits + Move.East]!]!;
    const south = shown[steps[exits + Move.South]!]!;
    const west = shown[steps[exits + Move.West]!]!;
    const y = (cell / width) | 0;
    const head = (critter - this.#first) | ((cell - y * width) << Head.XShift) | (y << Head.YShift);
    this.#queue[this.#queued++] = critter;
    if (north === EMPTY && east === EMPTY && south === EMPTY && west === EMPTY) {
      memory[at] = head;
      return;
    }
    memory[at] = head | Head.More;
    memory[at + Slot.North] = this.#told(north, at + Slot.North);
    memory[at + Slot.East] = this.#told(east, at + Slot.East);
    memory[at + Slot.South] = this.#told(south, at + Slot.South);
    memory[at + Slot.West] = this.#told(west, at + Slot.West);
  }

  /** Asks the whole batch in one call, and leaves each move and new look on the board. */
  askMoves(): void {
    const count = this.#queued;
    if (count === 0) return;
    this.#queued = 0;
    const { move } = this.#board;
    const memory = this.#memory;
    const queue = this.#queue;
    if (!this.#send(count)) {
      for (let index = 0; index < count; index++) move[queue[index]!] = Move.Stay;
      return;
    }
    for (let index = 0, at = 0; index < count; index++, at += Slot.Size) {
      const critter = queue[index]!;
      const head = memory[at]!;
      const choice = head & Head.Byte;
      move[critter] = choice < MOVES ? choice : this.#garbled(Move.Stay);
      if (head & Head.More) this.#readLooks(critter, at);
    }
  }

  // A fight borrows the first slot, which a waiting batch may be using.

  readCharacter(critter: number): void {
    const code = this.#askOne(Message.Character, critter, EMPTY, Slot.Character);
    if (code !== undefined) this.#board.character[critter] = this.#character(code);
  }

  attack(critter: number, opponent: number): Attack {
    const choice = this.#askOne(Message.Fight, critter, opponent, Slot.Head) ?? Attack.Rock;
    return choice >= 0 && choice <= Attack.Scissors ? choice : this.#garbled(Attack.Rock);
  }

  takePrinted(): string {
    try {
      return this.#sandbox?.takePrinted() ?? "";
    } catch (error) {
      this.#fail(error);
      return "";
    }
  }

  close(): void {
    this.#sandbox?.close();
  }

  #askOne(message: Message, critter: number, opponent: number, field: Slot): number | undefined {
    const memory = this.#memory;
    const waiting = memory.slice(0, Slot.Size);
    memory[Slot.Head] = critter - this.#first;
    memory[Slot.Opponent] = this.#told(opponent, Slot.Head);
    const answer = this.#send(message) ? memory[field] : undefined;
    memory.set(waiting);
    return answer;
  }

  #readLooks(critter: number, at: number): void {
    this.#board.character[critter] = this.#character(this.#memory[at + Slot.Character]!);
    this.#board.color[critter] = this.#memory[at + Slot.Color]! & 0xffffff;
  }

  /** The other seat is shown this, so it must be something that a string can hold. */
  #character(code: number): number {
    if (code >= 0) return isCharacter(code) ? code : this.#garbled(EMPTY);
    const cluster = characters.readSpelling(this.#memory, code);
    if (characters.isOneCharacter(cluster)) return this.#board.codeOf(cluster);
    this.#fail(this.#illegal("toString", cluster));
    return EMPTY;
  }

  #told(code: number, field: number): number {
    if (code < characters.FIRST_CLUSTER) return code;
    const cluster = characters.characterOf(code, this.#board.clusters);
    return characters.spell(this.#memory, field, cluster);
  }

  #send(message: number): boolean {
    if (this.fault) return false;
    try {
      const reply = this.#channel.ask(message);
      if (reply === ANSWERED) return true;
      this.#complain(reply);
    } catch (error) {
      if (error instanceof StudentFault) error.method ??= this.#methodAtFault(message, error);
      this.#fail(error);
    }
    return false;
  }

  /** Making a herd calls several methods, and so does a batch, where only a throw shows which. */
  #methodAtFault(message: number, { event }: StudentFault): Method | undefined {
    if (message === Message.Fight) return "fight";
    if (message === Message.Character) return "toString";
    if (message === Message.Create || event.kind !== "threw") return undefined;
    return this.#memory[Slot.Head] === TO_STRING_THREW ? "toString" : "getMove";
  }

  #complain(complaint: unknown): void {
    const [method, answer] = Array.isArray(complaint) ? (complaint as unknown[]) : [];
    if (typeof method !== "string" || !Object.hasOwn(LEGAL, method))
      return this.#garbled(undefined);
    throw this.#illegal(method as Method, answer);
  }

  #illegal(method: Method, answer: unknown): StudentFault {
    const { kind, entrant } = this.#options;
    const shown = show(answer);
    const brief = shown.length > 80 ? `${shown.slice(0, 80)}…` : shown;
    const reason = `${kind}.${method} returned ${brief}, which is not ${LEGAL[method]}.`;
    return Object.assign(entrant.fault(reason), { method });
  }

  #garbled<Value>(instead: Value): Value {
    const reason = "Your code changed JavaScript's built-ins, so its answer could not be read.";
    this.#fail(this.#options.entrant.fault({ reason, cause: { kind: "seal" } }));
    return instead;
  }

  #fail(error: unknown): void {
    if (!this.#options.forgiving || !(error instanceof StudentFault)) throw error;
    this.fault ??= error;
  }
}
