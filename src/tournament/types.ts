import type { Sources } from "../base/sources.js";
import type { MatchOutcome } from "../grading/workers/jobs.js";

export interface Competitor {
  id: string;
  name: string;
  /** The ids of all members, when a group entered. */
  members?: string[];
  /** One of the assignment's own players. It is rated, but takes no rank from a student. */
  landmark?: true;
  /** What an anonymous page calls it. */
  alias?: string;
  sources: Sources;
}

/** A submission that could not enter. */
export interface Absentee {
  id: string;
  name: string;
  alias?: string;
  reason: string;
}

/** The indexes of two entrants, in the order of their seats. */
export type Pairing = readonly [number, number];

export type GameOutcome = Omit<MatchOutcome, "replay" | "packedReplay">;

/** No two games of a tournament share a seed. */
export interface PlayedGame extends Omit<GameOutcome, "facts"> {
  seats: Pairing;
  seed: number;
  /** It was forfeited without being played, by an entrant that had been withdrawn. */
  unplayed?: true;
}

/** All that ratings and schedules need to know of a game. */
export type RatedGame = Pick<PlayedGame, "seats" | "winner" | "forfeit">;

/** Gives the next round from the games of all rounds before it, or nothing when it is over. */
export type Schedule = (played: readonly RatedGame[]) => Pairing[];

export interface Standing extends Omit<Competitor, "sources"> {
  /** Equal ratings share a rank. Null for a landmark. */
  rank: number | null;
  /** The ranks that it could have, among those too close to tell from it. Null for a landmark. */
  rankRange: [best: number, worst: number] | null;
  rating: number;
  /** `low` and `high` bound the rating at 95%. */
  low: number;
  high: number;
  wins: number;
  losses: number;
  draws: number;
  /** How many of the losses were forfeits. */
  forfeits: number;
  /** It overran its limits so often that it forfeited its later games unplayed. */
  withdrawn: boolean;
}

/** What `tournament --json` prints, and standings.json holds. */
export interface TournamentResult {
  formatVersion: 1;
  assignment: string;
  seed: number;
  schedule: "round-robin" | "adaptive";
  gamesPerEntrant: number;
  games: number;
  moves: number;
  /** Highest rating first. */
  standings: Standing[];
  /** Each game that was begun and forfeited, with the seed that replays it. */
  forfeits: { id: string; opponent: string; seed: number; reason: string }[];
  notEntered: Absentee[];
  /** Remarks on the download and the roster, which an anonymous run keeps off the terminal. */
  notes?: string[];
}
