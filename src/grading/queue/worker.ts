import { availableParallelism, hostname } from "node:os";
import { messageOf, UserError, WorkerLost } from "../../base/errors.js";
import type { Pack } from "../assignment/types.js";
import { openShippedPool } from "../shipping/shipped-pool.js";
import type { Executor } from "../workers/jobs.js";
import { createPool, type PoolOptions } from "../workers/pool.js";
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
/** An assignment that could not be opened refuses the jobs in hand, and is then tried afresh. */
const REFUSING_MS = 1_000;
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
  { jobs = availableParallelism(), jail }: Pick<PoolOptions, "jobs" | "jail">,
  log: (line: string) => void,
): Promise<void> {
  const { bullmq, redis, name } = await connect(url);
  const assignments = new Map<string, OpenPack>();
  const ours = exactVersion();

  async function poolFor(fingerprint: string, runsTests: boolean): Promise<Executor> {
    const text = await redis.get(packKey(fingerprint));
    if (text === null)
      throw new UserError(
        "The queue no longer holds this job's assignment. Run the command again.",
      );
    const pack = JSON.parse(text) as Pack;
    log(`Working on ${pack.outline.title}.`);
    if (!runsTests) return createPool({ ...pack, installed: undefined }, { jobs });
    try {
      return await openShippedPool(pack, { jobs, jail, install: "without-scripts", onNote: log });
    } catch (error) {
      log(messageOf(error));
      throw new UserError(
        `"gradebox worker" on ${hostname()} cannot grade ${pack.outline.title}. ${messageOf(error)}`,
      );
    }
  }

  async function perform(jobId: string, envelope: Envelope): Promise<JobFault | null> {
    const { gradebox, fingerprint, job } = envelope;
    if (gradebox !== ours) {
      return {
        error: `A worker with Gradebox ${ours} refused a job from ${gradebox}. Install the same version on every machine.`,
      };
    }
    // Games need neither a jail nor the project's packages.
    const runsTests = job.kind === "checks" || job.kind === "record";
    const key = `${fingerprint} ${runsTests}`;
    const assignment = assignments.get(key) ?? {
      pool: poolFor(fingerprint, runsTests),
      running: 0,
    };
    assignments.set(key, assignment);
    clearTimeout(assignment.idle);
    assignment.running++;
    const retire = (): void => {
      assignments.delete(key);
      assignment.pool.then(
        (pool) => pool.close(),
        () => undefined,
      );
    };
    let pool: Executor | undefined;
    try {
      pool = await assignment.pool;
      const text = JSON.stringify({ output: await pool.run(job) });
      await redis.set(outputKey(jobId), text, "EX", OUTPUT_LIFETIME_SECONDS);
      return null;
    } catch (error) {
      return { error: messageOf(error), isWorkerLost: error instanceof WorkerLost };
    } finally {
      if (--assignment.running === 0)
        assignment.idle = setTimeout(retire, pool ? IDLE_MS : REFUSING_MS);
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
