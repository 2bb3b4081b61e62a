/** CPU time for one call into a student's code, or for loading it. */
export const CALL_CPU_SECONDS = 1;
/** CPU time for all calls into one sandbox, unless the grader sets another figure. */
export const SANDBOX_CPU_SECONDS = 20;
/** The heap of one student's isolate. */
export const MEMORY_MB = 64;
/** How far a worker may grow during one call. A single allocation can overshoot the heap's limit. */
export const CALL_GROWTH_MB = 192;
/** The same for a whole job, whose several isolates may all be full. */
export const JOB_GROWTH_MB = 1024;
/** Characters kept of what one example prints. The rest is dropped unformatted. */
export const PRINT_LIMIT = 2_000;
/** The same, when the output is what a check judges. */
export const JUDGED_PRINT_LIMIT = 100_000;
/** Timers that may fire while one call's promise is awaited. */
export const MAX_TIMERS = 10_000;
/** A worker that makes no progress for this long is stopped, even if it uses no CPU. */
export const STALL_SECONDS = 120;
