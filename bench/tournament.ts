import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { loadAssignment } from "../src/grading/load-assignment.js";
import type { TournamentResult } from "../src/tournament/types.js";
import { madeDistinct, writeClass } from "./classes.js";
import { measureGradebox, scratchFolder, type Figure, type Measured } from "./measure.js";

const ASSIGNMENT = "critters";
const GAMES = 20;
const ENTRANTS = 300;
const SECTION = 40;

interface Held extends Measured {
  out: string;
  result: TournamentResult;
}

/** Equal numbers of each of the assignment's own players, from naive to strong. */
async function classOf(size: number): Promise<string> {
  const { players } = await loadAssignment(ASSIGNMENT);
  const entry = (_: unknown, student: number): Record<string, string> =>
    madeDistinct(players[student % players.length]!.sources.files, student);
  return writeClass(Array.from({ length: size }, entry));
}

async function hold(source: string, ...flags: string[]): Promise<Held> {
  const out = scratchFolder();
  const always = ["--json", `--out=${out}`, `--games=${GAMES}`, "--seed=1"];
  const run = await measureGradebox(["tournament", ASSIGNMENT, source, ...always, ...flags], {
    memory: true,
  });
  const result = JSON.parse(run.stdout) as TournamentResult;
  if (result.forfeits.length > 0)
    throw new Error(`A game was cut short: ${result.forfeits[0]!.reason}`);
  return { ...run, out, result };
}

function requireSameStandings(one: Held, other: Held, difference: string): void {
  if (JSON.stringify(one.result.standings) !== JSON.stringify(other.result.standings))
    throw new Error(`The standings depend on ${difference}.`);
}

function megabytesIn(folder: string): number {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true });
  const sizes = files.map((file) => statSync(join(file.parentPath, file.name)).size);
  return sizes.reduce((sum, size) => sum + size, 0) / 1e6;
}

function ratio(name: string, one: Measured, other: Measured): Figure {
  const detail = `${one.seconds.toFixed(1)} s against ${other.seconds.toFixed(1)} s`;
  return { name, value: one.seconds / other.seconds, unit: "times", detail };
}

export async function benchTournament(): Promise<Figure[]> {
  const section = await classOf(SECTION);
  const one = await hold(section, "--jobs=1", "--no-replays");
  const two = await hold(section, "--jobs=2", "--no-replays");
  requireSameStandings(one, two, "--jobs");

  const source = await classOf(ENTRANTS);
  const bare = await hold(source, "--jobs=2", "--no-replays");
  const full = await hold(source, "--jobs=2");
  requireSameStandings(bare, full, "the replays");

  const { games, moves } = full.result;
  const name = `${ENTRANTS} entrants`;
  return [
    { ...ratio(`One worker against two, ${SECTION} entrants`, one, two), atLeast: 1.7 },
    ratio(`${name}, with the replays against without`, full, bare),
    {
      name: `${name}, with the replays`,
      value: full.seconds,
      unit: "s",
      atMost: 180,
      detail: `two workers, ${games} games, ${Math.round(moves / 1e6)} million moves`,
    },
    { name: "Memory", value: Math.max(bare.peakMb, full.peakMb), unit: "MB", atMost: 1000 },
    {
      name: "The page",
      value: statSync(join(full.out, "tournament.html")).size / 1e6,
      unit: "MB",
      atMost: 10,
    },
    { name: "The folder to publish", value: megabytesIn(join(full.out, "public")), unit: "MB" },
  ];
}
