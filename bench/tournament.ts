import { statSync } from "node:fs";
import { join } from "node:path";
import { loadAssignment } from "../src/work/load-assignment.js";
import type { TournamentResult } from "../src/run/tournament.js";
import { madeDistinct, writeClass } from "./classes.js";
import { measureGradebox, scratchFolder, type Figure, type Measured } from "./measure.js";

const ASSIGNMENT = "critters";
const GAMES = 20;

/** Equal numbers of each of the assignment's own players, from naive to strong. */
async function classOf(size: number): Promise<string> {
  const { players } = await loadAssignment(ASSIGNMENT);
  const entry = (_: unknown, student: number): Record<string, string> =>
    madeDistinct(players[student % players.length]!.sources.files, student);
  return writeClass(Array.from({ length: size }, entry));
}

async function hold(
  source: string,
  jobs: number,
  memory = false,
): Promise<Measured & { out: string }> {
  const out = scratchFolder();
  const flags = Object.entries({ out, jobs, games: GAMES, seed: 1 }).map(
    ([name, value]) => `--${name}=${value}`,
  );
  return {
    out,
    ...(await measureGradebox(["tournament", ASSIGNMENT, source, "--json", ...flags], { memory })),
  };
}

export async function benchTournament(): Promise<Figure[]> {
  const section = await classOf(40);
  const [one, two] = [await hold(section, 1), await hold(section, 2)];
  if (one.stdout !== two.stdout) throw new Error("The standings depend on --jobs.");

  const large = await hold(await classOf(300), 2, true);
  const { games, moves, forfeits } = JSON.parse(large.stdout) as TournamentResult;
  if (forfeits.length > 0) throw new Error(`A game was cut short: ${forfeits[0]!.reason}`);
  const pageMb = statSync(join(large.out, "tournament.html")).size / 1e6;
  const name = `300 entrants at ${GAMES} games each`;
  return [
    {
      name: "Two workers against one",
      value: one.seconds / two.seconds,
      unit: "times",
      atLeast: 1.7,
      detail: `40 entrants: ${one.seconds.toFixed(1)} s, then ${two.seconds.toFixed(1)} s`,
    },
    {
      name,
      value: large.seconds,
      unit: "s",
      atMost: 180,
      detail: `two workers, ${games} games, ${Math.round(moves / 1e6)} million moves`,
    },
    { name: `${name}, memory`, value: large.peakMb, unit: "MB", atMost: 1000 },
    { name: `${name}, page`, value: pageMb, unit: "MB", atMost: 10 },
  ];
}
