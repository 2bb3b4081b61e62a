import type { SiteAttempt } from "../../intake/layouts/site.js";
import { overrunsHabitually } from "../../tournament/play.js";
import type { Competitor, GameOutcome } from "../../tournament/types.js";

/** Each entry plays until it has this many games against entries that are still on the ladder. */
export const GAMES_EACH = 20;

export interface LadderGame extends GameOutcome {
  /** Pages and replays call it by this, which stays the same while other games come and go. */
  number: number;
  /** The keys of its entries, by seat. */
  keys: [string, string];
  /** The seat of the entry whose turn it was, and whose file stores it. */
  challenger: 0 | 1;
  /** From asking to the outcome, so with any wait in the queue. */
  ms: number;
  hasReplay: boolean;
}

/** One version of one group's player, or one of the assignment's own players. */
export interface Entry extends Competitor {
  /** No other version has this key, so a game never outlives either of its players. */
  key: string;
  /** A hash of the sources and of the grader. */
  code: string;
  /** The latest attempt that has these sources. A landmark has none. */
  attempt?: SiteAttempt;
  /** Why it does not load. It is null if it does, and absent until that has been tried. */
  problem?: string | null;
  games: Set<LadderGame>;
}

/** The games that this entry forfeited itself. */
export function forfeitsOf({ key, games }: Entry): LadderGame[] {
  return [...games].filter(({ keys, forfeit }) => forfeit && keys[forfeit.seat] === key);
}

export function isWithdrawn(entry: Entry): boolean {
  const overruns = forfeitsOf(entry).filter(({ forfeit }) => forfeit!.overran).length;
  return overrunsHabitually(overruns, entry.games.size);
}

export function wantsGames(entry: Entry): boolean {
  return !entry.landmark && !entry.problem && entry.games.size < GAMES_EACH && !isWithdrawn(entry);
}
