import { isolated } from "../../base/text/isolated.js";
import { plural } from "../../base/text/plural.js";
import { printableLine } from "../../base/text/printable.js";
import { formatTable } from "../../base/text/table.js";
import type { TournamentResult } from "../types.js";
import { publicNames } from "./namesakes.js";
import { rankRangeText, recordText, remarkOn, verdict } from "./wording.js";

const MOST_ROWS = 40;

function capped(lines: string[]): string[] {
  const more = `… and ${lines.length - MOST_ROWS} more, in standings.json`;
  return lines.length > MOST_ROWS ? [...lines.slice(0, MOST_ROWS), more] : lines;
}

/** The terminal may be on a projector, so a reason that could reveal an alias's owner is left out. */
function problemList(
  heading: string,
  problems: { id: string; alias?: string; reason: string }[],
  names: Map<string, string>,
): string[] {
  const lines = problems.map((problem) => {
    const reason = problem.alias ? "see standings.json" : printableLine(problem.reason);
    return `  ${isolated(names.get(problem.id)!)}: ${reason}`;
  });
  return lines.length > 0 ? ["", heading, ...capped(lines)] : [];
}

export function standingsText(result: TournamentResult): string {
  const { standings, forfeits, notEntered, games } = result;
  const names = publicNames([...standings, ...notEntered]);
  const rows = standings.map((standing) => ({ ...standing, name: names.get(standing.id)! }));
  const header = ["Rank", "Entrant", "Rating", "95% interval", "Could rank", "W–L–D", ""];
  const cells = rows.map((row) => [
    String(row.rank ?? ""),
    row.name,
    String(row.rating),
    `${row.low} to ${row.high}`,
    rankRangeText(row),
    recordText(row),
    remarkOn(row)?.text ?? "",
  ]);
  const [heading, ...lines] = formatTable([header, ...cells], [0, 2, 3, 4, 5]).split("\n");
  const firsts = new Map(forfeits.toReversed().map((forfeit) => [forfeit.id, forfeit]));
  const forfeiters = standings.flatMap((standing) => {
    const first = firsts.get(standing.id);
    return first ? [{ ...standing, reason: `${first.reason} (seed ${first.seed})` }] : [];
  });
  return [
    heading,
    ...capped(lines),
    ...problemList("First forfeit of each:", forfeiters, names),
    ...problemList("Not entered:", notEntered, names),
    "",
    `${plural(rows.length, "entrant")}, ${plural(games, "game")}. ${verdict(rows)}`.trimEnd(),
  ].join("\n");
}
