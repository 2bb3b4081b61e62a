import type { CheckContext, Foretell } from "../../checks/judges/check.js";
import type { Analyse } from "../../source/analysis/types.js";

/** What the pool does for a worker in the course of a job. The worker waits for each reply. */
export interface PoolServices {
  analyse: Analyse;
  runTests: CheckContext["askRunner"];
}

/** The same for the worker, which does not wait for `foretell`. */
export interface JobServices extends PoolServices {
  foretell?: Foretell;
}
