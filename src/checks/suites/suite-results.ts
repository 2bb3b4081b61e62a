// How each listed test went for a student. The list itself comes from the solution's run.
import { TooLong } from "../../base/errors.js";
import type { Failure, Suspect } from "../../base/failure.js";
import { shorten } from "../../base/text/shorten.js";
import { OverrunCount } from "../../sandbox/host/overruns.js";
import { packageName } from "../../source/bundle/specifiers.js";
import type { CheckContext } from "../judges/check.js";
import { isolateMayBeToBlame, suspectOf } from "./blame.js";
import type { ListedTest, SuiteMaterial } from "./material.js";
import type { RunOptions, SuiteRunner } from "./runner.js";
import type { FileResult, StuckTests, TestResult } from "./types.js";

/** One submission's results. A file is run when one of its tests is first asked about. */
export class SuiteResults {
  /** By file, the isolate's runs that were only a trial, and those with the full timeouts. */
  readonly #ofTrials = new Map<string, FileResult>();
  readonly #inFull = new Map<string, FileResult>();
  /** One overrun is enough to call for the runner, so a trial spends little on further ones. */
  readonly #trialOverruns = new OverrunCount(1);

  constructor(
    private readonly id: string,
    private readonly suite: SuiteMaterial,
    private readonly isolate: SuiteRunner,
    private readonly options: RunOptions,
  ) {}

  /** Why the test did not pass, or undefined if it did. */
  async failureOf(test: ListedTest, context: CheckContext): Promise<Failure | undefined> {
    const { project, isHidden } = this.suite;
    // The runner passed the solution when the assignment was packed.
    const isProven = project && context.student === context.solution;
    if (project && !project.inIsolate.includes(test.file))
      return isProven ? undefined : failureIn((await context.askRunner(this.id, test.file))!, test);

    const { isHasty = false, isFirstTry = false } = context;
    const isTrial = !!project || isHasty || isFirstTry;
    let failure = failureIn(await this.#runInIsolate(test.file, context, isTrial), test);
    this.#endFirstTry(context, failure);
    if (!failure || !isolateMayBeToBlame(failure)) return failure;
    if (isHasty && failure.cause?.kind === "overran") return failure;
    if (isProven) return undefined;
    const real = project && (await context.askRunner(this.id, test.file, this.#stuckTests()));
    if (real)
      return real.forgeries.length > 0 ? failure : explained(failureIn(real, test), failure);
    if (project && this.#trialOverruns.hasAny) {
      failure = failureIn(await this.#runInIsolate(test.file, context, false), test);
      if (!failure || !isolateMayBeToBlame(failure)) return failure;
    }
    const suspect = suspectOf(failure)!;
    if (suspect.kind === "lacks" && !this.#isForbidden(failure, suspect)) {
      // The student's code chooses the name, and could put a hidden test's data in it.
      context.withhold({
        kind: "needs-runner",
        detail: isHidden ? "" : shorten(suspect.what, 100),
      });
    }
    return failure;
  }

  /** After a trial's overrun come the full timeouts, and a runner waits those out even for a stuck loop. */
  #endFirstTry({ isFirstTry }: CheckContext, failure: Failure | undefined): void {
    const kind = failure?.cause?.kind;
    const hasOverrun = kind === "overran" || this.#trialOverruns.hasAny;
    if (isFirstTry && (hasOverrun || (kind === "endless-loop" && this.suite.project)))
      throw new TooLong();
  }

  /** Whether what the isolate lacks is an import that the assignment does not allow anyway. */
  #isForbidden({ cause }: Failure, { what }: Suspect): boolean {
    const { project } = this.suite;
    // Without a project, the assignment's `packages` says what may be imported.
    if (!project) return cause?.kind === "unresolved-import";
    return project.refusedPackages.includes(packageName(what));
  }

  async #runInIsolate(file: string, context: CheckContext, isTrial: boolean): Promise<FileResult> {
    const known = isTrial ? this.#ofTrials : this.#inFull;
    if (known.has(file)) return known.get(file)!;
    const { sources, testFiles, tests = [] } = this.suite;
    const results = await this.isolate.run(context, sources.together ? testFiles : [file], {
      ...this.options,
      trialOverruns: isTrial ? this.#trialOverruns : undefined,
      stopAtFailure: context.isHasty,
      onFailure: (path, runId, failure) => {
        this.#endFirstTry(context, failure);
        const test = tests.find((each) => each.file === path && each.runId === runId);
        const stands = !isTrial || !isolateMayBeToBlame(failure);
        if (test && stands) context.foretell?.(`${this.id}.${test.id}`, failure);
      },
    });
    for (const [path, result] of results) known.set(path, result);
    return known.get(file)!;
  }

  #stuckTests(): StuckTests {
    const isStuck = ({ outcome }: TestResult): boolean =>
      "failure" in outcome && outcome.failure.cause?.kind === "endless-loop";
    return Object.fromEntries(
      [...this.#ofTrials].map(([file, { tests }]) => [
        file,
        tests.filter(isStuck).map(({ titles }) => titles),
      ]),
    );
  }
}

/** The runner can only say that a test overran, where the isolate has seen at which line, or why. */
function explained(ofRunner: Failure | undefined, ofIsolate: Failure): Failure | undefined {
  if (ofRunner?.cause?.kind !== "overran") return ofRunner;
  if (ofIsolate.cause?.kind === "endless-loop") return ofIsolate;
  return ofIsolate.cause?.kind === "overran"
    ? { ...ofRunner, location: ofIsolate.location }
    : ofRunner;
}

/** A title may hold a random number or a name of the student's, so a test is also found by its line. */
function findTest({ runId, line, onLine }: ListedTest, run: FileResult): TestResult | undefined {
  const beside = run.tests.filter((test) => test.line === line);
  const byLine = line !== undefined && beside.length === onLine[1] ? beside[onLine[0]] : undefined;
  return (
    beside.find(({ id }) => id === runId) ?? byLine ?? run.tests.find(({ id }) => id === runId)
  );
}

export function failureIn(run: FileResult, listed: ListedTest): Failure | undefined {
  if (run.loadFailure) return run.loadFailure;
  const outcome = findTest(listed, run)?.outcome;
  if (outcome?.kind === "passed") return undefined;
  if (outcome && "failure" in outcome) return outcome.failure;
  const { suspect } = run;
  if (outcome)
    return {
      reason:
        "This test skipped itself, so it earns nothing. It runs once the code that it tests is written.",
      suspect,
    };
  const parent = run.tests.findLast(({ titles }) =>
    titles.every((title, depth) => title === listed.titles[depth]),
  );
  if (parent && "failure" in parent.outcome) return parent.outcome.failure;
  return {
    reason: `${listed.file} makes its tests from what your code gives it, and did not make this one.`,
    suspect,
  };
}
