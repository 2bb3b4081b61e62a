// An existing vitest project as the grader, against running vitest itself for each student.
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../src/base/installation.js";
import type { ClassResults } from "../src/base/results.js";
import { seededRandom } from "../src/sandbox/values/random.js";
import { madeDistinct, readFiles, writeClass, writeFiles, type Files } from "./classes.js";
import { measureGradebox, measureNode, scratchFolder, type Figure } from "./measure.js";

const CLASS_SIZE = Number(process.env.GRADEBOX_BENCH_STUDENTS ?? 300);
const TIMED_STUDENTS = Math.min(10, Math.ceil(CLASS_SIZE / 10));
const WRONG_SHARE = 1 / 3;
const VITEST = join(packageRoot, "node_modules", "vitest", "vitest.mjs");
const EXAMPLE = join(packageRoot, "docs", "examples", "library");
const TEST_FILE = "test/library.test.ts";

/** The example with all its tests in one file, and with no package, which would slow vitest too. */
function projectFiles(): Files {
  const found = Object.entries(readFiles(join(EXAMPLE, "project")));
  const { "test/fines.test.ts": fines, ...files } = Object.fromEntries(
    found.map(([path, text]) => [path.replaceAll("\\", "/"), text]),
  );
  files[TEST_FILE] += fines!.replace(/^import .* from "vitest";$/m, "");
  files["src/library.ts"] = files["src/library.ts"]!.replace(/^import _ .*$/m, "").replace(
    '_.sortBy(late, "due")',
    "late.sort((a, b) => a.due - b.due)",
  );
  return files;
}

const MISTAKES: [file: string, right: string, wrong: string][] = [
  ["src/rules/fines.ts", "returned - due,", "returned - due + 1,"],
  ["src/rules/fines.ts", "= 500", "= Infinity"],
  ["src/library.ts", "a.due - b.due", "b.due - a.due"],
  ["src/library.ts", "this.#loans.delete(title);", ""],
];

function generateClass(project: Files): { files: Files; isRight: boolean }[] {
  const random = seededRandom(1);
  const code = Object.entries(project).filter(([path]) => path.startsWith("src/"));
  return Array.from({ length: CLASS_SIZE }, (_, student) => {
    const files = Object.fromEntries(code);
    const isRight = random() >= WRONG_SHARE;
    const [file, right, wrong] = MISTAKES[Math.floor(random() * MISTAKES.length)]!;
    if (!isRight) files[file] = files[file]!.replace(right, wrong);
    return { files: madeDistinct(files, student), isRight };
  });
}

export async function benchSuite(): Promise<Figure[]> {
  const course = scratchFolder();
  symlinkSync(join(packageRoot, "node_modules"), join(course, "node_modules"), "junction");
  const project = projectFiles();
  const cwd = join(course, "project");
  writeFiles(cwd, project);
  await measureGradebox(["new", "hw", "--from", "project"], { cwd: course });

  const students = generateClass(project);
  let vitest = 0;
  for (const { files, isRight } of students.slice(0, TIMED_STUDENTS)) {
    writeFiles(cwd, files);
    const { seconds } = await measureNode([VITEST, "run"], { cwd, codes: [isRight ? 0 : 1] });
    vitest += seconds / TIMED_STUDENTS;
  }
  const source = writeClass(students.map(({ files }) => files));
  const args = ["grade", "hw", source, "--seed", "1", "--jobs", "2", "--json"];
  const { seconds, stdout } = await measureGradebox([...args, "--out", "timed"], { cwd: course });
  const { peakMb } = await measureGradebox(args, { cwd: course, memory: true });
  const results = (JSON.parse(stdout) as ClassResults).students;
  if (results.some(({ score, maxScore }, at) => (score === maxScore) !== students[at]!.isRight))
    throw new Error("A generated student was graded wrongly.");
  return [
    {
      name: `${CLASS_SIZE} graded on ${results[0]!.checks.length} tests, against a plain vitest run for each`,
      value: (CLASS_SIZE * vitest) / seconds,
      unit: "× faster",
      atLeast: 25,
      detail: `${seconds.toFixed(2)} s against ${CLASS_SIZE} × ${vitest.toFixed(2)} s`,
    },
    { name: "Memory of all processes", value: peakMb, unit: "MB", atMost: 600 },
  ];
}
