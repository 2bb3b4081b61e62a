import { appendFileSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../src/base/installation.js";
import { loadAssignment } from "../src/grading/load-assignment.js";
import { generateClass, studentId, writeClass, writeFiles, type Files } from "./classes.js";
import {
  measureGradebox,
  measureNode,
  scratchFolder,
  type Figure,
  type Measured,
} from "./measure.js";

const CLASS_SIZE = 300;
const TIMED_STUDENTS = 10;
const VITEST = join(packageRoot, "node_modules", "vitest", "vitest.mjs");

export async function partsOf(id: string, slow: boolean): Promise<string[]> {
  const { checks } = (await loadAssignment(id)).outline;
  return [...new Set(checks.filter((check) => check.slow === slow).map(({ part }) => part))];
}

export function gradeInto(
  out: string,
  id: string,
  source: string,
  parts: string[],
): Promise<Measured> {
  const args = [
    "grade",
    id,
    source,
    "--out",
    out,
    "--only",
    parts.join(),
    "--seed",
    "1",
    "--jobs",
    "2",
  ];
  return measureGradebox(args, { memory: true });
}

/** A folder that finds our own installed packages, as it would after `npm install`. */
function projectFolder(): string {
  const parent = scratchFolder();
  symlinkSync(join(packageRoot, "node_modules"), join(parent, "node_modules"), "junction");
  mkdirSync(join(parent, "project", "node_modules"), { recursive: true });
  return join(parent, "project");
}

/** Mean seconds for each student of `vitest run` in a kit, and of `check` on the same files. */
async function timeKit(
  id: string,
  students: Files[],
  quick: string[],
): Promise<{ vitest: number; check: number }> {
  const cwd = projectFolder();
  await measureGradebox(["init", id, cwd]);
  symlinkSync(join(cwd, ".gradebox"), join(cwd, "node_modules", "gradebox"), "junction");
  const slow = await partsOf(id, true);
  const filter = slow.length > 0 ? ["-t", `^(?!${slow.join("|")})`] : [];
  const { files } = (await loadAssignment(id)).outline;
  const mean = { vitest: 0, check: 0 };
  for (const student of students) {
    for (const file of files)
      for (const end of [".ts", ".js"]) rmSync(join(cwd, file + end), { force: true });
    writeFiles(cwd, student);
    const options = { cwd, codes: [0, 1] };
    mean.vitest +=
      (await measureNode([VITEST, "run", ...filter], options)).seconds / students.length;
    mean.check +=
      (await measureGradebox(["check", id, "--only", quick.join()], options)).seconds /
      students.length;
  }
  return mean;
}

/** The least that any `vitest run` costs: one property, with no sandbox and no student's code. */
async function timeBareVitest(): Promise<number> {
  const cwd = projectFolder();
  writeFiles(cwd, {
    "one.test.ts":
      'import fc from "fast-check"; import { test } from "vitest"; test("one", () => fc.assert(fc.property(fc.nat(), (n) => n >= 0)));',
  });
  let seconds = 0;
  for (let run = 0; run < 5; run++)
    seconds += (await measureNode([VITEST, "run"], { cwd })).seconds;
  return seconds / 5;
}

export async function benchGrading(id: string): Promise<Figure[]> {
  const [quick, slow] = [await partsOf(id, false), await partsOf(id, true)];
  const students = generateClass(id, CLASS_SIZE);
  const timed = students.slice(0, TIMED_STUDENTS);
  const [source, out] = [writeClass(students), scratchFolder()];
  const kit = await timeKit(id, timed, quick);
  const bare = await timeBareVitest();
  const first = await gradeInto(out, id, source, quick);
  appendFileSync(join(source, studentId(0), Object.keys(students[0]!)[0]!), "\n// Changed.\n");
  const again = await gradeInto(out, id, source, quick);
  const seconds = (value: number): string => `${value.toFixed(2)} s`;
  const figures: Figure[] = [
    { name: "300 graded", value: first.seconds, unit: "s" },
    {
      name: "300 graded, against Gradebox started by a kit's vitest run for each",
      value: (CLASS_SIZE * kit.vitest) / first.seconds,
      unit: "× faster",
      atLeast: 20,
      detail: `against 300 × ${seconds(kit.vitest)}`,
    },
    {
      name: "300 graded, against a bare vitest run for each",
      value: (CLASS_SIZE * bare) / first.seconds,
      unit: "× faster",
      detail: `against 300 × ${seconds(bare)}`,
    },
    { name: "Memory of all processes", value: first.peakMb, unit: "MB", atMost: 600 },
    {
      name: "check, against the kit's vitest run",
      value: kit.check / kit.vitest,
      unit: "×",
      atMost: 0.5,
      detail: seconds(kit.check),
    },
    {
      name: "Regrade after one change, against the first run",
      value: again.seconds / first.seconds,
      unit: "×",
      atMost: 0.1,
      detail: seconds(again.seconds),
    },
  ];
  if (slow.length === 0) return figures;
  const strength = await gradeInto(scratchFolder(), id, writeClass(timed), slow);
  return [
    ...figures,
    {
      name: `${slow.join(", ")}, for each student`,
      value: strength.seconds / TIMED_STUDENTS,
      unit: "s",
    },
  ];
}
