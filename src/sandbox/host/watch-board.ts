/** The cells of the memory through which a worker and its watchdog tell each other what they know. */
export const enum BoardCell {
  /** Counts jobs. Even between jobs, and odd during one. */
  Job,
  /** Counts calls into any sandbox. */
  Serial,
  /** The key of the sandbox that is running, or 0 while our own code is. */
  Sandbox,
  /** The number of the call within that sandbox. */
  Call,
  /** That sandbox's CPU allowance, in milliseconds. */
  Allowance,
  /** The CPU time by which the call should have been stopped. */
  CallLimitMs,
  /** How far the worker may grow during the call, and during the job. */
  CallGrowthMb,
  JobGrowthMb,
  /** From the watchdog: the CPU time that the call with this serial has taken. */
  TimedSerial,
  CallMs,
  /** From the watchdog: the serial of the last call whose sandbox was past its allowance. */
  OverdrawnSerial,
  Count,
}

export interface WatchdogData {
  board: Int32Array;
  /** By `GuestCell`. */
  guestCells: Int32Array;
  parentPid: number;
}

/** The pipe on which a worker's last words reach the pool, even if it dies the next instant. */
export const LAST_WORDS_FD = 4;
/** How often the watchdog sends an empty line down that pipe, to show that the worker lives. */
export const HEARTBEAT_MS = 1_000;

/** A call into a sandbox. `call` is null when no one call is to blame, but all of them together. */
export interface CallPlace {
  sandbox: number;
  call: number | null;
  /** Its wall time over its CPU time, if it was ended for its time. Any other death is put down to memory. */
  slowness?: number;
}

/** One line on that pipe. Sandbox 0 is our own code. `certain` marks the watchdog's verdict. */
export interface LastWords extends CallPlace {
  certain?: boolean;
  /** The call was ended for its time, but had by then grown by more than the memory limit. */
  hasFilledHeap?: boolean;
}
