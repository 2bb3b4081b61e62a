import type { Sources } from "../../base/sources.js";
import type { History } from "../../sandbox/host/watch.js";
import type { AnalysisReport } from "../../source/analysis/types.js";
import type { Pack } from "../assignment/types.js";
import type { Job } from "./jobs.js";

/** The first message also brings the assignment. */
export interface ToWorker {
  pack?: Pack;
  job: Job;
  history: History;
  /** The keys of the warm submissions to let go of first. */
  evicted: string[];
}

export type FromWorker = { output: unknown } | { error: string; isLost: boolean };

/** In the course of a job, a worker may ask for the pool's checker, and wait for its reply. */
export interface CheckerRequest {
  checkId: string;
  sources: Sources;
}

export type CheckerReply = { report: AnalysisReport } | { checkerError: string };
