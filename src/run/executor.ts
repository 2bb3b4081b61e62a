import type { Pack } from "../assignment/types.js";
import type { Executor } from "../work/jobs.js";
import { createPool } from "../work/pool.js";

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
  return (await import("../queue/executor.js")).openQueue(pack, queue, onNote);
}
