import { randomUUID } from "node:crypto";
import { messageOf, UserError, WorkerLost } from "../../base/errors.js";
import type { Pack } from "../assignment/types.js";
import { shipped } from "../shipping/recipe.js";
import type { Executor, Job, JobKind, JobOutput } from "../workers/jobs.js";
import { hasPulse, keepAsking } from "./pulse.js";
import {
  connect,
  exactVersion,
  outputKey,
  packKey,
  QUEUE_NAME,
  withinPatience,
  type Envelope,
  type JobFault,
  type Server,
} from "./server.js";

/** Enough to keep a hundred cores busy, and few enough to drain soon after a Ctrl-C. */
const CAPACITY = 256;
const PACK_LIFETIME_SECONDS = 7 * 24 * 3600;
/** With no worker at work, the user is told after the first, and the run ends after the second. */
const NOTE_AFTER_SECONDS = 5;
const GIVE_UP_AFTER_SECONDS = 20;

const RESUME = "Finished work is kept: run the same command";

type JobAnswer = { output: unknown } | JobFault;

/** Sends an assignment's jobs to `gradebox worker` processes. */
export async function openQueue(
  given: Pack,
  url: string,
  onNote?: (note: string) => void,
): Promise<Executor> {
  const pack = shipped(given);
  const server = await connect(url);
  const { bullmq, redis, name } = server;
  const lastEventId = await beginRun(server, pack);
  const queue = new bullmq.Queue<Envelope>(QUEUE_NAME, { connection: redis });
  const events = new bullmq.QueueEvents(QUEUE_NAME, { connection: redis, lastEventId });
  const waiting = new Map<string, { envelope: Envelope; resolve(receipt: JobAnswer): void }>();
  let broken: JobAnswer | undefined;
  const settle = (id: string, receipt: JobAnswer): void => {
    waiting.get(id)?.resolve(receipt);
    waiting.delete(id);
  };
  const giveUp = (error: string): void => {
    broken ??= { error };
    for (const id of waiting.keys()) settle(id, broken);
  };
  const loseServer = (): void => giveUp(`Lost the queue at ${name}. ${RESUME} once it answers.`);

  function send(jobId: string): void {
    const envelope = waiting.get(jobId)?.envelope;
    if (!envelope) return;
    queue
      .add(envelope.job.kind, envelope, { jobId, removeOnComplete: true, removeOnFail: true })
      .catch((error: Error) =>
        settle(jobId, { error: `The queue at ${name} refused a job: ${error.message}` }),
      );
  }

  /** Takes the output of a job that has left the queue. A job that left none was lost, and is sent again. */
  async function collect(jobId: string): Promise<void> {
    const key = outputKey(jobId);
    const [text] = await Promise.all([redis.get(key), redis.del(key)]);
    if (text === null) send(jobId);
    else settle(jobId, JSON.parse(text) as JobAnswer);
  }

  /** A server that restarts from a snapshot, or empty, forgets jobs and events without a word. */
  async function makeUpLosses(): Promise<void> {
    if (!(await redis.exists(packKey(pack.fingerprint)))) await storePack(server, pack);
    await Promise.all(
      [...waiting.keys()].map(async (jobId) => {
        if (!(await redis.exists(queue.toKey(jobId)))) await collect(jobId);
      }),
    );
  }

  // A first worker is waited for without a limit, as the user may be on the way to start it.
  let hadWorker = false;
  events.on("active", () => (hadWorker = true));
  events.on("completed", ({ jobId, returnvalue: fault }) => {
    if (fault) settle(jobId, fault as unknown as JobFault);
    // If this fails, the watch below collects the job.
    else if (waiting.has(jobId)) collect(jobId).catch(() => undefined);
  });
  events.on("failed", ({ jobId, failedReason }) =>
    settle(jobId, { error: failedReason, isWorkerLost: true }),
  );
  // A lost connection is reported by the watch below, once it has lasted.
  queue.on("error", () => undefined);
  events.on("error", () => undefined);

  let secondsUnserved = 0;
  const watch = keepAsking(async () => {
    await makeUpLosses();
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
        (await new Promise<JobAnswer>((resolve) => {
          waiting.set(jobId, { envelope, resolve });
          send(jobId);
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

function storePack({ redis }: Server, pack: Pack): Promise<unknown> {
  return redis.set(packKey(pack.fingerprint), JSON.stringify(pack), "EX", PACK_LIFETIME_SECONDS);
}

/** Stores the pack, and returns a point in the server's own time from which to listen for answers. */
async function beginRun(server: Server, pack: Pack): Promise<string> {
  const { redis, name, hangUp } = server;
  try {
    await withinPatience(storePack(server, pack));
    const [seconds] = await withinPatience(redis.time());
    return `${(Number(seconds) - 1) * 1000}-0`;
  } catch (error) {
    hangUp();
    throw new UserError(
      `The queue at ${name} did not take the assignment: ${messageOf(error)}. Check the server, and run the command again.`,
    );
  }
}
