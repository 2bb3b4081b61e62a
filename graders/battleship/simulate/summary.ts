import { plural, printableLine } from "gradebox";
import { Battle, otherSeat, type Pair, type Seat } from "../rules/battle.js";
import { coordinateOf, type Coordinate, type ShotResult } from "../rules/board.js";
import { describeResult } from "../rules/ocean.js";
import type { Outcome } from "./series.js";

const BIN_WIDTH = 5;
const BAR_LENGTH = 26;

export interface PlayerSummary {
  name: string;
  wins: number;
  losses: number;
  meanShots: number;
  /** How many games took each number of shots. */
  histogram: Record<number, number>;
}

export type LogEntry = { player: Seat } & Coordinate & ShotResult;

export function summarise(name: string, seat: Seat, outcomes: Outcome[]): PlayerSummary {
  const wins = outcomes.filter(({ winner }) => winner === seat).length;
  const histogram: Record<number, number> = {};
  for (const { shots } of outcomes) histogram[shots[seat]] = (histogram[shots[seat]] ?? 0) + 1;
  const meanShots = outcomes.reduce((sum, { shots }) => sum + shots[seat], 0) / outcomes.length;
  return { name, wins, losses: outcomes.length - wins, meanShots, histogram };
}

export function logOf({ first, record }: Outcome): LogEntry[] {
  return new Battle(record!).turns.map(({ seat, cell, result }) => ({
    player: seat === 0 ? first : otherSeat(first),
    ...coordinateOf(cell),
    ...result,
  }));
}

export function logText(log: LogEntry[], game: number, names: Pair<string>): string {
  const width = Math.max(...names.map(({ length }) => length));
  const lines = log.map((entry, index) => {
    const turn = String((index >> 1) + 1).padStart(5);
    const name = printableLine(names[entry.player]).padEnd(width);
    return `${turn}  ${name}  row ${entry.row}, column ${entry.column}  ${describeResult(entry)}`;
  });
  const winner = printableLine(names[log.at(-1)!.player]);
  return [`Game ${game + 1}`, ...lines, `  ${winner} wins.`, ""].join("\n");
}

function shotCounts({ histogram }: PlayerSummary): number[] {
  return Object.keys(histogram).map(Number);
}

function histogramLines(players: PlayerSummary[]): string[] {
  const binOf = (shots: number): number => Math.floor((shots - 1) / BIN_WIDTH);
  const used = players.flatMap(shotCounts).map(binOf);
  const first = Math.min(...used);
  const bins = Array.from({ length: Math.max(...used) - first + 1 }, (_, at) => first + at);
  const counts = bins.map((bin) =>
    players.map((player) =>
      shotCounts(player)
        .filter((shots) => binOf(shots) === bin)
        .reduce((sum, shots) => sum + player.histogram[shots]!, 0),
    ),
  );
  const most = Math.max(...counts.flat());
  const bar = (count: number): string =>
    count === 0 ? "" : `${"█".repeat(Math.round((count / most) * BAR_LENGTH)) || "▏"} ${count}`;
  const line = (label: string, cells: string[]): string =>
    `${label.padStart(6)}  ${cells.map((cell) => cell.padEnd(BAR_LENGTH + 8)).join(" ")}`.trimEnd();
  return [
    line(
      "Shots",
      players.map(({ name }) => printableLine(name)),
    ),
    ...bins.map((bin, at) =>
      line(`${bin * BIN_WIDTH + 1}-${(bin + 1) * BIN_WIDTH}`, counts[at]!.map(bar)),
    ),
  ];
}

export function summaryText(players: PlayerSummary[], games: number, seed: number): string {
  const rows = players.map((player) => [
    printableLine(player.name),
    player.wins,
    player.losses,
    player.meanShots.toFixed(1),
    Math.min(...shotCounts(player)),
    Math.max(...shotCounts(player)),
  ]);
  const table = [["Player", "Wins", "Losses", "Mean shots", "Fewest", "Most"], ...rows];
  const width = Math.max(...table.map(([name]) => String(name).length));
  return [
    `${plural(games, "game")} from seed ${seed}. The first shot alternates.`,
    "",
    ...table.map(
      ([name, ...figures]) =>
        String(name).padEnd(width) + figures.map((each) => String(each).padStart(11)).join(""),
    ),
    "",
    "Shots needed to sink the other fleet (the loser shoots on):",
    ...histogramLines(players),
  ].join("\n");
}
