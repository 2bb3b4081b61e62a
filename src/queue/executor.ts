import { randomUUID } from "node:crypto";
import type { Pack } from "../assignment/types.js";
import { messageOf, UserError, WorkerLost } from "../errors.js";
import type { Executor, Job, JobKind, JobOutput } from "../work/jobs.js";
import { hasPulse, keepAsking } from "./pulse.js";
import {
  connect,
  exactVersion,
  packKey,
  QUEUE_NAME,
  withinPatience,
  type Envelope,
  type Receipt,
  type Server,
} from "./server.js";

/** Enough to keep a hundred cores busy, and few enough to drain soon after a Ctrl-C. */
const CAPACITY = 256;
const PACK_LIFETIME_SECONDS = 7 * 24 * 3600;
/** With no worker at work, the user is told after the first, and the run ends after the second. */
const NOTE_AFTER_SECONDS = 5;
const GIVE_UP_AFTER_SECONDS = 20;

const RESUME = "Finished work is kept: run the same command";

/** Sends an assignment's jobs to `gradebox worker` processes. */
export async function openQueue(
  pack: Pack,
  url: string,
  onNote?: (note: string) => void,
): Promise<Executor> {
  const server = await connect(url);
  const { bullmq, redis, name } = server;
  const lastEventId = await storePack(server, pack);
  const queue = new bullmq.Queue<Envelope>(QUEUE_NAME, { connection: redis });
  const events = new bullmq.QueueEvents(QUEUE_NAME, { connection: redis, lastEventId });
  const waiting = new Map<string, (receipt: Receipt) => void>();
  let broken: Receipt | undefined;
  const settle = (id: string, receipt: Receipt): void => {
    waiting.get(id)?.(receipt);
    waiting.delete(id);
  };
  const giveUp = (error: string): void => {
    broken ??= { error };
    for (const id of waiting.keys()) settle(id, broken);
  };
  const loseServer = (): void => giveUp(`Lost the queue at ${name}. ${RESUME} once it answers.`);

  // A first worker is waited for without a limit, as the user may be on the way to start it.
  let hadWorker = false;
  events.on("active", () => (hadWorker = true));
  events.on("completed", ({ jobId, returnvalue }) =>
    settle(jobId, returnvalue as unknown as Receipt),
  );
  events.on("failed", ({ jobId, failedReason }) =>
    settle(jobId, { error: failedReason, isWorkerLost: true }),
  );
  // A lost connection is reported by the watch below, once it has lasted.
  queue.on("error", () => undefined);
  events.on("error", () => undefined);

  let secondsUnserved = 0;
  const watch = keepAsking(async () => {
    // A server that comes back empty has forgotten the jobs as well.
    if (!(await redis.exists(packKey(pack.fingerprint)))) return loseServer();
    const isServed = await hasPulse(redis);
    hadWorker ||= isServed || (await queue.getWorkersCount()) > 0;
    secondsUnserved = isServed || waiting.size === 0 ? 0 : secondsUnserved + 1;
    if (secondsUnserved === NOTE_AFTER_SECONDS) {
      onNote?.(
        `No worker is listening at ${name}. Start one with "gradebox worker --queue <url>".`,
      );
    }
    if (hadWorker && secondsUnserved >= GIVE_UP_AFTER_SECONDS) {
      giveUp(`Every worker at ${name} has stopped. ${RESUME} once one is running.`);
    }
  }, loseServer);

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
      watch.stop();
      // A polite close would wait for a server that may never answer.
      void Promise.allSettled([events.close(), queue.close()]);
      server.hangUp();
    },
  };
}

/** Returns a point in the server's own time to listen from, so that no answer can be missed. */
async function storePack({ redis, name, hangUp }: Server, pack: Pack): Promise<string> {
  try {
    const key = packKey(pack.fingerprint);
    await withinPatience(redis.set(key, JSON.stringify(pack), "EX", PACK_LIFETIME_SECONDS));
    const [seconds] = await withinPatience(redis.time());
    return `${(Number(seconds) - 1) * 1000}-0`;
  } catch (error) {
    hangUp();
    throw new UserError(
      `The queue at ${name} did not take the assignment: ${messageOf(error)}. Check the server, and run the command again.`,
    );
  }
}
