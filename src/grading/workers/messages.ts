import type { Foretell } from "../../checks/judges/check.js";
import type { History } from "../../sandbox/host/watch.js";
import type { Pack } from "../assignment/types.js";
import type { PoolServices } from "../submission/services.js";
import type { Job } from "./jobs.js";

/** The first message also brings the assignment. */
export interface ToWorker {
  pack?: Pack;
  job: Job;
  history: History;
  /** The keys of the warm submissions to let go of first. */
  evicted: string[];
  /** Somebody waits to hear of failures before the job has ended. */
  foretells: boolean;
}

export type FromWorker = { output: unknown } | { error: string; isLost: boolean };

export interface Foretold {
  foretold: Parameters<Foretell>;
}

export interface ServiceRequest {
  service: keyof PoolServices;
  args: unknown[];
}

export type ServiceReply = { result: unknown } | { serviceError: string };
