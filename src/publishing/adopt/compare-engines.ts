// A pass in the isolate is never checked again, so the isolate must first agree with the runner on wrong code too.
import { isCodeFile } from "../../base/module-paths.js";
import type { CheckResult } from "../../base/results.js";
import type { Sources } from "../../base/sources.js";
import { isolateMayBeToBlame } from "../../checks/suites/blame.js";
import type { Pack } from "../../grading/assignment/types.js";
import { gradeReading } from "../../grading/grade-reading.js";
import type { GradingMode } from "../../grading/submission/judge.js";
import { createPool } from "../../grading/workers/pool.js";
import { codeFilesOf } from "../../intake/test-files.js";
import { mutantsOf, type Mutant } from "../../source/mutants/mutants.js";

const MUTATED_COPIES = 3;

/** Grades with a pool of its own. It is all the instructor's code, so it can run without a jail. */
export async function withGrader<Result>(
  pack: Pack,
  use: (grade: Grade) => Promise<Result>,
): Promise<Result> {
  const pool = createPool(pack, { jail: "if-possible" });
  const grade: Grade = async (sources, ids, mode) => {
    const checks = pack.outline.checks.filter(({ id }) => ids?.includes(id) ?? true);
    const reading = { status: "read", sources, notes: [] as string[] } as const;
    return (
      await gradeReading(pool, checks, reading, 1, { mode: { withoutAdvice: true, ...mode } })
    ).checks;
  };
  return use(grade).finally(() => pool.close());
}

type Grade = (sources: Sources, checkIds?: string[], mode?: GradingMode) => Promise<CheckResult[]>;

function mutantsIn(file: string, text: string): Mutant[] {
  try {
    return isCodeFile(file) ? mutantsOf(file, text) : [];
  } catch {
    // The file has syntax that only the runner's own transform reads.
    return [];
  }
}

/** Copies of the solution with one change in every file, so that few runs try all test files. */
export function mutatedCopies(solution: Sources): Sources[] {
  const mutants = codeFilesOf(solution).map((file) => mutantsIn(file, solution.files[file]!));
  return Array.from({ length: MUTATED_COPIES }, (_, copy) => {
    const place = (copy + 0.5) / MUTATED_COPIES;
    const chosen = mutants.flatMap((each) => each[Math.floor(place * each.length)] ?? []);
    const changed = Object.fromEntries(chosen.map(({ file, text }) => [file, text]));
    return { ...solution, files: { ...solution.files, ...changed } };
  });
}

/** The file of each check that the isolate runs, by the check's id. */
function filesInIsolate({ materials }: Pack): Map<string, string> {
  const checks = Object.entries(materials).flatMap(([id, suite]) => {
    if (suite.kind !== "suite") return [];
    const tests = suite.tests!.filter(({ file }) => suite.project!.inIsolate.includes(file));
    return tests.map((test): [string, string] => [`${id}.${test.id}`, test.file]);
  });
  return new Map(checks);
}

function withoutIsolate(pack: Pack): Pack {
  const materials = Object.entries(pack.materials).map(([id, each]) => [
    id,
    each.kind === "suite" ? { ...each, project: { ...each.project, inIsolate: [] } } : each,
  ]);
  return { ...pack, materials: Object.fromEntries(materials) };
}

/** The test files in which one of the isolate's verdicts on these works would stand, and is not the runner's. */
export async function disputedFiles(pack: Pack, works: Sources[]): Promise<string[]> {
  const fileOf = filesInIsolate(pack);
  if (fileOf.size === 0) return [];
  const disputed = new Set<string>();
  async function compare(sources: Sources, byIsolate: Grade, byRunner: Grade): Promise<void> {
    const ours = await byIsolate(sources, [...fileOf.keys()], { withoutRunner: true });
    // An endless loop would cost the runner a timeout for each test.
    const looping = ours.flatMap(({ id, failure }) =>
      ["overran", "endless-loop"].includes(failure?.cause?.kind ?? "") ? fileOf.get(id)! : [],
    );
    const standing = ours.filter(
      ({ id, failure }) =>
        !looping.includes(fileOf.get(id)!) && !(failure && isolateMayBeToBlame(failure)),
    );
    const theirs = await byRunner(
      sources,
      standing.map(({ id }) => id),
    );
    standing.forEach(({ id, status }, at) => {
      if (status !== theirs[at]!.status) disputed.add(fileOf.get(id)!);
    });
  }
  await withGrader(pack, (byIsolate) =>
    withGrader(withoutIsolate(pack), (byRunner) =>
      Promise.all(works.map((sources) => compare(sources, byIsolate, byRunner))),
    ),
  );
  return [...disputed].sort();
}
