import type { Redis } from "ioredis";
import { messageOf, UserError } from "../../base/errors.js";
import { buildId, installedVersions, version } from "../../base/installation.js";
import type { Job } from "../workers/jobs.js";
import { SERVER_SILENCE_SECONDS } from "./pulse.js";

export const QUEUE_NAME = "gradebox";

/** The build id covers only the code that grades, so this rises when jobs or outputs travel otherwise. */
const PROTOCOL = 3;

/** A job as it travels. Its assignment is stored once, under `packKey`. */
export interface Envelope {
  gradebox: string;
  fingerprint: string;
  job: Job;
}

/** Why a job has no output. */
export interface JobFault {
  error: string;
  isWorkerLost?: boolean;
}

export function packKey(fingerprint: string): string {
  return `gradebox:pack:${fingerprint}`;
}

/** BullMQ copies what a job returns into an event stream that it keeps, so outputs travel apart. */
export function outputKey(jobId: string): string {
  return `gradebox:output:${jobId}`;
}

/** Two builds with one version number can still grade differently, and so can two fast-checks. */
export function exactVersion(): string {
  return `${version} (build ${buildId()}, queue ${PROTOCOL}, ${installedVersions(["fast-check"]).join(", ")})`;
}

export interface Server {
  bullmq: typeof import("bullmq");
  redis: Redis;
  /** Its host and port, and never its password. */
  name: string;
  /** Drops every connection at once, whether or not the server answers. */
  hangUp(): void;
}

const CONNECT_SECONDS = 3;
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
  let isHungUp = false;
  const retryStrategy = (): number | null => (isHungUp ? null : RETRY_DELAY_MS);
  const redis = new Redis(url, { maxRetriesPerRequest: null, retryStrategy });
  const connections = withCopies(redis);
  const hangUp = (): void => {
    isHungUp = true;
    for (const connection of connections) connection.disconnect();
  };
  try {
    const ready = new Promise((resolve, reject) =>
      redis.once("ready", resolve).on("error", reject),
    );
    await withinPatience(ready, CONNECT_SECONDS);
    return { bullmq, redis, name, hangUp };
  } catch (error) {
    hangUp();
    const cause = messageOf(error) || (error as NodeJS.ErrnoException).code;
    throw new UserError(
      `Cannot reach the queue at ${name}: ${cause}. Check the address, and that Redis or Valkey is running there.`,
    );
  }
}

/** BullMQ copies the connection that it is given, and closes a copy only once it has answered. */
function withCopies(redis: Redis): Redis[] {
  const connections = [redis];
  const duplicate = redis.duplicate.bind(redis);
  redis.duplicate = ((...options: Parameters<typeof duplicate>) => {
    connections.push(duplicate(...options).on("error", () => undefined));
    return connections.at(-1);
  }) as Redis["duplicate"];
  return connections;
}

export function withinPatience<Answer>(
  answer: Promise<Answer>,
  seconds = SERVER_SILENCE_SECONDS,
): Promise<Answer> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error("it does not answer")), seconds * 1000);
    answer.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
