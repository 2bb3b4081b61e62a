// Brings one graded folder up to date, as `grade` would. Writing a large class's page takes
// seconds, so this runs in a thread, and hands its jobs to the site's queue.
import { parentPort, workerData } from "node:worker_threads";
import { messageOf, UserError, WorkerLost } from "../../base/errors.js";
import { hashOf } from "../../base/hash.js";
import { FolderInUseError } from "../../base/storage/lock.js";
import { gradeFolder } from "../../gradebook/folder/grade-folder.js";
import { PutOff } from "../../gradebook/folder/grade-students.js";
import type { Pack } from "../../grading/assignment/types.js";
import type { Job, JobOutput } from "../../grading/workers/jobs.js";
import { attemptsFolder } from "../../intake/layouts/site.js";

/** Enough that a few endless loops leave room for other work. */
const JOBS_IN_FLIGHT = 32;

export interface Update {
  pack: Pack;
  folder: string;
  seed: number;
  roster: string;
  course: string | false;
}

export type FromUpdate = { id: number; job: Job<"checks"> } | UpdateEnd;
export type UpdateEnd = {
  problem?: string;
  /** The problem passes by itself. */ isPassing?: boolean;
};
export type JobReply = { id: number } & (
  { output: JobOutput<"checks"> } | { error: string; isLost: boolean } | { isPutOff: true }
);

const port = parentPort!;
const update = workerData as Update;
const waiting = new Map<number, (reply: JobReply) => void>();
/** These replies leave no stored result, and must not be waited for again under the folder's lock. */
const unstored = new Map<string, JobReply>();
let lastId = 0;
port.on("message", (reply: JobReply) => waiting.get(reply.id)!(reply));

async function run(job: Job<"checks">): Promise<JobOutput<"checks">> {
  const [id, key] = [++lastId, hashOf(job.sources)];
  const reply =
    unstored.get(key) ??
    (await new Promise<JobReply>((resolve) => {
      waiting.set(id, resolve);
      port.postMessage({ id, job } satisfies FromUpdate);
    }));
  waiting.delete(id);
  const isSound =
    "output" in reply && reply.output.checks.every((one) => one.status !== "grader-error");
  if (!isSound) unstored.set(key, reply);
  if ("output" in reply) return reply.output;
  if ("isPutOff" in reply) throw new PutOff("Work is still being graded.");
  throw new (reply.isLost ? WorkerLost : UserError)(reply.error);
}

const executor = { capacity: JOBS_IN_FLIGHT, run, close: async () => {} };
const end: UpdateEnd = await gradeFolder({
  ...update,
  checks: update.pack.outline.checks,
  source: attemptsFolder(update.folder),
  openExecutor: async () => executor,
  inBackground: true,
}).then(
  () => ({}),
  (error) => ({
    problem: messageOf(error),
    isPassing: error instanceof FolderInUseError || error instanceof PutOff,
  }),
);
port.postMessage(end);
