// What the host and the harness say to each other, as JSON.
export type Runner = "vitest" | "jest" | "mocha" | "node:test";

/** Those of a runner's settings that can change a verdict. */
export interface RunnerSettings {
  /** How long a test may wait on the sandbox's clock, and how much CPU time it may use. */
  timeoutMs?: number;
  /** Each of these is done before every test. */
  clearMocks?: boolean;
  resetMocks?: boolean;
  restoreMocks?: boolean;
  /** The file starts with fake timers. */
  fakeTimers?: boolean;
}

/** A name that code adds to a built-in: any member, only a plain value, or to no effect. */
export type Addition = [owner: string, name: string, kind: "free" | "value" | "ignored"];

/** The exceptions to freezing every built-in, which the host reads from the code's text. */
export interface SealPlan {
  /** Members of any built-in that a test may replace, or that other code tries to. */
  replaceable: string[];
  /** Members that code assigns to objects, which may inherit them from a built-in. */
  assigned: string[];
  additions: Addition[];
  /** The modules of packages that only the student's code imports, on which no test relies. */
  privatePackages: string[];
}

export interface Setup {
  runner: Runner;
  settings: RunnerSettings;
  /** The ids of the setup files, and last that of the test file, unless "add" brings the files. */
  entries: string[];
  /** Several files are loaded before any test runs: "add" follows for each, and then "plan". */
  awaitsFiles: boolean;
  seal: SealPlan;
  manualMocks: Record<string, string>;
  /** By their keys. Those of `toMatchFileSnapshot` are under "file " and their path. */
  snapshots: Record<string, string>;
  /** A snapshot that was never stored matches anything, as it does when a runner writes it. */
  allowsNewSnapshots: boolean;
  runSkipped: boolean;
  areStudentsTests: boolean;
  /** Globals that Node has, that the sandbox lacks, and that the code's text names. */
  absentGlobals: string[];
  /** The data files whose every use the host must allow, and "." for a change of folder. */
  guardedFiles: string[];
}

/** In a list of callers, any line of the code under test. A line of the tests is its stack frame. */
export const CODE = "code";

/** What the harness tells the host in mid-step. The host answers "use" with a key, or with nothing. */
export type Notice =
  | ["lacks" | "limit" | "source" | "module" | "file" | "folder", what: string]
  | ["use" | "look", dataFile: string, ...callers: string[]];

export type HarnessCommand =
  | ["collect", Setup]
  /** Without a path, the file is loaded only for what else it does, and its tests are dropped. */
  | ["add", entry: string, path: string | null]
  | ["plan"]
  | ["step", index: number]
  /** Goes on with the last command, which a rejection that nothing handled has interrupted. */
  | ["resume", name: string, message: string, stack: string];

export const PROBLEM_KINDS = ["assertion", "threw", "stuck", "unloadable", "missing"] as const;

/** Something that was thrown. All of it may be the student's text. */
export interface Problem {
  kind: (typeof PROBLEM_KINDS)[number];
  name: string;
  message: string;
  stack: string;
  /** That of the error which an assertion was about. */
  causeStack?: string;
  expected?: string;
  actual?: string;
  /** A member of a built-in or of a shared module that code tried to replace. */
  refused?: string;
}

export interface Declared {
  titles: string[];
  /** The frames of the call that declared it. */
  stack: string;
}

/** In the order in which they run. `file` is the path that "add" gave. */
export type HarnessStep = { file?: string } & (
  | ({ kind: "test"; isSkipped: boolean; timeoutMs: number } & Declared)
  /** The hooks before a group, whose last step is at `end`. */
  | { kind: "before"; titles: string[]; end: number }
  | { kind: "after"; titles: string[] }
);

export interface HarnessReport {
  problem?: Problem;
  isSkipped?: boolean;
  subtests?: (Declared & HarnessReport)[];
  /** Of collecting. */
  steps?: HarnessStep[];
  focused?: Declared[];
}

export const LIBRARIES = [
  "chai",
  "fake-timers",
  "format",
  "jest-expect",
  "jest-mock",
  "vitest-expect",
  "vitest-spy",
] as const;

/** The modules that only test files can import. Their ids are these names after "harness:api ". */
export const RUNNER_MODULES = [
  "vitest",
  "@jest/globals",
  "expect",
  "mocha",
  "node:test",
  "chai",
  "chai/register-assert",
  "chai/register-expect",
  "chai/register-should",
] as const;

/** Names that test files share as if they were globals, and that no other code sees. */
export const TEST_GLOBALS: readonly string[] = (
  "describe fdescribe xdescribe context xcontext suite it fit xit test xtest specify xspecify " +
  "before after beforeAll afterAll beforeEach afterEach setup teardown suiteSetup suiteTeardown " +
  "onTestFinished onTestFailed expect expectTypeOf assertType assert should chai sinon jest vi vitest"
).split(" ");
