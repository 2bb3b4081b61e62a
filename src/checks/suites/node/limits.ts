// What one submission may cost under one suite.
import {
  CALLS_PER_SANDBOX,
  DEFAULT_LIMITS,
  UNTIMED_SECONDS,
  type Limits,
} from "../../../sandbox/host/limits.js";

export interface RunLimits {
  /** For the steps before the runner and its own start, or for all of a command that writes JUnit XML. */
  startSeconds: number;
  /** For each service to listen. */
  serviceSeconds: number;
  /** For a test file to load, with all that it imports. */
  loadSeconds: number;
  /** For a test that has no timeout under its runner. */
  untimedSeconds: number;
  /** A test has this long even if its timeout is shorter. */
  leastSeconds: number;
  /** For all of a submission's runs together. Each test of the suite adds a second. */
  totalSeconds: number;
  /** How often the runner is started again after it was stopped. */
  restarts: number;
  memoryMb: number;
}

export const JAIL_LIMITS = { processes: 128, diskMb: 512, outputMb: 64 };
/** The runner gets this long to notice a timeout by itself, which needs no restart. */
export const GRACE_SECONDS = 1;
/** After this many stops in one file, its earlier tests are no longer run again for their effects. */
export const MOST_REPLAYS = 3;
/** What a runner and its packages may need beside the student's code. */
const RUNNER_MB = 1_408;

export function runLimits({ cpuSeconds, memoryMb }: Limits = DEFAULT_LIMITS): RunLimits {
  const leastSeconds = Math.max(cpuSeconds, DEFAULT_LIMITS.cpuSeconds);
  return {
    startSeconds: Math.max(60, CALLS_PER_SANDBOX * cpuSeconds),
    serviceSeconds: 30,
    loadSeconds: 19 + leastSeconds,
    untimedSeconds: Math.max(UNTIMED_SECONDS, leastSeconds),
    leastSeconds,
    totalSeconds: Math.max(300, CALLS_PER_SANDBOX * cpuSeconds),
    restarts: 40,
    memoryMb: RUNNER_MB + 2 * Math.max(memoryMb, DEFAULT_LIMITS.memoryMb),
  };
}
