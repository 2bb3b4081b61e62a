// An entrant's first games in a worker cost twice as much as later ones, while V8 compiles its code.
// So the pool knows whom each worker holds, and chooses games and evictions by that.
import { WarmSubmissions } from "../submission/warm-submissions.js";
import type { Job } from "./jobs.js";

/** The isolates that all workers together may keep, at about 4 MB each. */
const MOST_HELD = 136;
const HELD_BY_ONE = { least: 32, most: 120 };
/** An isolate is as quick as it will get after this many games. */
const GAMES_TO_WARM = 7;

/** The submissions that a job leaves warm in its worker. */
export function entrantsOf(job: Job): string[] {
  const sources = job.kind === "match" ? job.seats : job.kind === "admit" ? [job.sources] : [];
  return sources.map((each) => WarmSubmissions.keyOf(each));
}

/** The entrants whose isolates one worker keeps. */
export class WarmEntrants {
  /** Games played by each entrant. The one used longest ago comes first. */
  readonly #games = new Map<string, number>();
  readonly #room: number;

  constructor(workers: number) {
    this.#room = Math.max(HELD_BY_ONE.least, Math.min(HELD_BY_ONE.most, MOST_HELD / workers));
  }

  /** The index of the first of the jobs that need the fewest entrants loaded. */
  choose(jobs: readonly { entrants: readonly string[] }[]): number {
    const best = { index: 0, loads: Infinity };
    for (let index = 0; index < jobs.length && best.loads > 0; index++) {
      let loads = 0;
      for (const key of jobs[index]!.entrants) if (!this.#games.has(key)) loads++;
      if (loads < best.loads) Object.assign(best, { index, loads });
    }
    return best.index;
  }

  /** Notes a job's entrants, and returns those that must go to make room for them. */
  admit(entrants: readonly string[], isAwaited: (key: string) => boolean): string[] {
    const games = this.#games;
    for (const key of entrants) {
      const played = games.get(key) ?? 0;
      games.delete(key);
      games.set(key, Math.min(played + 1, GAMES_TO_WARM));
    }
    const evicted: string[] = [];
    while (games.size > this.#room) {
      const worth = ([key, played]: [string, number]): number =>
        entrants.includes(key) ? Infinity : played + (isAwaited(key) ? GAMES_TO_WARM : 0);
      const [key] = [...games].reduce((least, each) => (worth(each) < worth(least) ? each : least));
      games.delete(key);
      evicted.push(key);
    }
    return evicted;
  }

  /** Forgets every entrant, for a worker that has died. */
  clear(): void {
    this.#games.clear();
  }
}
