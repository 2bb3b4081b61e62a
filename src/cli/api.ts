// The commands that the package exports. Every grader imports the package, so each function loads
// its command only when it is called.
import type { TermResults } from "../gradebook/term/types.js";
import type { TournamentResult } from "../tournament/types.js";
import type { GradeOptions, GradeResults, TermOptions, TournamentOptions } from "./api-types.js";

/**
 * Grades a class, and writes its results, `report.html` and `grades.csv` to `out`. Work that is
 * stored there already is not graded again. Rejects with a `UserError` on misuse or bad input.
 */
export async function grade(options: GradeOptions): Promise<GradeResults> {
  const { gradeClass } = await import("./commands/grade-class.js");
  return (await gradeClass(options)).results;
}

/**
 * Spends a term's late days, brings each assignment's marks into line, and writes `term.html` and
 * `term.csv` to `out`. Rejects with a `UserError` on misuse or bad input.
 */
export async function term(options: TermOptions): Promise<TermResults> {
  const { settleTerm } = await import("./commands/settle-term.js");
  return (await settleTerm(options)).results;
}

/**
 * Ranks the entries in `source`, and writes tournament.html, standings.json and standings.csv to
 * `out`. Games that are stored there are not played again. Rejects with a `UserError` on misuse.
 */
export async function tournament(options: TournamentOptions): Promise<TournamentResult> {
  const { holdTournament } = await import("./commands/hold-tournament.js");
  return (await holdTournament(options)).result;
}
