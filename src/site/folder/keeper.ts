import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { messageOf, UserError, WorkerLost } from "../../base/errors.js";
import { hashOf } from "../../base/hash.js";
import { distPath } from "../../base/installation.js";
import { withFolderLock } from "../../base/storage/lock.js";
import type { Job, JobOutput } from "../../grading/workers/jobs.js";
import type { FromUpdate, JobReply, Update, UpdateEnd } from "./update-thread.js";

const LEAST_PAUSE_MS = 1000;
/** An update's cost grows with the class, so updates get a fixed share of the time. */
const PAUSE_PER_BUSY_MS = 10;
const LONGEST_PAUSE_MS = 60_000;
/** A job that takes longer is left to a later update, so that it holds up nobody else's mark. */
const JOB_PATIENCE_MS = 10_000;
/** How long the last update waits for another command to leave the folder. */
const LAST_PATIENCE_MS = 60_000;
/** How long a page for staff waits for an update. */
const PAGE_PATIENCE_MS = 5000;
/** An update is in no hurry, and Node's default would take six times as much. */
const YOUNG_HEAP_MB = 8;

export interface KeeperParts {
  folder: string;
  /** What to grade with now. */
  plan(): Update;
  run(job: Job<"checks">): Promise<JobOutput<"checks">>;
  /** Why the folder must stay as it is for now. */
  whyHeld(): string | undefined;
  /** Whether students' feedback needs the cores. */
  isCrowded(): boolean;
  onNote(note: string): void;
}

/** Keeps a graded folder in line with its attempts, one update at a time. */
export class FolderKeeper {
  private timer: NodeJS.Timeout | undefined;
  private running: Promise<UpdateEnd> | undefined;
  private isBehind = false;
  private isClosed = false;
  private pause = LEAST_PAUSE_MS;
  private updatedAt = 0;
  /** The jobs that were put off, by their hashes. */
  private readonly putOff = new Map<string, Promise<JobOutput<"checks">>>();
  private lastProblem: string | undefined;

  constructor(private readonly parts: KeeperParts) {}

  /** All that arrives before the next update begins shares that update. */
  updateSoon(): void {
    this.isBehind = true;
    if (this.timer || this.running || this.isClosed) return;
    this.timer = setTimeout(async () => {
      this.timer = undefined;
      if (this.parts.isCrowded() && performance.now() < this.updatedAt + LONGEST_PAUSE_MS)
        return this.updateSoon();
      const { problem, isPassing } = await this.update(JOB_PATIENCE_MS);
      if (problem && !isPassing && problem !== this.lastProblem)
        this.parts.onNote(
          `${this.parts.folder} is not up to date, and will be tried again. ${problem}`,
        );
      this.lastProblem = problem;
    }, this.pause);
  }

  /** Skips the pause before an update that is due, and waits a little for it. */
  async hurry(): Promise<void> {
    const catchUp = async (): Promise<void> => {
      while (this.running) await this.running;
      if (this.isBehind && !this.isClosed) await this.update(JOB_PATIENCE_MS);
    };
    await Promise.race([catchUp(), sleep(PAGE_PATIENCE_MS, null, { ref: false })]);
  }

  /** Resolves once the folder holds every attempt that was taken before the call. */
  async updateNow(): Promise<void> {
    for (const patienceEnds = Date.now() + LAST_PATIENCE_MS; ; await sleep(LEAST_PAUSE_MS)) {
      const { problem, isPassing } = await this.update();
      if (!problem) return;
      if (!isPassing || Date.now() > patienceEnds)
        throw new UserError(`${this.parts.folder} is not up to date. ${problem}`);
    }
  }

  /** Runs `work` while no update and no other command writes to the folder, and then updates it. */
  async change<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    const result = await withFolderLock(this.parts.folder, async () => work(), { brief: true });
    this.updateSoon();
    return result;
  }

  /** Calls `swap` between two updates, so that no result of the old grader passes as the new one's. */
  async changeGrader(swap: () => void): Promise<void> {
    while (this.running) await this.running;
    this.putOff.clear();
    swap();
  }

  /** Starts no more updates by itself. */
  close(): void {
    this.isClosed = true;
    clearTimeout(this.timer);
  }

  private async update(patienceMs?: number): Promise<UpdateEnd> {
    while (this.running) await this.running;
    clearTimeout(this.timer);
    [this.timer, this.isBehind] = [undefined, false];
    const end = await (this.running = this.runThread(patienceMs));
    [this.running, this.updatedAt] = [undefined, performance.now()];
    if (this.isBehind || end.problem) this.updateSoon();
    return end;
  }

  /** Undefined for a job that is put off. It goes on, and the next update takes it up. */
  private async runJob(
    key: string,
    job: Job<"checks">,
    patienceMs?: number,
  ): Promise<JobOutput<"checks"> | undefined> {
    const running = this.putOff.get(key) ?? this.parts.run(job);
    this.putOff.delete(key);
    if (patienceMs === undefined) return running;
    const output = await Promise.race([running, sleep(patienceMs, undefined, { ref: false })]);
    if (output) return output;
    this.putOff.set(key, running);
    this.isBehind = true;
    return undefined;
  }

  private async runThread(patienceMs?: number): Promise<UpdateEnd> {
    const problem = this.parts.whyHeld();
    if (problem) return { problem };
    const unwanted = new Set(this.putOff.keys());
    const thread = new Worker(distPath("site-update.js"), {
      workerData: this.parts.plan(),
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MB },
    });
    const end = await new Promise<UpdateEnd>((resolve) => {
      thread.on("error", (error) => resolve({ problem: messageOf(error) }));
      thread.on("message", async (message: FromUpdate) => {
        if (!("job" in message)) return resolve(message);
        const { id, job } = message;
        const key = hashOf([job.sources, job.checkIds]);
        unwanted.delete(key);
        const reply: JobReply = await this.runJob(key, job, patienceMs).then(
          (output) => (output ? { id, output } : { id, isPutOff: true }),
          (error) => ({ id, error: messageOf(error), isLost: error instanceof WorkerLost }),
        );
        thread.postMessage(reply);
      });
    });
    if (!end.problem) for (const key of unwanted) this.putOff.delete(key);
    const earned = PAUSE_PER_BUSY_MS * thread.performance.eventLoopUtilization().active;
    this.pause = Math.min(Math.max(LEAST_PAUSE_MS, earned), LONGEST_PAUSE_MS);
    await thread.terminate();
    return end;
  }
}
