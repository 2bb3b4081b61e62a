import { plural } from "../../base/text/plural.js";
import { printableLine } from "../../base/text/printable.js";
import { formatTable } from "../../base/text/table.js";
import type { Scouting, ScoutingRow } from "./scouting.js";
import { peakOf, percent } from "./scouting-scale.js";

const SHADES = ["··", "░░", "▒▒", "▓▓", "██"];

function mapText(map: Scouting["maps"][number], names: string[]): string {
  const peak = peakOf(map);
  const shade = (cell: number): string => SHADES[Math.ceil((cell / (peak || 1)) * 4)]!;
  const rows = map.own.map((row, y) =>
    [row, map.peers?.[y] ?? []].map((cells) => `${cells.map(shade).join("")}  `),
  );
  const key = `${SHADES[0]} never, ${SHADES.at(-1)} up to ${percent(peak)} of games`;
  return `${printableLine(map.title)} (${key})\n${formatTable([names, ...rows])}`;
}

/** A report for the terminal. `peersName` heads the figures that the player is compared with. */
export function scoutingText(scouting: Scouting, name: string, peersName?: string): string {
  const names = peersName === undefined ? [name] : [name, peersName];
  const table = (title: string, rows: ScoutingRow[]): string => {
    const lines = rows.map(({ label, own, peers, standsOut }) => [
      `  ${label}`,
      own.toFixed(2),
      peers?.toFixed(2) ?? "",
      standsOut ? "← far more" : "",
    ]);
    return formatTable([[title, ...names], ...lines], [1, 2]);
  };
  const { games, measures, counts, maps } = scouting;
  return [
    `Scouting report on ${printableLine(name)}, from ${plural(games, "game")}. Figures are means for a game.`,
    ...(measures.length > 0 ? [table("", measures)] : []),
    ...counts.map(({ title, rows }) => table(title, rows)),
    ...maps.map((map) => mapText(map, names)),
  ].join("\n\n");
}
