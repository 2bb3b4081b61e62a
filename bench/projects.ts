// A class on a project that needs its own runner, against starting that runner cold for each student.
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { isStyleFile } from "../src/base/file-kinds.js";
import { packageRoot } from "../src/base/installation.js";
import type { ClassResults } from "../src/base/results.js";
import { madeDistinct, readFiles, studentId, writeClass, writeFiles } from "./classes.js";
import { measureGradebox, measureNode, scratchFolder, type Figure } from "./measure.js";

const CLASS_SIZE = Number(process.env.GRADEBOX_BENCH_STUDENTS ?? 100);
const JOBS = 2;
const PACKAGES = join(packageRoot, "node_modules");
const REPORT = "report.json";

/** Each runner keeps to one process, which is its quickest way when both cores are taken. */
const EXAMPLES = {
  express: {
    runner: ["jest/bin/jest.js", "--runInBand", "--cacheDirectory=.cache", "--json"],
    atLeast: 1.3,
  },
  react: { runner: ["vitest/vitest.mjs", "run", "--reporter=json"], atLeast: 1.2 },
};

/** Gives the number of tests that pass in each folder. */
async function runEach(folders: string[], [program, ...flags]: string[]): Promise<number[]> {
  const passed: number[] = [];
  const waiting = folders.entries();
  async function work(): Promise<void> {
    for (const [at, cwd] of waiting) {
      const args = [join(PACKAGES, program!), ...flags, `--outputFile=${REPORT}`];
      await measureNode(args, { cwd, codes: [0, 1] });
      passed[at] = JSON.parse(readFileSync(join(cwd, REPORT), "utf8")).numPassedTests;
    }
  }
  await Promise.all(Array.from({ length: JOBS }, work));
  return passed;
}

export async function benchProject(name: keyof typeof EXAMPLES): Promise<Figure[]> {
  const { runner, atLeast } = EXAMPLES[name];
  const example = join(packageRoot, "docs", "examples", name);
  const project = readFiles(join(example, "project"));
  const styles = Object.fromEntries(Object.entries(project).filter(([path]) => isStyleFile(path)));
  const students = Array.from({ length: CLASS_SIZE }, (_, student) => {
    const sample = student % 3 === 0 ? "sample-hasty" : "sample-complete";
    return madeDistinct({ ...styles, ...readFiles(join(example, "samples", sample)) }, student);
  });
  const course = scratchFolder();
  symlinkSync(PACKAGES, join(course, "node_modules"), "junction");
  writeFiles(join(course, "project"), project);
  await measureGradebox(["new", "hw", "--from", "project"], { cwd: course });

  const folders = students.map((_, at) => join(course, studentId(at)));
  folders.forEach((folder, at) => writeFiles(folder, { ...project, ...students[at] }));
  const started = performance.now();
  const passed = await runEach(folders, runner);
  const cold = (performance.now() - started) / 1000;

  const args = ["grade", "hw", writeClass(students), "--jobs", `${JOBS}`, "--json"];
  const { seconds, stdout } = await measureGradebox([...args, "--out", "timed"], { cwd: course });
  const { peakMb } = await measureGradebox(args, { cwd: course, memory: true });
  if ((JSON.parse(stdout) as ClassResults).students.some(({ score }, at) => score !== passed[at]))
    throw new Error("A generated student's score is not the runner's.");
  return [
    {
      name: `${CLASS_SIZE} graded, against the runner started cold for each, ${JOBS} at a time`,
      value: cold / seconds,
      unit: "× faster",
      atLeast,
      detail: `${seconds.toFixed(1)} s against ${cold.toFixed(1)} s`,
    },
    { name: "Memory of all processes", value: peakMb, unit: "MB" },
  ];
}
