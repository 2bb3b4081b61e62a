import { join } from "node:path";
import { GAME_CPU_SECONDS } from "../graders/battleship/referee/limits.js";
import { packageRoot } from "../src/base/installation.js";
import { madeDistinct, readFiles, writeClass } from "./classes.js";
import { measureGradebox, scratchFolder, type Figure, type Measured } from "./measure.js";

/** The known mean shots of each strategy, with a margin of 1.5. The best must reach 45. */
const MOST_SHOTS = { random: 96.8, hunt: 67.8, parity: 63, lines: 52.9, density: 45 };
const GAMES = 5_000;
const TIMED_GAMES = 500;
const STUDENTS = 10;

const PLAIN_DENSITY = join(packageRoot, "graders", "battleship", "right", "plain-density");
const sample = (name: string): string => join(packageRoot, "submissions", "battleship", name);

/** `random` draws its fleets uniformly, and its own shots cost next to nothing. */
function simulate(args: string[], games: number): Promise<Measured> {
  const flags = ["--against", "random", "--games", String(games), "--seed", "1", "--json"];
  return measureGradebox(["simulate", "battleship", ...args, ...flags]);
}

async function meanShots(name: string, atMost: number): Promise<Figure> {
  const { stdout } = await simulate(["--player", name], GAMES);
  const { players } = JSON.parse(stdout) as { players: { meanShots: number }[] };
  const value = players[0]!.meanShots;
  const detail = `${value.toFixed(2)} over ${GAMES} games`;
  return { name: `Mean shots of ${name}`, value, unit: "shots", atMost, detail };
}

async function strengthCost(label: string, folder: string): Promise<Figure> {
  const files = readFiles(folder);
  const source = writeClass(Array.from({ length: STUDENTS }, (_, at) => madeDistinct(files, at)));
  const grade = async (...only: string[]): Promise<number> => {
    const flags = ["--out", scratchFolder(), "--seed", "1", "--jobs", "1", ...only];
    return (await measureGradebox(["grade", "battleship", source, ...flags])).seconds;
  };
  const without = await grade("--only", "placement,shooting");
  const whole = await grade();
  return {
    name: `Strength of a ${label} player`,
    value: (whole - without) / STUDENTS,
    unit: "s a student",
    detail: `${STUDENTS} students on one core: ${whole.toFixed(1)} s, and ${without.toFixed(1)} s without strength`,
  };
}

/** The time of the whole process is charged to the player, so the figure errs on the high side. */
async function shareOfLimit(): Promise<Figure> {
  const perGame =
    (await simulate([PLAIN_DENSITY, "--jobs", "1"], TIMED_GAMES)).seconds / TIMED_GAMES;
  return {
    name: "Plain density player's share of the CPU limit",
    value: (100 * perGame) / GAME_CPU_SECONDS,
    unit: "%",
    atMost: 20,
    detail: `${(1000 * perGame).toFixed(1)} ms of ${1000 * GAME_CPU_SECONDS} ms a game`,
  };
}

export async function benchBattleship(): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const [name, atMost] of Object.entries(MOST_SHOTS))
    figures.push(await meanShots(name, atMost));
  figures.push(
    await strengthCost("hunt/target", sample("sample-04-hunt-and-target")),
    await strengthCost("line-following", sample("sample-03-lines")),
    await strengthCost("plain density", PLAIN_DENSITY),
    await shareOfLimit(),
  );
  return figures;
}
