// The second engine: the project's own test runner, in a real Node process.
import type { OverrunCount } from "../../../sandbox/host/overruns.js";
import type { FileResult, Runner, RunnerSettings, StuckTests } from "../types.js";

/** How a suite's tests are started. */
export interface TestCommand {
  /** A line for the shell that ends with the runner's own call, so that flags can be added. */
  command: string;
  /** "junit" is any other command, which writes its results to the file `junit`. */
  runner: Runner | "junit";
  junit?: string;
  env?: Record<string, string>;
  /** Commands to start first, by the port on which each must listen before the tests begin. */
  services?: Record<number, string>;
  runSkipped?: boolean;
}

/** A project as one run sees it. The runner runs the test files that it finds there. */
export interface LaidProject {
  files: Record<string, string | Buffer>;
  /** Those of `files` that are the student's. */
  studentFiles: string[];
  /** The data files that students never get. Their code may open only those that the solution opens. */
  secretFiles?: string[];
  /** The real folders of its installed packages, by their path in the project. */
  packages: Record<string, string>;
  /** A real folder that lasts between commands, for this one suite. `survey` fills it. */
  cache?: string;
}

/** What the solution's run has shown. It is plain data that holds no path of this machine. */
export interface RunnerSurvey {
  /** By the path of each test file that the runner found. */
  results: Record<string, FileResult>;
  /** The project's own files that the runner's resolved config names, such as setup files. */
  configFiles: string[];
  /** Those of them that run before each test file, in order. */
  setup: string[];
  /** The files, helpers too, that mocha loads into one process, in order. */
  together?: string[];
  settings: RunnerSettings;
  /** Why the isolate could give other verdicts than this config does, such as "jsdom". */
  differences: string[];
  /** Whatever else the engine needs to know for students' runs. */
  baseline: unknown;
}

export interface RunnerOutcome {
  /** Has an entry for each test file that was asked for. */
  results: Record<string, FileResult>;
  /** A sentence for each sign that the student's code meddled with the runner. */
  forgeries: string[];
}

/** What follows one submission through all its runs. */
export interface RunListener {
  overruns: OverrunCount;
  /** These do not count as overruns, and once one has been stopped, the others get little time. */
  stuck?: StuckTests;
  /** Hears a file's results so far at each failure, until it answers that one of them counts. */
  onFailure?(file: string, soFar: FileResult): boolean;
  /** The run then ends, and the remaining tests fail. */
  endsAtFailure?: boolean;
}

/** Runs one assignment's suites. It decides how many runs go at once. */
export interface NodeEngine {
  /** Runs the solution. It rejects with a UserError if the command reports no tests at all. */
  survey(command: TestCommand, solution: LaidProject): Promise<RunnerSurvey>;
  /**
   * Runs a student's work. Whatever their code does ends up in the outcome. It rejects with a
   * WorkerLost for a fault of the machine's, for which no student may be charged.
   */
  run(
    command: TestCommand,
    survey: RunnerSurvey,
    project: LaidProject,
    testFiles: string[],
    listener?: RunListener,
  ): Promise<RunnerOutcome>;
  close(): Promise<void>;
}
