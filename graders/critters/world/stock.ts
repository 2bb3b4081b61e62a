import { seededRandom } from "gradebox";
import { NOBODY, type Board } from "./board.js";
import { Attack, Move, type Birth } from "./protocol.js";
import { KINDS, type Kind } from "./setup.js";

const TIGER_COLORS = [0xffff00, 0x00ff00, 0x0000ff];
const COLORS: Partial<Record<Kind, number>> = { Stone: 0x808080, Bear: 0x808040, Lion: 0xffff00 };
const TIGER_SIDES = [Move.South, Move.West, Move.North, Move.East];
const [STONE, BEAR, LION] = [0, 1, 2];

export function drawBirth(kind: Kind, random: () => number): Birth {
  if (kind === "Lion") return { steps: 1 + Math.floor(random() * 10) };
  if (kind === "Tiger") return { color: TIGER_COLORS[Math.floor(random() * 3)] };
  return {};
}

/** The animals that the world plays itself. They never look around, so their moves need no board. */
export class StockAnimals {
  readonly #kind: Uint8Array;
  readonly #steps: Uint8Array;
  readonly #fights: Int32Array;
  readonly #walkers: number[] = [];
  readonly #luck: (() => number)[] = [];

  constructor(
    private readonly board: Board,
    private readonly luckSeed: number,
  ) {
    this.#kind = new Uint8Array(board.critters);
    this.#steps = new Uint8Array(board.critters);
    this.#fights = new Int32Array(board.critters);
  }

  add(critter: number, kind: Kind, { steps = 0, color }: Birth): void {
    this.#kind[critter] = KINDS.indexOf(kind);
    this.#steps[critter] = steps;
    if (kind !== "Stone") this.#walkers.push(critter);
    this.board.character[critter] = kind.charCodeAt(0);
    this.board.color[critter] = color ?? COLORS[kind]!;
  }

  /** Each critter has random numbers of its own, so that distant turns can be taken in any order. */
  draw(critter: number): number {
    return (this.#luck[critter] ??= seededRandom(this.luckSeed + critter))();
  }

  /** Puts the moves of a round on the board, given the number of rounds before it. */
  chooseMoves(played: number): void {
    const { cell, move } = this.board;
    const [walkers, kinds, steps] = [this.#walkers, this.#kind, this.#steps];
    const bears = played & 1 ? Move.West : Move.North;
    const tigers = TIGER_SIDES[((played / 5) | 0) & 3]!;
    for (let index = 0; index < walkers.length; index++) {
      const critter = walkers[index]!;
      if (kinds[critter] !== LION) move[critter] = kinds[critter] === BEAR ? bears : tigers;
      else if (cell[critter] !== NOBODY && played % steps[critter]! === 0)
        move[critter] = Math.floor(this.draw(critter) * 4);
    }
  }

  attack(critter: number): Attack {
    const kind = this.#kind[critter];
    if (kind === STONE) return Attack.Rock;
    if (kind === BEAR) return Attack.Scissors;
    if (kind === LION) return Attack.Paper;
    return this.#fights[critter]!++ & 1 ? Attack.Paper : Attack.Scissors;
  }
}
