import type { Failure, Suspect } from "../../base/failure.js";
import type { ExpectedFiles } from "../../base/sources.js";
import type { Runner, RunnerSettings } from "../../sandbox/guest/harness/protocol.js";
import type { ModuleId } from "../../source/bundle/modules.js";

export type { Runner, RunnerSettings };

/** A project's tests as plain data. Paths are as in the project, with forward slashes. */
export interface TestSources {
  /** For files that import no runner. A file that imports one runs under that. */
  runner: Runner;
  /** Test files, their helpers, setup files, `__mocks__`, JSON fixtures and snapshot files. */
  files: Record<string, string>;
  /** Those of `files` that run before each test file, in this order. */
  setup?: string[];
  settings?: RunnerSettings;
  /** Those of `files` that the runner loads into one process, in this order, before it runs any test. */
  together?: string[];
}

/** What the tests' imports can lead to, besides each other, the runners and Node's modules. */
export interface TestTargets {
  wanted: Pick<ExpectedFiles, "files" | "provided" | "aliases" | "project" | "typescript">;
  /** The module behind each specifier of the packages that the assignment allows. */
  packages?: Record<string, ModuleId>;
}

/** A student's code can fake a failure's cause, so it is no ground for giving points. */
export type TestOutcome = { kind: "passed" | "skipped" } | { kind: "failed"; failure: Failure };

export interface TestResult {
  /** The titles joined by " > ", with " (2)" and so on for a repeat. Unique within the file. */
  id: string;
  /** Those of its groups, outermost first, and then its own. */
  titles: string[];
  /** Where the test file declares it. */
  line?: number;
  outcome: TestOutcome;
}

export interface FileResult {
  /** In the order in which they ran. A subtest of node:test follows its parent, if it was reached. */
  tests: TestResult[];
  /** The file did not load, and so has no tests. */
  loadFailure?: Failure;
  /** An `afterAll` hook failed. As under the runners, that fails no test. */
  teardownFailure?: Failure;
  /** What the isolate may have done to the file's run, such as to leave a test undeclared. */
  suspect?: Suspect;
  /** The run read a function's text. The isolate's has no comments, so even a pass may be wrong. */
  hasReadSource?: boolean;
  /** Each test or group that is marked `.only`. The mark is ignored. */
  focused: { titles: string[]; line?: number }[];
}

/** How one test file went under the project's own runner. */
export interface RunnerFileResult extends FileResult {
  /** A sentence for each sign that the student's code meddled with that run. */
  forgeries: string[];
}

/** By test file, the titles of each test whose loop the isolate has shown to be stuck. */
export type StuckTests = Record<string, string[][]>;

/** Results by a hash of all that they depend on, so that a regrade need not run them again. */
export type StoredRuns = Record<string, RunnerFileResult>;
