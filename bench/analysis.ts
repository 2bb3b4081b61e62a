// What types and lint add to grading. ANALYSIS_STUDENTS sets another size of class.
import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { distPath, packageRoot } from "../src/base/installation.js";
import { contentsOf, writeFolder } from "../src/base/storage/folders.js";
import { measureGradebox, scratchFolder, type Figure } from "./measure.js";

const STUDENTS = Number(process.env.ANALYSIS_STUDENTS ?? 300);
const EXAMPLE = `moves: exported("Game2048Helper", "moveAndMergeEqual").example("packs", { points: 1, args: [[null, 2], (n) => n], returns: [2] }),
  value: exported("Game2048Initializer", "randomInitializer").scenario("loads", { points: 1, run() {} }),
  game: exported("Game2048", "moveValues").scenario("loads", { points: 1, run() {} }),`;
const BOTH = "types: typeChecks({ points: 1 }), lint: lints({ points: 1 }),";
const TYPED_CONFIG = `import js from "@eslint/js";
import tseslint from "typescript-eslint";
export default [js.configs.recommended, ...tseslint.configs.recommendedTypeChecked, { languageOptions: { parserOptions: { projectService: true } } }];`;

/** 2048's files under a grader of a few calls, and classes of one and of many distinct copies. */
function writeCourse(): string {
  const course = scratchFolder();
  const solution = contentsOf(join(packageRoot, "graders/2048/solution"));
  for (const [id, checks] of Object.entries({ plain: "", marked: BOTH, typed: BOTH })) {
    writeFolder(join(course, id, "solution"), solution);
    writeFolder(join(course, id, "starter"), contentsOf(join(packageRoot, "assignments/2048")));
    writeFolder(join(course, id), {
      "grader.ts": `import { assignment, exported, lints, typeChecks } from "gradebox";
export default assignment({ title: "2048", provided: ["board"], checks: { ${EXAMPLE} ${checks} } });`,
    });
  }
  writeFolder(course, { "typed/eslint.config.js": TYPED_CONFIG });
  for (let student = 0; student <= STUDENTS; student++) {
    const files = Object.entries(solution).map(([path, text]) => [
      path,
      `${text}export const student = ${student};\n`,
    ]);
    writeFolder(
      join(course, student === 0 ? "one" : "many", `s${student}`),
      Object.fromEntries(files),
    );
  }
  return course;
}

function gradeArguments(assignment: string, source: string): string[] {
  return ["grade", assignment, source, "--jobs", "2", "--json", "--out", scratchFolder()];
}

/** The CPU seconds of the command and all its processes, as the shell counts them. */
async function cpuSeconds(cwd: string, assignment: string, source: string): Promise<number> {
  const command = [process.execPath, distPath("cli.js"), ...gradeArguments(assignment, source)];
  const { stdout, stderr } = await promisify(execFile)(
    "sh",
    ["-c", '"$@" && times >&2', "sh", ...command],
    { cwd, maxBuffer: 2 ** 28 },
  );
  const { students } = JSON.parse(stdout) as { students: { score: number; maxScore: number }[] };
  if (students.some(({ score, maxScore }) => score !== maxScore))
    throw new Error(`A right solution lost points in ${assignment}.`);
  const times = [...stderr.matchAll(/(\d+)m([\d.]+)s/g)].slice(-2);
  return times.reduce(
    (sum, [, minutes, seconds]) => sum + 60 * Number(minutes) + Number(seconds),
    0,
  );
}

export async function benchAnalysis(): Promise<Figure[]> {
  const cwd = writeCourse();
  const plain = {
    one: await cpuSeconds(cwd, "plain", "one"),
    many: await cpuSeconds(cwd, "plain", "many"),
  };
  const figures: Figure[] = [];
  for (const [id, rules] of Object.entries({
    marked: "recommended rules",
    typed: "rules that use types",
  })) {
    const startUp = (await cpuSeconds(cwd, id, "one")) - plain.one;
    const all = (await cpuSeconds(cwd, id, "many")) - plain.many;
    figures.push({
      name: `CPU that types and lint add for a student, ${rules}`,
      value: (all - startUp) / (STUDENTS - 1),
      unit: "s",
      atMost: 0.3,
      detail: `${all.toFixed(1)} s for ${STUDENTS}, of which ${startUp.toFixed(1)} s for the first`,
    });
  }
  const { peakMb } = await measureGradebox(gradeArguments("marked", "many"), { cwd, memory: true });
  return [...figures, { name: "Memory with two workers", value: peakMb, unit: "MB" }];
}
