import { formatCsv } from "../../base/sheets/csv.js";
import type { TournamentResult } from "../types.js";

const FIGURES = ["rating", "low", "high", "wins", "losses", "draws", "forfeits"] as const;
const RANKS = ["best rank", "worst rank"];

/** For the instructor: it has real names, and is the key to an anonymous page. */
export function standingsCsv({ standings, notEntered }: TournamentResult): string {
  const header = ["rank", "id", "name", "alias", ...FIGURES, ...RANKS, "note"];
  const entered = standings.map((standing) => {
    const { rank, id, name, alias = "", rankRange, landmark, withdrawn } = standing;
    const figures = FIGURES.map((figure) => standing[figure]);
    const note = landmark ? "landmark" : withdrawn ? "withdrawn" : "";
    return [rank, id, name, alias, ...figures, ...(rankRange ?? [null, null]), note];
  });
  const blanks = [...FIGURES, ...RANKS].map(() => null);
  const absent = notEntered.map(({ id, name, alias = "", reason }) => {
    return [null, id, name, alias, ...blanks, `Not entered: ${reason}`];
  });
  return formatCsv([header, ...entered, ...absent]);
}
