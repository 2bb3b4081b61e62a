// Runs a whole program on a check's inputs.
import type { Failure } from "../../base/failure.js";
import { fileNameOf } from "../../base/module-paths.js";
import { deriveSeed } from "../../base/seeds.js";
import { StudentFault } from "../../sandbox/host/fault.js";
import { JUDGED_PRINT_LIMIT } from "../../sandbox/host/limits.js";
import type { JudgedEntrant, ProgramLoader } from "../../sandbox/host/roles.js";
import type { ProgramEnding, ProgramInput } from "../../sandbox/host/run-program.js";
import type { Export } from "../../sandbox/host/subject.js";
import { clone } from "../../sandbox/values/clone.js";
import { keyOf, shrinkMiss, type Cases } from "./cases.js";
import type { CheckContext, Verdict } from "./check.js";
import { faultIn, type ProgramExample, type ProgramExpectations } from "./program-expectations.js";
import { describeRun } from "./program-text.js";
import { isCrash, SolutionAnswers, withRecordedSeed } from "./solution-answers.js";

/** Undefined for an input whose right answer is not known, as in a kit. */
export type ExampleFor<Input> = (input: Input, context: CheckContext) => ProgramExample | undefined;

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

interface ProgramMiss {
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
  function attempt(input: Input, context: CheckContext): ProgramMiss | undefined {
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
    const missAt = (input: Input): ProgramMiss | undefined => attempt(input, context);
    for (const each of cases(context.seed)) {
      const first = missAt(each.input);
      if (!first) continue;
      const miss = first.isFinal
        ? first
        : shrinkMiss(each, first, missAt, ({ isFinal }) => isFinal).miss;
      return { failure: miss.failure };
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
  const known = new SolutionAnswers();

  function askSolution(solution: JudgedEntrant, example: ProgramExample, seed: number): string {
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
    try {
      const answer = known.get(key, context, (solution) => askSolution(solution, example, seed));
      return answer === undefined
        ? undefined
        : { ...given, ...(JSON.parse(answer) as ProgramExpectations) };
    } catch (error) {
      if (error instanceof StudentFault)
        error.failure.calls = describeRun(
          fileNameOf(subject.file, context.imports.wanted),
          example,
        );
      throw error;
    }
  });
  return (context) => judge(withRecordedSeed(context));
}
