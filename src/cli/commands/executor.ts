import type { Pack } from "../../grading/assignment/types.js";
import type { Executor } from "../../grading/workers/jobs.js";
import { createPool } from "../../grading/workers/pool.js";
import type { JailPolicy } from "../../sandbox/jail/types.js";
import type { WorkOptions } from "../api-types.js";

export function jailPolicyOf({ withoutJail }: { withoutJail?: boolean }): JailPolicy {
  return withoutJail ? "if-possible" : "required";
}

export async function openExecutor(
  pack: Pack,
  {
    jobs,
    queue,
    onNote,
    withoutJail,
  }: Pick<WorkOptions, "jobs" | "queue" | "onNote"> & { withoutJail?: boolean },
): Promise<Executor> {
  const jail = jailPolicyOf({ withoutJail });
  if (queue === undefined) return createPool(pack, { jobs, jail, onNote });
  return (await import("../../grading/queue/executor.js")).openQueue(pack, queue, onNote);
}
