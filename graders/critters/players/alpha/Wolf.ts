import { Color, type Critter, type CritterInfo } from "../../../../assignments/critters/critter.js";
import { ATTACKS, cellAfter, CENTER, COMPASS, counter, EAST, NORTH } from "../lore.js";
import { Belief, MASKS, type Hand } from "./beliefs.js";

const GOOD_ODDS = 0.66;

interface Bout {
  wolf: Wolf;
  round: number;
  belief: Belief;
  mask: Hand;
  hand: Hand;
}

const beliefs = new Map<string, Belief>();
/** Fights whose outcome the pack does not know yet. */
let open: Bout[] = [];
/** By cell, the wolf that last stepped there. */
const tracks: (Wolf | undefined)[] = [];
let round = 0;

function beliefAbout(character: string, isAttacking: boolean): Belief {
  // All strangers count as one, so that a new face for every fight earns no fresh start.
  const key = (counter(character) === undefined ? "?" : character) + (isAttacking ? "!" : "");
  if (!beliefs.has(key)) beliefs.set(key, new Belief(character, isAttacking));
  return beliefs.get(key)!;
}

/**
 * Walks unseen, and puts on a mask only for a fight. The pack notes which of its members come back
 * from which fights, learns the opponent's habits from that, and attacks when the odds are good.
 */
export class Wolf implements Critter {
  #age = 0;
  #cell = -1;
  #hasJustMoved = true;
  #prey: Belief | undefined;
  #mask = 0;

  fight(opponent: string): number {
    const belief = beliefAbout(opponent, this.#prey === undefined);
    const bout = { wolf: this, round, belief, mask: this.#mask, hand: belief.bestHand(this.#mask) };
    this.#prey = undefined;
    this.#reportBack();
    open.push(bout);
    return ATTACKS[bout.hand]!;
  }

  getColor(): Color {
    return Color.WHITE;
  }

  getMove(info: CritterInfo): number {
    if (++this.#age > round) round = this.#age;
    if (open.length > 0) this.#reportBack();
    const move = this.#chooseMove(info);
    if (tracks.length === 0) tracks.length = info.getWidth() * info.getHeight();
    this.#cell = cellAfter(info, move);
    tracks[this.#cell] = this;
    this.#hasJustMoved = true;
    return move;
  }

  /** The reading after a move is what the neighbours see. Any other comes just before a fight. */
  toString(): string {
    const isForShow = this.#hasJustMoved;
    this.#hasJustMoved = false;
    if (isForShow) return ".";
    this.#mask = (this.#prey ?? beliefAbout("S", true)).mask;
    return MASKS[this.#mask]![0];
  }

  #chooseMove(info: CritterInfo): number {
    for (const side of COMPASS) {
      const neighbor = info.getNeighbor(side);
      if (neighbor === "." || neighbor === "T" || this.#hasMate(info, side)) continue;
      this.#prey = beliefAbout(neighbor, false);
      if (this.#prey.chance >= GOOD_ODDS) return side;
    }
    this.#prey = undefined;
    const way = Math.random() < 0.8 ? NORTH : EAST;
    return info.getNeighbor(way) === "." && !this.#hasMate(info, way) ? way : CENTER;
  }

  #hasMate(info: CritterInfo, side: number): boolean {
    const cell = cellAfter(info, side);
    const mate = tracks[cell];
    return mate !== undefined && mate.#cell === cell && mate.#age >= round - 1;
  }

  /** This wolf has lived through its last fight. One that stays silent for a whole round has not. */
  #reportBack(): void {
    open = open.filter((bout) => {
      const hasWon = bout.wolf === this;
      if (!hasWon && round <= bout.round + 1) return true;
      bout.belief.learn(bout.mask, bout.hand, hasWon);
      return false;
    });
  }
}
