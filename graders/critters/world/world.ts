import { deriveSeed, seededRandom, UserError } from "gradebox";
import { Board, MOVES, NOBODY } from "./board.js";
import { Herd } from "./herd.js";
import { Head, type Attack } from "./protocol.js";
import { GAME_CPU_SECONDS, STANDARD, type Setup } from "./setup.js";
import { drawBirth, StockAnimals } from "./stock.js";

export interface Fight {
  round: number;
  cell: number;
  winner: number;
  loser: number;
  attacks: [winner: Attack, loser: Attack];
  /** The character that the loser was told. */
  winnerShown: number;
}

export interface WorldOptions {
  /** Plays on when a class breaks, and takes its critters out at the end of that round. */
  forgiving?: boolean;
}

/** One game of Critters. It depends on its setup alone. Call `start` first, and `close` at last. */
export class World {
  readonly board: Board;
  /** By species, like `alive`. A stock animal has none. */
  readonly herds: (Herd | undefined)[];
  readonly alive: number[];
  readonly fights: Fight[] = [];
  round = 0;
  moves = 0;
  readonly #stock: StockAnimals;
  readonly #random: () => number;
  /** The living critters, in the order of the last round. */
  #order: Int32Array;
  #fallen = 0;
  readonly #isForgiving: boolean;
  /** Turns of this round that are not taken yet, in order. A critter that has answered is `~critter`. */
  readonly #waiting: Int32Array;
  /** By cell: the last sweep in which a waiting turn might see it or change it. */
  readonly #claims: Int32Array;
  #sweeps = 0;

  constructor(
    readonly setup: Setup,
    { forgiving = false }: WorldOptions = {},
  ) {
    const { seed, width, height, rounds, species } = setup;
    const total = species.reduce((sum, { count }) => sum + count, 0);
    if (Math.max(width, height, ...species.map(({ count }) => count)) > Head.Byte)
      throw new Error(`A world's sides, and each species' count, are at most ${Head.Byte}.`);
    if (total > width * height) {
      throw new UserError(
        `${total} critters do not fit in a world of ${width} by ${height}. Ask for fewer, or for more room.`,
      );
    }
    this.#isForgiving = forgiving;
    const board = (this.board = new Board(width, height, total));
    const random = (this.#random = seededRandom(deriveSeed(seed, "world")));
    this.#stock = new StockAnimals(board, deriveSeed(seed, "luck"));
    this.#order = new Int32Array(total).map((_, critter) => critter);
    this.#waiting = new Int32Array(total);
    this.#claims = new Int32Array(width * height);
    this.alive = species.map(({ count }) => count);

    let next = 0;
    this.herds = species.map(({ kind, count, entrant }, index) => {
      const first = next;
      const births = Array.from({ length: count }, () => {
        const critter = next++;
        let cell: number;
        do cell = Math.floor(random() * width * height);
        while (board.occupant[cell] !== NOBODY);
        const birth = drawBirth(kind, random);
        board.species[critter] = index;
        if (!entrant) this.#stock.add(critter, kind, birth);
        board.put(critter, cell);
        return birth;
      });
      if (!entrant || count === 0) return undefined;
      const scale = Math.max(1, (count * rounds) / (STANDARD.count * STANDARD.rounds));
      const cpuSeconds = Math.ceil(GAME_CPU_SECONDS * scale);
      const options = { kind, entrant, cpuSeconds, first, births, forgiving };
      return new Herd(board, { ...options, seed: deriveSeed(seed, "herd", index) });
    });
  }

  start(): void {
    for (const herd of this.herds) herd?.create();
    this.board.cell.forEach((cell, critter) => this.board.put(critter, cell));
    this.#clearAway();
  }

  playRound(): void {
    const order = this.#order;
    const random = this.#random;
    const waiting = this.#waiting;
    for (let index = order.length - 1; index >= 0; index--) {
      const other = (random() * (index + 1)) | 0;
      const critter = order[other]!;
      order[other] = order[index]!;
      waiting[index] = order[index] = critter;
    }
    this.#stock.chooseMoves(this.round++);
    this.takeTurns(waiting, order.length);
    if (this.#fallen > 0 || this.#isForgiving) this.#clearAway();
  }

  close(): void {
    for (const herd of this.herds) herd?.close();
  }

  protected takeTurns(waiting: Int32Array, total: number): void {
    const herds = this.herds;
    for (let count = this.#sweep(waiting, total); count > 0; count = this.#sweep(waiting, count)) {
      for (let index = 0; index < herds.length; index++) herds[index]?.askMoves();
    }
  }

  /**
   * Takes every waiting turn that it can, and returns how many are left. A turn must wait for the
   * earlier ones that touch the same cells, and for no others. A sandboxed critter's turn also
   * waits for its answer, which is asked for together with all the others that are ready.
   */
  #sweep(waiting: Int32Array, count: number): number {
    const { cell, species, move, steps } = this.board;
    const herds = this.herds;
    const claims = this.#claims;
    const sweep = ++this.#sweeps;
    let left = 0;
    for (let index = 0; index < count; index++) {
      const critter = waiting[index]!;
      if (critter < 0) {
        this.takeTurn(~critter);
        continue;
      }
      const here = cell[critter]!;
      if (here === NOBODY) continue;
      const exits = here * MOVES;
      const herd = herds[species[critter]!];
      if (herd === undefined) {
        const there = steps[exits + move[critter]!]!;
        if (claims[here] !== sweep && claims[there] !== sweep) this.takeTurn(critter);
        else {
          claims[here] = claims[there] = sweep;
          waiting[left++] = critter;
        }
        continue;
      }
      const north = steps[exits]!;
      const east = steps[exits + 1]!;
      const south = steps[exits + 2]!;
      const west = steps[exits + 3]!;
      const isReady =
        claims[here] !== sweep &&
        claims[north] !== sweep &&
        claims[east] !== sweep &&
        claims[south] !== sweep &&
        claims[west] !== sweep;
      claims[here] = claims[north] = claims[east] = claims[south] = claims[west] = sweep;
      if (isReady) herd.enqueue(critter, here);
      waiting[left++] = isReady ? ~critter : critter;
    }
    return left;
  }

  protected takeTurn(critter: number): void {
    const board = this.board;
    const from = board.cell[critter]!;
    const to = board.steps[from * MOVES + board.move[critter]!]!;
    this.moves++;
    board.vacate(from);
    const defender = board.occupant[to]!;
    board.put(defender === NOBODY ? critter : this.#fight(critter, defender, to), to);
  }

  #fight(attacker: number, defender: number, cell: number): number {
    const { species, character } = this.board;
    const herdOf = (critter: number): Herd | undefined => this.herds[species[critter]!];
    const attackOf = (critter: number, opponent: number): Attack =>
      herdOf(critter)?.attack(critter, character[opponent]!) ?? this.#stock.attack(critter);
    herdOf(attacker)?.readCharacter(attacker);
    herdOf(defender)?.readCharacter(defender);
    const [attack, defence] = [attackOf(attacker, defender), attackOf(defender, attacker)];
    const lead = (attack - defence + 3) % 3;
    const attackerWins = lead === 0 ? this.#stock.draw(attacker) < 0.5 : lead === 1;
    const [winner, loser] = attackerWins ? [attacker, defender] : [defender, attacker];
    const attacks: Fight["attacks"] = attackerWins ? [attack, defence] : [defence, attack];
    const winnerShown = character[winner]!;
    this.fights.push({ round: this.round, cell, winner, loser, attacks, winnerShown });
    this.#remove(loser);
    return winner;
  }

  #remove(critter: number): void {
    this.board.cell[critter] = NOBODY;
    this.alive[this.board.species[critter]!]!--;
    this.#fallen++;
  }

  /** Takes out the critters of a broken class, and drops all that are gone from the order. */
  #clearAway(): void {
    const { cell, species } = this.board;
    for (let index = 0; index < this.herds.length; index++) {
      if (!this.herds[index]?.fault || this.alive[index] === 0) continue;
      for (const critter of this.#order) {
        if (species[critter] !== index || cell[critter] === NOBODY) continue;
        this.board.vacate(cell[critter]!);
        this.#remove(critter);
      }
    }
    if (this.#fallen > 0) this.#order = this.#order.filter((critter) => cell[critter] !== NOBODY);
    this.#fallen = 0;
  }
}

/** Plays a game to its end, or until `watch` returns true. That is called for round 0 as well. */
export function playGame(world: World, watch?: (world: World) => boolean | void): World {
  try {
    world.start();
    while (!watch?.(world) && world.round < world.setup.rounds) world.playRound();
    return world;
  } finally {
    world.close();
  }
}
