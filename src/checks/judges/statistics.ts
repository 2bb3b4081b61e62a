// Tests that may stop at any moment and still keep their error bounds. Each follows a bet against
// a right solution. Such a bet grows k-fold with probability at most 1/k (Ville's inequality).

export type Evidence = "wrong" | "right" | "unsure";

/** The chance that a bias as large as the stated one goes unnoticed. */
export const MISS_CHANCE = 1e-4;

/** Wald's test of each outcome's odds against the same odds plus or minus `within`. */
export class OddsTest {
  readonly #open: { outcome: string; ifHit: number; ifMissed: number }[] = [];
  readonly #wrongAbove: number;

  constructor(odds: Map<string, number>, within: number, falseAlarm: number) {
    for (const [outcome, chance] of odds) {
      for (const rival of [chance - within, chance + within]) {
        if (rival <= 0 || rival >= 1 || chance >= 1) continue;
        const ifMissed = Math.log((1 - rival) / (1 - chance));
        this.#open.push({ outcome, ifHit: Math.log(rival / chance), ifMissed });
      }
    }
    this.#wrongAbove = Math.log(this.#open.length / falseAlarm);
  }

  /** Takes the counts so far. A rival that has been ruled out stays ruled out. */
  weigh(counts: Map<string, number>, draws: number): Evidence {
    for (let index = this.#open.length - 1; index >= 0; index--) {
      const { outcome, ifHit, ifMissed } = this.#open[index]!;
      const hits = counts.get(outcome) ?? 0;
      const logRatio = hits * ifHit + (draws - hits) * ifMissed;
      if (logRatio >= this.#wrongAbove) return "wrong";
      if (logRatio <= Math.log(MISS_CHANCE)) this.#open.splice(index, 1);
    }
    return this.#open.length === 0 ? "right" : "unsure";
  }
}

/** The chance that a player who meets a target is said to miss it. */
export const TIER_FALSE_ALARM = 1e-7;
/** The chance that a player who misses a target is passed before the cap on games. */
const EARLY_PASS_CHANCE = 1e-3;
/** Shares of the largest bet that cannot go broke. Bold ones decide clear cases, small ones close ones. */
const STAKES = [0.97, 0.6, 0.3, 0.12];

/** Tests whether the mean of scores between 0 and 1 reaches `target`. It assumes no distribution. */
export class MeanTest {
  readonly #against = STAKES.map(() => 1);
  readonly #inFavour = STAKES.map(() => 1);

  constructor(private readonly target: number) {}

  weigh(score: number): Evidence {
    const { target } = this;
    STAKES.forEach((stake, index) => {
      this.#against[index]! *= 1 + (stake * (target - score)) / (1 - target);
      this.#inFavour[index]! *= 1 + (stake * (score - target)) / target;
    });
    const mean = (bets: number[]): number => bets.reduce((sum, bet) => sum + bet) / bets.length;
    if (mean(this.#against) >= 1 / TIER_FALSE_ALARM) return "wrong";
    return mean(this.#inFavour) >= 1 / EARLY_PASS_CHANCE ? "right" : "unsure";
  }
}

/** Standard errors in a player's favour. One who just meets a target misses it 3 times in 100,000. */
const ALLOWANCE = 4;

/** Estimates the share of a tier that a mean score earns, on a scale where 0 earns none and 1 all. */
export class ShareEstimate {
  #count = 0;
  #sum = 0;
  #squares = 0;

  /** `span` is the distance between the lowest and highest score, on the same scale. */
  constructor(private readonly span: number) {}

  add(score: number): void {
    this.#count++;
    this.#sum += score;
    this.#squares += score ** 2;
  }

  get mean(): number {
    return this.#sum / this.#count;
  }

  /** The mean with an allowance for bad luck. Outside 0 to 1, it earns what the nearer end does. */
  get share(): number {
    return this.mean + ALLOWANCE * this.#error;
  }

  /** Whether the share is clearly nothing, clearly all, or known to within `standardError`. */
  isSettled(standardError: number): boolean {
    const error = this.#error;
    return this.share <= 0 || this.share - 2 * ALLOWANCE * error >= 1 || error <= standardError;
  }

  /** It counts in one game that is a whole span off, so that a few alike scores settle nothing. */
  get #error(): number {
    const deviations = this.#squares - this.#sum ** 2 / this.#count;
    return Math.sqrt(deviations + this.span ** 2) / this.#count;
  }
}
