// The last minute before a deadline: a whole class hands in the library example over loopback.
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { distPath, packageRoot } from "../src/base/installation.js";
import { SiteClient } from "../src/site/client/client.js";
import { readLinks } from "../src/site/course/links.js";
import { madeDistinct, readFiles, writeFiles, type Files } from "./classes.js";
import { measureGradebox, measureNode, scratchFolder, type Figure } from "./measure.js";

const CLASS_SIZE = Number(process.env.GRADEBOX_BENCH_STUDENTS ?? 1000);
/** A smaller class arrives at the same pace as 1,000 students in a minute. */
const MS_BETWEEN_STUDENTS = 60;
const LOOPING_ONE_IN = 50;
const WRONG_ONE_IN = 3;
const VITEST_RUNS = 5;
const PROJECT = join(packageRoot, "docs", "examples", "library", "project");
const FINES = join("src", "rules", "fines.ts");
/** The sandbox can see that the first is stuck. The second runs until its time is up. */
const LOOPS = ["while (due >= 0) {}", "for (let day = 0; day !== -1; day += Math.random()) {}"];
const WRITE_PID = `data:text/javascript,import fs from "node:fs"; fs.writeFileSync("pid", String(process.pid));`;

function workOf(
  project: Files,
  student: number,
): { files: Files; kind: "right" | "wrong" | "loops" } {
  const files = Object.fromEntries(
    Object.entries(project).filter(([path]) => path.startsWith("src")),
  );
  const loops = student % LOOPING_ONE_IN === LOOPING_ONE_IN / 2;
  const kind = loops ? "loops" : student % WRONG_ONE_IN === 0 ? "wrong" : "right";
  const loop = LOOPS[Math.floor(student / LOOPING_ONE_IN) % LOOPS.length];
  if (kind === "loops") files[FINES] = files[FINES]!.replace("const daysLate", `${loop}\n$&`);
  if (kind === "wrong") files[FINES] = files[FINES]!.replace("= 500", "= Infinity");
  return { files: madeDistinct(files, student), kind };
}

function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1]!;
}

export async function benchSite(): Promise<Figure[]> {
  const cwd = scratchFolder();
  symlinkSync(join(packageRoot, "node_modules"), join(cwd, "node_modules"), "junction");
  const project = readFiles(PROJECT);
  const ids = Array.from({ length: CLASS_SIZE }, (_, student) => `sample${student}`);
  writeFiles(join(cwd, "project"), project);
  writeFiles(cwd, {
    "roster.csv": `Username\n${ids.join("\n")}\n`,
    "term.yml": "roster: roster.csv\nassignments:\n  - { folder: hw1, assignment: library }\n",
  });
  await measureGradebox(["new", "library", "--from", "project"], { cwd });
  const vitestRuns: number[] = [];
  while (vitestRuns.length < VITEST_RUNS) {
    const args = [join(packageRoot, "node_modules", "vitest", "vitest.mjs"), "run"];
    vitestRuns.push((await measureNode(args, { cwd: join(cwd, "project") })).seconds);
  }
  const vitest = percentile(vitestRuns, 0.5);

  const serve = [
    "--import",
    WRITE_PID,
    distPath("cli.js"),
    "serve",
    "term.yml",
    "--port",
    "0",
    "--jobs",
    "2",
  ];
  const served = measureNode(serve, { cwd, memory: true, codes: [-1] });
  while (!readLinks(join(cwd, "term.yml"))) await Promise.race([served, sleep(100)]);
  const [receipts, waits]: [number[], number[]] = [[], []];
  try {
    const { stdout } = await measureGradebox(["links", "term.yml", "--json"], { cwd });
    const { people } = JSON.parse(stdout) as { people: { link: string }[] };
    await Promise.all(
      people.map(async ({ link }, student) => {
        const { files, kind } = workOf(project, student);
        await sleep(student * MS_BETWEEN_STUDENTS);
        const [site, started] = [new SiteClient(link), performance.now()];
        const taken = await site.handIn("hw1", Object.entries(files));
        receipts.push(performance.now() - started);
        if (kind === "loops") return;
        const result = await site.feedback(taken);
        waits.push((performance.now() - started) / 1000);
        if (
          result?.status !== "graded" ||
          (result.score === result.maxScore) !== (kind === "right")
        )
          throw new Error("A generated student was graded wrongly.");
      }),
    );
  } finally {
    // A gentler signal would wait for every endless loop to use up its time.
    process.kill(Number(readFileSync(join(cwd, "pid"), "utf8")), "SIGKILL");
  }
  const { peakMb } = await served;
  const [median, most, slowest] = [0.5, 0.95, 1].map((share) =>
    percentile(waits, share).toFixed(2),
  );
  return [
    {
      name: `Feedback for 95% of ${waits.length}, beside ${CLASS_SIZE - waits.length} endless loops`,
      value: percentile(waits, 0.95) / vitest,
      unit: "× one vitest run",
      atMost: 3,
      detail: `${most} s against ${vitest.toFixed(2)} s; median ${median} s, slowest ${slowest} s`,
    },
    { name: "A receipt, for 95%", value: percentile(receipts, 0.95), unit: "ms" },
    { name: "Memory of all processes", value: peakMb, unit: "MB", atMost: 1000 },
  ];
}
