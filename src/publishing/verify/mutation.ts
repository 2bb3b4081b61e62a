import { structuredPatch } from "diff";
import { WorkerLost } from "../../base/errors.js";
import type { CheckResult } from "../../base/results.js";
import type { Sources } from "../../base/sources.js";
import type { CheckOutline, Pack } from "../../grading/assignment/types.js";
import { seedsFrom } from "../../grading/grade-reading.js";
import type { GradingMode } from "../../grading/submission/judge.js";
import { mapInFlight } from "../../grading/workers/in-flight.js";
import type { Executor } from "../../grading/workers/jobs.js";
import { codeFilesOf } from "../../intake/test-files.js";
import { mutantsOf, type Mutant } from "../../source/mutants/mutants.js";
import { explains, type Explanation } from "./explanations.js";

export interface Survivor extends Omit<Mutant, "text"> {
  diff: string;
  /** The author's reason why it is right too. */
  why?: string;
}

export interface MutationReport {
  total: number;
  killed: number;
  survivors: Survivor[];
  /** Mutants that made a check crash. A student's code could do the same. */
  graderErrors: string[];
}

/** All that matters of a mutant is whether a check of behaviour fails it as it is. */
const FOR_MUTANTS: GradingMode = {
  firstFailureOnly: true,
  withoutRetries: true,
  withoutAnalysis: true,
  withoutAdvice: true,
};

/** Types and lint may object to a mutant that behaves rightly, and students' tests never meet it. */
export function judgesBehaviour({ kind }: CheckOutline): boolean {
  return kind === undefined || kind === "test";
}

function diffOf(before: string, after: string): string {
  const { hunks } = structuredPatch("", "", before, after, "", "", { context: 1 });
  return hunks.flatMap(({ lines }) => lines).join("\n");
}

export async function tryMutants(
  pack: Pack,
  pool: Executor,
  explanations: Explanation[],
  seed: number,
  onProgress: (done: number, total: number) => void,
): Promise<MutationReport> {
  const solution = pack.solution!;
  const mutants = codeFilesOf(solution).flatMap((file) => mutantsOf(file, solution.files[file]!));
  const judging = pack.outline.checks.filter(judgesBehaviour);
  const graderErrors: string[] = [];
  let done = 0;

  async function grade(sources: Sources, slow: boolean, isHasty: boolean): Promise<CheckResult[]> {
    const checkIds = judging.filter((check) => check.slow === slow).map(({ id }) => id);
    if (checkIds.length === 0) return [];
    const mode = { ...FOR_MUTANTS, isHasty };
    return (await pool.run({ kind: "checks", sources, checkIds, seeds: seedsFrom(seed), mode }))
      .checks;
  }
  // Haste would kill every mutant if the solution itself could not bear it.
  const isHasty = (await grade(solution, false, true)).every(({ status }) => status === "passed");

  async function isCaught({ file, line, change, text }: Mutant, slow: boolean): Promise<boolean> {
    const sources = { ...solution, files: { ...solution.files, [file]: text } };
    try {
      const checks = await grade(sources, slow, isHasty);
      const crash = checks.find(({ status }) => status === "grader-error");
      if (crash) graderErrors.push(`${file}:${line}, ${change}: ${crash.message}`);
      return checks.some(({ status }) => status !== "passed");
    } catch (error) {
      if (!(error instanceof WorkerLost)) throw error;
      return graderErrors.push(`${file}:${line}, ${change}: ${error.message}`) > 0;
    }
  }

  const outcomes = await mapInFlight(
    mutants,
    pool.capacity,
    async (mutant): Promise<Survivor[]> => {
      const original = solution.files[mutant.file]!;
      const why = explanations.find((explanation) => explains(explanation, mutant, original))?.why;
      // Whole games are costly, so they are played only for a mutant that the quick checks miss.
      const isKilled = (await isCaught(mutant, false)) || (await isCaught(mutant, true));
      onProgress(++done, mutants.length);
      const { text, ...place } = mutant;
      return isKilled ? [] : [{ ...place, diff: diffOf(original, text), why }];
    },
  );
  const survivors = outcomes.flat();
  return {
    total: mutants.length,
    killed: mutants.length - survivors.length,
    survivors,
    graderErrors: graderErrors.sort(),
  };
}
