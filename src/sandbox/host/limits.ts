/** The limits that an assignment may raise. */
export interface Limits {
  /** CPU time for one call into a student's code, or for loading it. */
  cpuSeconds: number;
  /** The heap of one student's isolate. */
  memoryMb: number;
}

export const DEFAULT_LIMITS: Limits = { cpuSeconds: 1, memoryMb: 64 };
export const HIGHEST_LIMITS: Limits = { cpuSeconds: 60, memoryMb: 2 * 1024 };

/** All calls into one sandbox together get this many calls' time, unless the grader sets a figure. */
export const CALLS_PER_SANDBOX = 20;
/** In heaps, how far a worker may grow during one call. One allocation can overshoot the limit. */
export const CALL_GROWTH_HEAPS = 3;
/** The same for a whole job, whose several isolates may all be full. */
export const JOB_GROWTH_HEAPS = 16;
/** The CPU time past a limit in which a loop can still be stopped without ending the worker. */
export const GRACE_MS = 250;
/** After so many overruns in one submission, later checks have their time divided by `SHORTENED_BY`. */
export const FULL_OVERRUNS = 5;
export const SHORTENED_BY = 20;
/** The least memory for a suite's tests, which their runner would not hold to a call's. */
export const SUITE_MEMORY_MB = 512;
/** The time for a test that has no timeout under its runner, and for loading its file. */
export const UNTIMED_SECONDS = 10;
/** Characters kept of what one example prints. The rest is dropped unformatted. */
export const PRINT_LIMIT = 2_000;
/** The same, when the output is what a check judges. */
export const JUDGED_PRINT_LIMIT = 100_000;
/** A worker that makes no progress for this long is ended, and no student is charged. */
export const STALL_SECONDS = 120;
/** However busy the machine, a call gets its CPU time within this many times as long. */
export const SLOWEST_MACHINE = 20;
