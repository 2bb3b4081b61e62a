// How each listed test went for a student. The list itself comes from the solution's run.
import type { Failure } from "../../base/failure.js";
import type { ListedTest } from "./material.js";
import type { CodeUnderTest, RunOptions, SuiteRunner } from "./runner.js";
import type { FileResult, TestResult } from "./types.js";

/** One submission's results. A file is run when one of its tests is first asked about. */
export class SuiteResults {
  readonly #byFile = new Map<string, FileResult>();

  constructor(
    private readonly runner: SuiteRunner,
    private readonly code: CodeUnderTest,
    private readonly options: RunOptions,
  ) {}

  /** Why the test did not pass, or undefined if it did. */
  async failureOf(test: ListedTest): Promise<Failure | undefined> {
    if (!this.#byFile.has(test.file)) {
      const results = await this.runner.run(this.code, [test.file], this.options);
      for (const [path, result] of results) this.#byFile.set(path, result);
    }
    return failureIn(this.#byFile.get(test.file)!, test);
  }
}

/** A title may hold a random number or a name of the student's, so a test is also found by its line. */
function findTest({ runId, line, onLine }: ListedTest, run: FileResult): TestResult | undefined {
  const beside = run.tests.filter((test) => test.line === line);
  const byLine = line !== undefined && beside.length === onLine[1] ? beside[onLine[0]] : undefined;
  return (
    beside.find(({ id }) => id === runId) ?? byLine ?? run.tests.find(({ id }) => id === runId)
  );
}

function failureIn(run: FileResult, listed: ListedTest): Failure | undefined {
  if (run.loadFailure) return run.loadFailure;
  const outcome = findTest(listed, run)?.outcome;
  if (outcome?.kind === "passed") return undefined;
  if (outcome && "failure" in outcome) return outcome.failure;
  const { suspect } = run;
  if (outcome)
    return { reason: "This test skips itself with your code, but not with a right one.", suspect };
  const parent = run.tests.findLast(({ titles }) =>
    titles.every((title, depth) => title === listed.titles[depth]),
  );
  if (parent && "failure" in parent.outcome) return parent.outcome.failure;
  return {
    reason: `${listed.file} makes its tests from what your code gives it, and did not make this one.`,
    suspect,
  };
}
