// Runs every benchmark, or those named: `npm run bench -- critters similarity`.
import { availableParallelism, cpus } from "node:os";
import { formatTable } from "../src/base/text/table.js";
import { benchAnalysis } from "./analysis.js";
import { benchBattleship } from "./battleship.js";
import { benchClassPage } from "./class-page.js";
import { benchCommands } from "./commands.js";
import { benchGrading } from "./grading.js";
import { benchLoops } from "./loops.js";
import { benchMarkingPage } from "./marking-page.js";
import type { Figure } from "./measure.js";
import { benchMocha } from "./mocha.js";
import { benchProject } from "./projects.js";
import { benchQueue } from "./queue.js";
import { benchScale } from "./scale.js";
import { benchSimilarity } from "./similarity.js";
import { benchSite } from "./site.js";
import { benchSuite } from "./suite.js";
import { benchTournament } from "./tournament.js";
import { benchWorld } from "./world.js";

const BENCHMARKS: Record<string, () => Promise<Figure[]>> = {
  critters: () => benchGrading("critters"),
  "2048": () => benchGrading("2048"),
  battleship: () => benchGrading("battleship"),
  analysis: benchAnalysis,
  loops: benchLoops,
  suite: benchSuite,
  mocha: benchMocha,
  express: () => benchProject("express"),
  react: () => benchProject("react"),
  scale: benchScale,
  "marking-page": benchMarkingPage,
  "class-page": benchClassPage,
  queue: benchQueue,
  site: benchSite,
  "battleship-strength": benchBattleship,
  similarity: benchSimilarity,
  tournament: benchTournament,
  commands: benchCommands,
  world: benchWorld,
};

function row({ name, value, unit, atLeast, atMost, detail = "" }: Figure): string[] {
  const target = atLeast !== undefined ? `≥ ${atLeast}` : atMost !== undefined ? `≤ ${atMost}` : "";
  const isMet = value >= (atLeast ?? -Infinity) && value <= (atMost ?? Infinity);
  return [
    name,
    `${Number(value.toPrecision(3))} ${unit}`,
    target,
    target && (isMet ? "met" : "MISSED"),
    detail,
  ];
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
const unknown = names.find((name) => !(name in BENCHMARKS));
if (unknown)
  throw new Error(`No benchmark "${unknown}". Choose from: ${Object.keys(BENCHMARKS).join(", ")}.`);

console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}`);
for (const name of names) {
  console.log(`\n${name}`);
  console.log(formatTable((await BENCHMARKS[name]!()).map(row), [1]));
}
