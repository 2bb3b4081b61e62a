import type { Redis } from "ioredis";
import { messageOf, UserError } from "../errors.js";
import { buildId, version } from "../installation.js";
import type { Job } from "../work/jobs.js";

export const QUEUE_NAME = "gradebox";

/** A job as it travels. Its assignment is stored once, under `packKey`. */
export interface Envelope {
  gradebox: string;
  fingerprint: string;
  job: Job;
}

export type Receipt = { output: unknown } | { error: string; isWorkerLost?: boolean };

export function packKey(fingerprint: string): string {
  return `gradebox:pack:${fingerprint}`;
}

/** Two builds with one version number can still grade differently. */
export function exactVersion(): string {
  return `${version} (build ${buildId()})`;
}

export interface Server {
  bullmq: typeof import("bullmq");
  redis: Redis;
  /** Its host and port, and never its password. */
  name: string;
}

const CONNECT_TIMEOUT_MS = 3_000;
const RETRY_DELAY_MS = 500;

async function loadLibraries(): Promise<[typeof import("bullmq"), typeof import("ioredis")]> {
  try {
    return await Promise.all([import("bullmq"), import("ioredis")]);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_MODULE_NOT_FOUND") throw error;
    throw new UserError(
      '--queue needs two more packages. Install them beside Gradebox: "npm install bullmq ioredis".',
    );
  }
}

/** Fails within seconds if the server is not there. Once connected, it reconnects by itself. */
export async function connect(url: string): Promise<Server> {
  if (!/^rediss?:\/\//.test(url) || !URL.canParse(url)) {
    throw new UserError(
      "--queue takes the address of a Redis or Valkey server, such as redis://localhost:6379.",
    );
  }
  const name = new URL(url).host;
  const [bullmq, { Redis }] = await loadLibraries();
  const redis = new Redis(url, { maxRetriesPerRequest: null, retryStrategy: () => RETRY_DELAY_MS });
  let timer: NodeJS.Timeout | undefined;
  try {
    await new Promise((resolve, reject) => {
      timer = setTimeout(() => reject(new Error("it does not answer")), CONNECT_TIMEOUT_MS);
      redis.once("ready", resolve).on("error", reject);
    });
    return { bullmq, redis, name };
  } catch (error) {
    redis.disconnect();
    const cause = messageOf(error) || (error as NodeJS.ErrnoException).code;
    throw new UserError(
      `Cannot reach the queue at ${name}: ${cause}. Check the address, and that Redis or Valkey is running there.`,
    );
  } finally {
    clearTimeout(timer);
  }
}
