import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { hashOf } from "../base/hash.js";
import { appendToFile } from "../base/storage/atomic.js";
import { isOutcome } from "./archive.js";
import type { Competitor, GameOutcome } from "./types.js";

/**
 * Stores each game as one line when it ends, so that a killed run resumes by starting again.
 * A game's key covers its seed, both entries and the assignment's fingerprint, which includes
 * Gradebox's grading code. So a game is played again if any of those has changed.
 */
export class Journal {
  private readonly path: string;
  private readonly outcomes = new Map<string, GameOutcome>();
  private readonly digests = new Map<Competitor, string>();

  constructor(
    folder: string,
    private readonly fingerprint: string,
  ) {
    this.path = join(folder, "games.jsonl");
    const text = existsSync(this.path) ? readFileSync(this.path, "utf8") : "";
    for (const line of text.split("\n")) {
      try {
        const [key, outcome] = JSON.parse(line) as [string, unknown];
        if (isOutcome(outcome)) this.outcomes.set(key, outcome);
      } catch {
        // A line that a crash cut short. Its game is played again.
      }
    }
  }

  /** The outcome from an earlier run, or else from `play`. */
  async recall(
    seats: Competitor[],
    seed: number,
    play: () => Promise<GameOutcome>,
  ): Promise<GameOutcome> {
    const key = this.keyOf(seats, seed);
    const known = this.outcomes.get(key);
    if (known) return known;
    const outcome = await play();
    // The line break comes first, to close a line that was cut short.
    appendToFile(this.path, `\n${JSON.stringify([key, outcome])}`);
    return outcome;
  }

  /** A hash of everything that decides a game's outcome. */
  keyOf(seats: Competitor[], seed: number): string {
    return hashOf([this.fingerprint, seed, ...seats.map((seat) => this.codeOf(seat))]);
  }

  private codeOf(entrant: Competitor): string {
    if (!this.digests.has(entrant)) this.digests.set(entrant, hashOf(entrant.sources));
    return this.digests.get(entrant)!;
  }
}
