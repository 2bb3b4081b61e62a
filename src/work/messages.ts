import type { Pack } from "../assignment/types.js";
import type { History } from "../sandbox/watch.js";
import type { Job } from "./jobs.js";

/** The first message also brings the assignment. */
export interface ToWorker {
  pack?: Pack;
  job: Job;
  history: History;
}

export type FromWorker = { output: unknown } | { error: string; isLost: boolean };
