// Runs a whole program on a check's inputs.
import type { Failure } from "../../base/failure.js";
import { fileNameOf } from "../../base/module-paths.js";
import { deriveSeed } from "../../base/seeds.js";
import { StudentFault } from "../../sandbox/host/fault.js";
import { JUDGED_PRINT_LIMIT } from "../../sandbox/host/limits.js";
import type { ProgramLoader } from "../../sandbox/host/roles.js";
import type { ProgramEnding, ProgramInput } from "../../sandbox/host/run-program.js";
import type { Export } from "../../sandbox/host/subject.js";
import { clone } from "../../sandbox/values/clone.js";
import { keyOf, type Cases } from "./cases.js";
import type { CheckContext, Verdict } from "./check.js";
import { isCrash, RECORDED_SEED } from "./like-solution.js";
import { faultIn, type ProgramExample, type ProgramExpectations } from "./program-expectations.js";
import { describeRun } from "./program-text.js";

/** Undefined for an input whose right answer is not known, as in a kit. */
export type ExampleFor<Input> = (input: Input, context: CheckContext) => ProgramExample | undefined;

const MAX_SHRINK_TRIES = 400;
const MAX_SHRINK_CPU_SECONDS = 10;
const MAX_REMEMBERED = 2_000;

function run(
  entrant: ProgramLoader,
  subject: Export,
  example: ProgramExample,
  seed: number,
): ProgramEnding {
  const { args, stdin, files } = example;
  const reads = Object.keys(example.writes ?? {});
  const { uncaught, ...output } = entrant.runProgram(subject, { seed, args, stdin, files, reads });
  const told = entrant.distorted(output);
  // A check that leaves the exit code at 0 must notice wrong answers in some other way.
  const { exitCode } = example.exitCode === undefined ? output : told;
  return { ...told, exitCode, uncaught };
}

interface Miss {
  failure: Failure;
  /** It overran a limit or could not be loaded, so there is no smaller example to look for. */
  isFinal: boolean;
}

/** Runs the program afresh on each input, and reports the smallest that goes wrong. */
export function judgeProgram<Input>(
  subject: Export,
  cases: Cases<Input>,
  exampleFor: ExampleFor<Input>,
): (context: CheckContext) => Verdict {
  function attempt(input: Input, context: CheckContext): Miss | undefined {
    const example = exampleFor(clone(input), context);
    if (!example) return undefined;
    const calls = describeRun(fileNameOf(subject.file, context.imports.wanted), example);
    try {
      const ended = run(context.student, subject, example, guestSeed(context, input));
      const failure = faultIn(ended, example, context.student === context.solution);
      return failure && { failure: { ...failure, calls }, isFinal: false };
    } catch (error) {
      if (!(error instanceof StudentFault) || error.entrant !== context.student) throw error;
      const hasRun = error.event.kind === "overran";
      return { failure: { ...error.failure, calls: hasRun ? calls : undefined }, isFinal: true };
    }
  }

  return (context) => {
    for (const { input, shrink } of cases(context.seed)) {
      let smallest = attempt(input, context);
      if (!smallest) continue;
      if (smallest.isFinal) return { failure: smallest.failure };
      const started = process.cpuUsage();
      let triesLeft = MAX_SHRINK_TRIES;
      shrink((smaller) => {
        if (triesLeft-- <= 0 || process.cpuUsage(started).user > MAX_SHRINK_CPU_SECONDS * 1e6)
          return false;
        const miss = attempt(smaller, context);
        if (miss?.isFinal) triesLeft = 0;
        else if (miss) smallest = miss;
        return miss === smallest;
      });
      return { failure: smallest.failure };
    }
    return {};
  };
}

function guestSeed({ seed }: CheckContext, input: unknown): number {
  return deriveSeed(seed, "guest", keyOf(input));
}

/** Judges a program by running the solution on the same inputs. `writes` names files to compare. */
export function judgeProgramLikeSolution<Input>(
  subject: Export,
  cases: Cases<Input>,
  inputFor: (input: Input) => ProgramInput & { writes: string[] },
): (context: CheckContext) => Verdict {
  const remembered = new Map<string, string>();

  function askSolution(solution: ProgramLoader, example: ProgramExample, seed: number): string {
    const { printed, exitCode, files, uncaught } = run(solution, subject, example, seed);
    if (uncaught?.event.kind === "threw" && isCrash(uncaught.event.thrown, solution))
      throw uncaught;
    if ([printed, ...Object.values(files)].some((text) => text?.length === JUDGED_PRINT_LIMIT))
      throw new Error(
        `The solution writes ${JUDGED_PRINT_LIMIT} characters or more, which is too much to compare.`,
      );
    return JSON.stringify({ prints: printed, exitCode, writes: files });
  }

  const judge = judgeProgram(subject, cases, (input, context) => {
    const seed = guestSeed(context, input);
    const { writes, ...given } = inputFor(input);
    const example = { ...given, writes: Object.fromEntries(writes.map((path) => [path, null])) };
    const key = JSON.stringify([seed, example]);
    const { solution, recorded } = context;
    if (remembered.size > MAX_REMEMBERED) remembered.clear();
    try {
      if (solution && !remembered.has(key))
        remembered.set(key, askSolution(solution, example, seed));
    } catch (error) {
      if (error instanceof StudentFault)
        error.failure = {
          ...error.failure,
          calls: describeRun(fileNameOf(subject.file, context.imports.wanted), example),
        };
      throw error;
    }
    const answer = solution ? remembered.get(key) : recorded?.get(key);
    if (solution) recorded?.set(key, answer!);
    return answer === undefined
      ? undefined
      : { ...given, ...(JSON.parse(answer) as ProgramExpectations) };
  });
  return (context) => judge({ ...context, seed: context.recorded ? RECORDED_SEED : context.seed });
}
