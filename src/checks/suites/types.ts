import type { Failure } from "../../base/failure.js";
import type { Wanted } from "../../base/sources.js";
import type { Runner, RunnerSettings } from "../../sandbox/guest/harness/protocol.js";
import type { ModuleId, Modules, Origin, Edit } from "../../source/bundle/modules.js";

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
}

/** What the tests' imports can lead to, besides each other, the runners and Node's modules. */
export interface TestTargets {
  wanted: Pick<Wanted, "files" | "provided" | "aliases">;
  /** The module behind each specifier of the packages that the assignment allows. */
  packages?: Record<string, ModuleId>;
  /** Where the graded files lie, if the tests are laid out otherwise than the assignment. */
  entries?: Record<string, string>;
}

/** Serves any number of submissions, and is worth keeping: each run of it is faster than the first. */
export interface CompiledTests {
  sources: TestSources;
  modules: Modules;
  /** Kept apart from the modules, as a test's line is never to be taken for the student's. */
  origins: Map<string, Origin & { edits: Edit[] }>;
  /** The file in `__mocks__` for a module's id, or for the name of a package. */
  manualMocks: Record<string, ModuleId>;
}

export interface RunOptions {
  /** Each test's `Math.random` is derived from this, the file and the test's id. */
  seed: number;
  /** Runs `xit`, `xdescribe` and `.skip` too. `skipIf` and `todo` stay as they are. */
  runSkipped?: boolean;
  /** The ids of the tests to report. Earlier ones still run, so that a result is as in a full run. */
  only?: readonly string[];
  /** The tests that `only` leaves out do not run at all. */
  alone?: boolean;
  /** Files that the code can read besides the assignment's data, in base64 by path. */
  data?: Record<string, string>;
  /** Ends with the first reported test that fails. */
  stopAtFailure?: boolean;
  /** A student wrote the tests, and may learn nothing of the entrant but how it behaves. */
  untrusted?: boolean;
  /** Hears what each test, or each group's hooks, cost. A result itself holds no timings. */
  onStep?: (titles: string[], cpuSeconds: number) => void;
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
  /** Each test or group that is marked `.only`. The mark is ignored. */
  focused: { titles: string[]; line?: number }[];
}
