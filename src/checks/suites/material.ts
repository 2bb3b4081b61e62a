// What a pack holds of a suite.
import type { Failure } from "../../base/failure.js";
import type { RunnerSurvey, TestCommand } from "./node/types.js";
import type { Runner, RunnerSettings, TestSources } from "./types.js";

/** Paths are as in the student's project. */
export interface SuiteRequest {
  kind: "suite";
  patterns: string[];
  setup: string[];
  data: string[];
  /** Of the names here, those of whole files are not even read. */
  leaveOut: string[];
  runner?: Runner;
  settings?: RunnerSettings;
  runSkipped?: boolean;
  /** Given for a suite of a project, whose own runner has the last word. */
  command?: TestCommand;
  /** Patterns for the test files that never run in the isolate. */
  runnerOnly: string[];
}

export interface TestPlace {
  file: string;
  /** Those of its groups, outermost first, and then its own. Empty for a whole file. */
  titles: string[];
  line?: number;
}

/** A test that the solution passes. */
export interface ListedTest extends TestPlace {
  /** Its lasting id within the suite. */
  id: string;
  /** The runner's id for it. */
  runId: string;
  /** Its place among the tests that its line declares, and their number. */
  onLine: [index: number, count: number];
}

export interface SuiteMaterial {
  kind: "suite";
  sources: TestSources;
  testFiles: string[];
  /** By test file, the students' modules that it imports. */
  needs: Record<string, string[]>;
  /** The files that these tests read, in base64 by path. */
  data: Record<string, string>;
  /** The names in `leaveOut` that are those of whole files. */
  leftOutFiles?: string[];
  /** Students never get these tests, so their files of answers are secret. */
  isHidden?: boolean;
  /** Absent until the solution has been run. */
  tests?: ListedTest[];
  project?: {
    command: TestCommand;
    survey: RunnerSurvey;
    /** The name of the runner's cache, within the assignment's. */
    cacheKey: string;
    /** The test files that the isolate runs. Until the solution has been run, those that it might. */
    inIsolate: string[];
    /** For each of the other test files, what keeps it out of the isolate, such as "jsdom". */
    whyRunner: Record<string, string[]>;
    /** A hidden suite's data files that students never get. */
    secretFiles: string[];
    /** An import of one of these fails under the runner too. */
    refusedPackages: string[];
  };
  closed?: ClosedFiles;
}

/** The data files of a hidden suite that the student's code cannot open in the isolate. */
export interface ClosedFiles {
  files: string[];
  /** The places in the compiled tests that may open them. */
  readers: string[];
}

/** The tests that became no checks. */
export interface SuiteSurvey {
  skipped: TestPlace[];
  failed: (TestPlace & { failure: Failure })[];
  focused: TestPlace[];
  /** The names in `leaveOut` that fit no test. */
  unfitting: string[];
  /** The test that took the solution longest, of those that it finished. */
  slowest?: TestPlace & { cpuSeconds: number; limitSeconds: number };
}

/** The paths of all the files that belong to a suite. */
export function pathsOf({ sources, data }: SuiteMaterial): string[] {
  return [...Object.keys(sources.files), ...Object.keys(data)];
}
