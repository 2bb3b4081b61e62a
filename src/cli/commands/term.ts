import type { TermResults } from "../../gradebook/term/types.js";
import type { TermOptions } from "./term-types.js";

export type { TermOptions };
export type { TermMark, TermResults, TermStudent } from "../../gradebook/term/types.js";

/**
 * Spends a term's late days, brings each assignment's marks into line, and writes `term.html` and
 * `term.csv` to `out`. Rejects with a `UserError` on misuse or bad input.
 */
export async function term(options: TermOptions): Promise<TermResults> {
  const { settleTerm } = await import("./settle-term.js");
  return (await settleTerm(options)).results;
}
