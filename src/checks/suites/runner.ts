import type { Failure } from "../../base/failure.js";
import type { Sources } from "../../base/sources.js";
import type { OverrunCount } from "../../sandbox/host/overruns.js";
import type { HarnessLoader } from "../../sandbox/host/roles.js";
import type { FileResult, TestTargets } from "./types.js";

/** The code that tests run on: a student's, or the solution. */
export interface CodeUnderTest {
  sources: Sources;
  /** What an import can lead to. It is the same for every submission. */
  imports: TestTargets;
  /** The same code, compiled for its isolate. */
  student: HarnessLoader;
}

export interface RunOptions {
  /** Gives the seed of a file. Each test's `Math.random` is derived from that and the test's id. */
  seedFor(path: string): number;
  /** Runs `xit`, `xdescribe` and `.skip` too. `skipIf` and `todo` stay as they are. */
  runSkipped?: boolean;
  /** Tests get a call's time, whatever their timeouts, as the runner will judge those that need more. */
  trialOverruns?: OverrunCount;
  /** Ends with the first reported test that fails. */
  stopAtFailure?: boolean;
  /** Hears what each test cost, and how much time it had. A result itself holds no timings. */
  onStep?(path: string, titles: string[], cpuSeconds: number, limitSeconds: number): void;
  /** Hears of each failed test at once. */
  onFailure?(path: string, testId: string, failure: Failure): void;
}

/**
 * An engine that runs one suite's test files, and reports only how each test ended. It serves every
 * submission in a worker, so it can keep what is slow to make.
 */
export interface SuiteRunner {
  /**
   * Gives the result of each of `paths`. Whatever the code does ends up in the results: this
   * rejects only for a fault of the grader's. Files that the runner loads together run together.
   */
  run(code: CodeUnderTest, paths: string[], options: RunOptions): Promise<Map<string, FileResult>>;
}
