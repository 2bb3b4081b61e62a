import type { TournamentResult } from "../../tournament/types.js";
import type { TournamentOptions } from "./hold-tournament.js";

export type { TournamentOptions };
export type { Standing, TournamentResult } from "../../tournament/types.js";

/**
 * Ranks the entries in `source`, and writes tournament.html, standings.json and standings.csv to
 * `out`. Games that are stored there are not played again. Rejects with a `UserError` on misuse.
 */
export async function tournament(options: TournamentOptions): Promise<TournamentResult> {
  // Every grader imports this package, and should not wait for all that a tournament loads.
  const { holdTournament } = await import("./hold-tournament.js");
  return (await holdTournament(options)).result;
}
