import { availableParallelism } from "node:os";
import { messageOf, UserError, WorkerLost } from "../../base/errors.js";
import type { Pack } from "../assignment/types.js";
import type { Executor } from "../workers/jobs.js";
import { createPool } from "../workers/pool.js";
import { keepAsking, sendPulse } from "./pulse.js";
import {
  connect,
  exactVersion,
  outputKey,
  packKey,
  QUEUE_NAME,
  type Envelope,
  type JobFault,
} from "./server.js";

/** A killed worker's jobs go to another once its hold on them runs out. Doing one twice is harmless. */
const HOLD_MS = 8_000;
const MAX_HANDOVERS = 10;
/** An assignment's processes are let go once it has had no job for this long. */
const IDLE_MS = 60_000;
/** An output expires if its command has ended. A command that was only asleep sends the job again. */
const OUTPUT_LIFETIME_SECONDS = 60;

interface OpenPack {
  pool: Promise<Executor>;
  running: number;
  idle?: NodeJS.Timeout;
}

/** Takes jobs from the queue until the process ends. Resolves once it is listening. */
export async function serveQueue(
  url: string,
  jobs = availableParallelism(),
  log: (line: string) => void,
): Promise<void> {
  const { bullmq, redis, name } = await connect(url);
  const assignments = new Map<string, OpenPack>();
  const ours = exactVersion();

  async function poolFor(fingerprint: string): Promise<Executor> {
    const text = await redis.get(packKey(fingerprint));
    if (text === null)
      throw new UserError(
        "The queue no longer holds this job's assignment. Run the command again.",
      );
    const pack = JSON.parse(text) as Pack;
    log(`Working on ${pack.outline.title}.`);
    return createPool(pack, { jobs });
  }

  async function perform(jobId: string, envelope: Envelope): Promise<JobFault | null> {
    const { gradebox, fingerprint, job } = envelope;
    if (gradebox !== ours) {
      return {
        error: `A worker with Gradebox ${ours} refused a job from ${gradebox}. Install the same version on every machine.`,
      };
    }
    const assignment = assignments.get(fingerprint) ?? { pool: poolFor(fingerprint), running: 0 };
    assignments.set(fingerprint, assignment);
    clearTimeout(assignment.idle);
    assignment.running++;
    const retire = (): void => {
      assignments.delete(fingerprint);
      assignment.pool.then(
        (pool) => pool.close(),
        () => undefined,
      );
    };
    try {
      const pool = await assignment.pool.catch(
        (error: unknown) => (retire(), Promise.reject(error)),
      );
      const text = JSON.stringify({ output: await pool.run(job) });
      await redis.set(outputKey(jobId), text, "EX", OUTPUT_LIFETIME_SECONDS);
      return null;
    } catch (error) {
      return { error: messageOf(error), isWorkerLost: error instanceof WorkerLost };
    } finally {
      if (--assignment.running === 0) assignment.idle = setTimeout(retire, IDLE_MS);
    }
  }

  const worker = new bullmq.Worker<Envelope>(QUEUE_NAME, ({ id, data }) => perform(id!, data), {
    connection: redis,
    // One more than can run, so that no core waits for the server.
    concurrency: jobs + 1,
    lockDuration: HOLD_MS,
    stalledInterval: HOLD_MS / 4,
    maxStalledCount: MAX_HANDOVERS,
  });
  let lastProblem = "";
  worker.on("error", ({ message }) => {
    if (message !== lastProblem) log(`The queue at ${name}: ${(lastProblem = message)}`);
  });
  keepAsking(
    () => sendPulse(redis),
    () => log(`The queue at ${name} does not answer. This worker goes on once it does.`),
  );
  await worker.waitUntilReady();
  log(`Gradebox ${ours} is waiting for jobs at ${name}. Ctrl-C stops it.`);
}
