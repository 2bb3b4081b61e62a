import type { TournamentResult } from "../tournament/types.js";
import type { WorkOptions } from "./executor.js";

export type { Standing, TournamentResult } from "../tournament/types.js";

export interface TournamentOptions extends WorkOptions {
  /** A built-in id, an id in the current course folder, or a path. */
  assignment: string;
  /** A folder or a zip: one subfolder or zip for each entrant, or a course system's download. */
  source: string;
  /** Where games and reports are kept. The default is `gradebox-out/<assignment id>-tournament`. */
  out?: string;
  /** Games for each entrant. The default is 40. */
  games?: number;
  /** The default is the seed kept in `out`, which the first run draws in secret. */
  seed?: number;
  /** A roster or exported gradebook, for names and who is missing. */
  roster?: string;
  /** Shows aliases in the page. standings.json and standings.csv say who is who. */
  anonymous?: boolean;
  /** Lets the assignment's own players join. */
  landmarks?: boolean;
  onProgress?: (done: number, total: number) => void;
}

/**
 * Ranks the entries in `source`, and writes tournament.html, standings.json and standings.csv to
 * `out`. Games that are stored there are not played again. Rejects with a `UserError` on misuse.
 */
export async function tournament(options: TournamentOptions): Promise<TournamentResult> {
  // Every grader imports this package, and should not wait for all that a tournament loads.
  const { holdTournament } = await import("./hold-tournament.js");
  return holdTournament(options);
}
