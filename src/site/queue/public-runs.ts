import { join } from "node:path";
import { attempt } from "../../base/attempt.js";
import { hashOf } from "../../base/hash.js";
import { firstFormat, readStored, writeStored } from "../../base/storage/stored.js";
import type { Pack } from "../../grading/assignment/types.js";
import type { Job, JobOutput } from "../../grading/workers/jobs.js";
import { DroppedJob, type GradingQueue, type Ticket } from "./queue.js";

type Output = JobOutput<"checks">;

const FORMAT = firstFormat<Output>(({ checks, notes, holds }) =>
  [checks, notes, holds].every(Array.isArray),
);
/** A result that could not be stored, as on a full disk, is held for this long. So is a fault. */
const HELD_MS = 60_000;

/** Runs an assignment's checks through the queue. A run of public checks alone is done only once. */
export class PublicRuns {
  private readonly held = new Map<string, Promise<Output>>();

  constructor(
    private readonly folder: string,
    private readonly pack: Pack,
    private readonly queue: GradingQueue,
    private readonly onNote: (note: string) => void,
  ) {}

  run(job: Job<"checks">, ticket: Omit<Ticket, "pack">): Promise<Output> {
    const { pack, queue } = this;
    const hidden = new Set(pack.outline.checks.flatMap(({ id, hidden }) => (hidden ? id : [])));
    if (job.checkIds.some((id) => hidden.has(id))) return queue.run(job, { ...ticket, pack });

    const key = hashOf([pack.fingerprint, job.sources, job.checkIds, job.seeds.public]);
    const shared = this.held.get(key)?.catch((error: unknown) => {
      if (error instanceof DroppedJob && ticket.owner === undefined) return this.run(job, ticket);
      throw error;
    });
    if (shared) return shared;
    const path = join(this.folder, "results", "public", `${key}.json`);
    const stored = attempt(() => readStored(path, FORMAT));
    if (stored) return Promise.resolve(stored);

    const forget = (): void => void this.held.delete(key);
    const running = queue.run(job, { ...ticket, pack });
    this.held.set(key, running);
    running.then(
      (output) => (this.store(path, output) ? forget() : setTimeout(forget, HELD_MS).unref()),
      (error: Error) => {
        forget();
        if (!(error instanceof DroppedJob)) this.onNote(`${this.folder}: ${error.message}`);
      },
    );
    return running;
  }

  private store(path: string, output: Output): boolean {
    const fault = output.checks.find(({ status }) => status === "grader-error");
    if (fault)
      this.onNote(`${this.folder}: the grader failed in "${fault.title}". ${fault.message}`);
    if (fault || output.holds.some(({ kind }) => kind === "needs-runner")) return false;
    return attempt(() => (writeStored(path, FORMAT, output), true)) === true;
  }
}
