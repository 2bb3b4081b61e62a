/** The cells of the memory through which a worker tells its watchdog what it is running. */
export const enum Cell {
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
  Count,
}

/** The pipe on which a worker's last words reach the pool, even if it dies the next instant. */
export const LAST_WORDS_FD = 4;

/** Where a worker died. `call` is null when no one call is to blame, but all of them together. */
export interface Overrun {
  sandbox: number;
  call: number | null;
}

/** One line on that pipe. Sandbox 0 is our own code. `certain` marks the watchdog's verdict. */
export interface LastWords extends Overrun {
  certain?: boolean;
}
