import type { Pack } from "../../grading/assignment/types.js";
import type { Executor } from "../../grading/workers/jobs.js";
import { createPool } from "../../grading/workers/pool.js";

export interface WorkOptions {
  /** Worker processes. The default is one for each core. */
  jobs?: number;
  /** The URL of a Redis or Valkey server. `gradebox worker` processes then do the work. */
  queue?: string;
  /** Hears what is worth telling the user while the run goes on. */
  onNote?: (note: string) => void;
}

export async function openExecutor(
  pack: Pack,
  { jobs, queue, onNote }: WorkOptions,
): Promise<Executor> {
  if (queue === undefined) return createPool(pack, { jobs, onNote });
  return (await import("../../grading/queue/executor.js")).openQueue(pack, queue, onNote);
}
