import { randomUUID } from "node:crypto";
import type { Pack } from "../assignment/types.js";
import { UserError } from "../errors.js";
import type { Executor, Job, JobKind, JobOutput } from "../work/jobs.js";
import { WorkerLost } from "../work/pool.js";
import {
  connect,
  exactVersion,
  packKey,
  QUEUE_NAME,
  type Envelope,
  type Receipt,
} from "./server.js";

/** Enough to keep a hundred cores busy, and few enough to drain soon after a Ctrl-C. */
const CAPACITY = 256;
const PACK_LIFETIME_SECONDS = 7 * 24 * 3600;
const PATIENCE_MS = 5_000;

/** Sends an assignment's jobs to `gradebox worker` processes. */
export async function openQueue(
  pack: Pack,
  url: string,
  onNote?: (note: string) => void,
): Promise<Executor> {
  const { bullmq, redis, name } = await connect(url);
  const listener = redis.duplicate().on("error", () => undefined);
  const queue = new bullmq.Queue<Envelope>(QUEUE_NAME, { connection: redis });
  const waiting = new Map<string, (receipt: Receipt) => void>();
  let broken: Receipt | undefined;
  const settle = (id: string, receipt: Receipt): void => {
    waiting.get(id)?.(receipt);
    waiting.delete(id);
  };

  await redis.set(packKey(pack.fingerprint), JSON.stringify(pack), "EX", PACK_LIFETIME_SECONDS);
  // From a fixed point in the server's own time, so that no answer can come before we listen.
  const [seconds] = await redis.time();
  const lastEventId = `${(Number(seconds) - 1) * 1000}-0`;
  const events = new bullmq.QueueEvents(QUEUE_NAME, { connection: listener, lastEventId });
  events.on("completed", ({ jobId, returnvalue }) =>
    settle(jobId, returnvalue as unknown as Receipt),
  );
  events.on("failed", ({ jobId, failedReason }) =>
    settle(jobId, { error: failedReason, isWorkerLost: true }),
  );
  // A lost connection is reported by the watch below, once it has lasted.
  queue.on("error", () => undefined);
  events.on("error", () => undefined);

  let wasDown = false;
  let hasWarned = false;
  async function watch(): Promise<void> {
    const isDown = redis.status !== "ready";
    // A server that comes back empty has forgotten the jobs as well.
    if ((isDown && wasDown) || (!isDown && !(await redis.exists(packKey(pack.fingerprint))))) {
      broken = {
        error: `Lost the queue at ${name}. Finished work is kept: run the same command once it is back.`,
      };
      for (const id of waiting.keys()) settle(id, broken);
    }
    wasDown = isDown;
    if (isDown || hasWarned || waiting.size === 0 || (await queue.getWorkersCount()) > 0) return;
    hasWarned = true;
    onNote?.(`No worker is listening at ${name}. Start one with "gradebox worker --queue <url>".`);
  }
  const watching = setInterval(() => void watch().catch(() => undefined), PATIENCE_MS);

  const gradebox = exactVersion();
  return {
    capacity: CAPACITY,
    async run<Kind extends JobKind>(job: Job<Kind>): Promise<JobOutput<Kind>> {
      const jobId = randomUUID();
      const envelope = { gradebox, fingerprint: pack.fingerprint, job: job as Job };
      const receipt =
        broken ??
        (await new Promise<Receipt>((resolve) => {
          waiting.set(jobId, resolve);
          queue
            .add(job.kind, envelope, { jobId, removeOnComplete: true, removeOnFail: true })
            .catch((error: Error) =>
              settle(jobId, { error: `The queue at ${name} refused a job: ${error.message}` }),
            );
        }));
      if (!("error" in receipt)) return receipt.output as JobOutput<Kind>;
      throw receipt.isWorkerLost ? new WorkerLost(receipt.error) : new UserError(receipt.error);
    },
    async close(): Promise<void> {
      clearInterval(watching);
      void Promise.allSettled([events.close(), queue.close()]);
      redis.disconnect();
      listener.disconnect();
    },
  };
}
