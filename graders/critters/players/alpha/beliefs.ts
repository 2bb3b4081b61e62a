// Works out how an opponent fights, from nothing but who came back.

/** Rock, paper and scissors as 0, 1 and 2, so that each is beaten by the next. */
export type Hand = number;

/** Each mask with the hand that the real animal holds. */
export const MASKS: [character: string, hand: Hand][] = [
  ["S", 0],
  ["L", 1],
  ["B", 2],
];

// Habits 0 to 2 always play that hand. Habits 3 to 5 answer the mask that they see: by believing it,
// by seeing through it, or by thinking one step further still. Habit 6 is chance.
const BELIEVES = 3;
const CHANCE = 6;
const STRANGER = [0.08, 0.08, 0.08, 0.5, 0.07, 0.04, 0.15];
const POSING = 0.2;
/** How far each fight pulls a belief back to where it began, as opponents change their ways. */
const FORGETTING = 0.06;

function handOf(habit: number, mask: Hand): Hand {
  return habit < BELIEVES ? habit : (mask + 1 + 2 * (habit - BELIEVES)) % 3;
}

function winChance(habit: number, mask: Hand, hand: Hand): number {
  return habit === CHANCE ? 0.5 : [0.5, 0.98, 0.02][(hand - handOf(habit, mask) + 3) % 3]!;
}

/** The odds of the real animal's hands. Stones never attack. */
function stockHands(character: string, isAttacking: boolean): number[] | undefined {
  if (character === "S") return isAttacking ? undefined : [1, 0, 0];
  return { L: [0, 1, 0], B: [0, 0, 1], T: [0, 0.4, 0.6] }[character];
}

/** What the pack thinks of one character, when that attacks or else when it is attacked. */
export class Belief {
  /** The best mask to wear, and the chance of winning in it. */
  mask = 0;
  chance = 0;
  readonly #prior: number[];
  #odds: number[];

  constructor(character: string, isAttacking: boolean) {
    const real = stockHands(character, isAttacking);
    this.#odds = this.#prior = STRANGER.map((odds, habit) =>
      real ? POSING * odds + (1 - POSING) * (real[habit] ?? 0) : odds,
    );
    this.#rethink();
  }

  bestHand(mask: Hand): Hand {
    const chances = [0, 1, 2].map((hand) => this.#chanceOf(mask, hand));
    return chances.indexOf(Math.max(...chances));
  }

  learn(mask: Hand, hand: Hand, hasWon: boolean): void {
    const weights = this.#odds.map((odds, habit) => {
      const chance = winChance(habit, mask, hand);
      return odds * (hasWon ? chance : 1 - chance);
    });
    const total = weights.reduce((sum, weight) => sum + weight);
    this.#odds = weights.map(
      (weight, habit) => ((1 - FORGETTING) * weight) / total + FORGETTING * this.#prior[habit]!,
    );
    this.#rethink();
  }

  #chanceOf(mask: Hand, hand: Hand): number {
    return this.#odds.reduce((sum, odds, habit) => sum + odds * winChance(habit, mask, hand), 0);
  }

  #rethink(): void {
    const chances = MASKS.map(([, mask]) => this.#chanceOf(mask, this.bestHand(mask)));
    this.chance = Math.max(...chances);
    this.mask = chances.indexOf(this.chance);
  }
}
