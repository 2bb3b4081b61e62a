/** With more games for each entrant, so few are published that it is quicker to play those again. */
export const MOST_GAMES_TO_RECORD_EARLY = 50;
/** The most characters to hold in memory, which is enough for about 4,000 long games. */
const MOST_LENGTH = 48_000_000;

/** Packed replays, made as their games were ranked, before it was known which would be wanted. */
export class EarlyReplays {
  readonly #bySeed = new Map<number, string>();
  #room = MOST_LENGTH;

  get hasRoom(): boolean {
    return this.#room > 0;
  }

  keep(seed: number, packed: string): void {
    if (!this.hasRoom) return;
    this.#room -= packed.length;
    this.#bySeed.set(seed, packed);
  }

  find(seed: number): string | undefined {
    return this.#bySeed.get(seed);
  }
}
