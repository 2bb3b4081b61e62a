// Shares the workers among students. Nobody knows beforehand which job loops, so each starts in a
// quick lane. One that overstays moves to a long lane, or is stopped to wait for one.
// Long lanes stand still while the site is crowded, since they would take the cores from feedback.
// Each further stay is longer, so a job that was only a little slow goes before the endless loops.
import { UserError } from "../../base/errors.js";
import type { Pack } from "../../grading/assignment/types.js";
import type { Executor, Job, JobKind, JobOutput } from "../../grading/workers/jobs.js";

/** Most urgent first: quick public checks, public games, then whatever no student waits for. */
const PRIORITIES = ["feedback", "games", "marks", "idle"] as const;

/** A job may stay in a quick lane for this long, or for several times as long as is usual. */
const LEAST_STAY_MS = 2000;
const STAY_PER_USUAL = 4;
const STAY_GROWTH = 4;
/** A remote job cannot be stopped, so many may leave their quick lanes. Few long ones are started. */
const REMOTE_LONG_PER_QUICK = 4;
const WORKER_START_MS = 2000;
const TIMES_KEPT = 31;
const MOST_WAITING_EACH = 4;
/** The site is crowded while quick feedback has filled this share of the quick lanes for this long. */
const CROWDED = { share: 0.25, ms: 3000 };

export interface Ticket {
  pack: Pack;
  priority: (typeof PRIORITIES)[number];
  /** The student who waits for it. Students take turns, and have few jobs waiting. */
  owner?: string;
}

export interface QueueOptions {
  lanes: number;
  /** Opens an executor for one job at a time. */
  open(pack: Pack): Promise<Executor>;
  /** The workers are on other machines, where closing an executor stops no job. */
  isRemote?: boolean;
}

/** The job gave way to its owner's later ones, or to the end of the site. It may be asked for again. */
export class DroppedJob extends UserError {}

interface Entry extends Ticket {
  job: Job;
  /** How often it has overstayed. From 1 on, it needs a long lane. */
  overstays: number;
  timer?: NodeJS.Timeout;
  resolve(output: unknown): void;
  reject(error: unknown): void;
}

interface LaneWorker {
  pack: Pack;
  executor: Promise<Executor>;
}

export class GradingQueue {
  private waiting: Entry[] = [];
  private readonly running = new Map<Entry, LaneWorker>();
  private readonly spare: LaneWorker[] = [];
  private readonly lastTurns = new Map<string | undefined, number>();
  /** The latest jobs' milliseconds, by assignment and priority. */
  private readonly times = new Map<string, number[]>();
  private readonly quickLanes: number;
  private readonly longLanes: number;
  /** When each of the latest jobs of quick feedback ended, and how long it had taken. */
  private served: { at: number; ms: number }[] = [];
  private nextLook?: NodeJS.Timeout;
  private turns = 0;
  private isClosed = false;

  constructor(private readonly options: QueueOptions) {
    this.quickLanes = Math.max(2, options.lanes);
    this.longLanes = Math.floor(this.quickLanes / 2);
  }

  run<Kind extends JobKind>(
    job: Job<Kind> & { kind: Kind },
    ticket: Ticket,
  ): Promise<JobOutput<Kind>> {
    return new Promise((resolve, reject) => {
      const own = this.waiting.filter(({ owner }) => owner !== undefined && owner === ticket.owner);
      if (own.length >= MOST_WAITING_EACH) this.drop((entry) => entry === own[0]);
      const settle = { resolve: resolve as Entry["resolve"], reject };
      this.waiting.push({ ...ticket, ...settle, job: job as Job, overstays: 0 });
      this.advance();
    });
  }

  /** Drops the waiting jobs whose tickets pass the test. */
  drop(isDropped: (ticket: Ticket) => boolean): void {
    const dropped = new Set(this.waiting.filter(isDropped));
    this.waiting = this.waiting.filter((entry) => !dropped.has(entry));
    for (const { reject } of dropped) reject(new DroppedJob("The job was put off."));
  }

  async close(): Promise<void> {
    this.isClosed = true;
    this.advance();
    await Promise.all([...this.spare.splice(0), ...this.running.values()].map(dismiss));
  }

  private advance(): void {
    clearTimeout(this.nextLook);
    if (this.isClosed) return this.drop(() => true);
    if (this.isCrowded()) {
      for (const entry of [...this.running.keys()].filter(isLong)) this.putBack(entry);
      this.nextLook = setTimeout(() => this.advance(), CROWDED.ms);
    }
    for (let next; (next = this.choose());) {
      this.waiting.splice(this.waiting.indexOf(next), 1);
      void this.start(next);
    }
  }

  private choose(): Entry | undefined {
    const quick = [...this.running.keys()].filter((entry) => !isLong(entry));
    const hasLongLane = this.hasLongLane();
    const lesser = quick.filter(({ priority }) => priority !== "feedback").length;
    const fits = (entry: Entry): boolean => {
      const { priority, owner } = entry;
      if (isLong(entry)) return hasLongLane;
      if (quick.length >= this.quickLanes) return false;
      // One lane is kept for feedback, and no student has two lanes for it.
      if (priority !== "feedback") return lesser < this.quickLanes - 1;
      return !quick.some((other) => other.owner === owner && other.priority === priority);
    };
    const rank = ({ priority }: Entry): number => PRIORITIES.indexOf(priority);
    const turn = ({ owner }: Entry): number => this.lastTurns.get(owner) ?? 0;
    const order = (a: Entry, b: Entry): number =>
      byClaim(a, b) || rank(a) - rank(b) || turn(a) - turn(b);
    let best: Entry | undefined;
    for (const entry of this.waiting.filter(fits))
      if (!best || order(entry, best) < 0) best = entry;
    return best;
  }

  private hasLongLane(most = this.longLanes): boolean {
    return !this.isCrowded() && [...this.running.keys()].filter(isLong).length < most;
  }

  isCrowded(): boolean {
    this.served = this.served.filter(({ at }) => at > performance.now() - CROWDED.ms);
    // One long job is no crowd, so each counts for a quarter of the threshold at most.
    const threshold = CROWDED.share * this.quickLanes * CROWDED.ms;
    const busyMs = this.served.reduce((sum, { ms }) => sum + Math.min(ms, threshold / 4), 0);
    return !this.options.isRemote && busyMs > threshold;
  }

  private async start(entry: Entry): Promise<void> {
    const { pack, owner } = entry;
    const at = this.spare.findLastIndex((one) => one.pack === pack);
    const worker =
      at < 0 ? { pack, executor: this.options.open(pack) } : this.spare.splice(at, 1)[0]!;
    this.running.set(entry, worker);
    this.lastTurns.set(owner, ++this.turns);
    while (
      this.spare.length > 0 &&
      this.spare.length + this.running.size > this.quickLanes + this.longLanes
    )
      void dismiss(this.spare.shift()!);

    const kind = kindOf(entry);
    this.watch(entry, at < 0 ? WORKER_START_MS : 0);
    const started = performance.now();
    const outcome = await worker.executor
      .then((executor) => executor.run(jobOf(entry)))
      .then(
        (output) => ({ output }),
        (error: unknown) => ({ error }),
      );
    if (this.running.get(entry) !== worker) return;
    clearTimeout(entry.timer);
    this.running.delete(entry);
    if ("error" in outcome) {
      // An executor that has lost its queue stays broken, so the next job gets a new one.
      void dismiss(worker);
      entry.reject(this.isClosed ? new DroppedJob("The site has stopped.") : outcome.error);
    } else if ((outcome.output as JobOutput<"checks">).isTooLong) {
      this.spare.push(worker);
      entry.overstays ||= 1;
      this.waiting.push(entry);
    } else {
      const ms = performance.now() - started;
      if (entry.priority === "feedback" && !isLong(entry))
        this.served.push({ at: performance.now(), ms });
      const times = [...(this.times.get(kind) ?? [0, 0, 0]), ms];
      this.times.set(kind, times.slice(-TIMES_KEPT));
      this.spare.push(worker);
      entry.resolve(outcome.output);
    }
    this.advance();
  }

  private watch(entry: Entry, extraMs = 0): void {
    const first = Math.max(LEAST_STAY_MS, STAY_PER_USUAL * this.usualMs(kindOf(entry)));
    const stay = first * STAY_GROWTH ** entry.overstays + extraMs;
    entry.timer = setTimeout(() => this.setAside(entry), stay);
  }

  /** A job gives the same result whenever it is run, so stopping one costs only time. */
  private setAside(entry: Entry): void {
    const { isRemote } = this.options;
    const mayGoOn = isLong(entry)
      ? !this.waiting.some((other) => isLong(other) && byClaim(other, entry) <= 0)
      : this.hasLongLane(isRemote ? REMOTE_LONG_PER_QUICK * this.quickLanes : undefined);
    if (!mayGoOn && isRemote) return;
    entry.overstays++;
    if (mayGoOn) this.watch(entry);
    else this.putBack(entry);
    this.advance();
  }

  private putBack(entry: Entry): void {
    clearTimeout(entry.timer);
    void dismiss(this.running.get(entry)!);
    this.running.delete(entry);
    this.waiting.push(entry);
  }

  /** The median. The list begins with zeros, so that a first job that loops sets no standard. */
  private usualMs(kind: string): number {
    const times = this.times.get(kind)?.toSorted((a, b) => a - b) ?? [0];
    return times[Math.floor((times.length - 1) / 2)]!;
  }
}

function isLong({ overstays }: Entry): boolean {
  return overstays > 0;
}

/** A job that gives up by itself leaves its worker warm, where stopping it would end the worker. */
function jobOf({ job, overstays }: Entry): Job {
  if (job.kind !== "checks" || overstays > 0) return job;
  return { ...job, mode: { ...job.mode, isFirstTry: true } };
}

/** A job that has overstayed less goes first, but never an idle one before any other. */
function byClaim(a: Entry, b: Entry): number {
  return Number(a.priority === "idle") - Number(b.priority === "idle") || a.overstays - b.overstays;
}

function kindOf({ pack, priority }: Ticket): string {
  return `${pack.fingerprint} ${priority}`;
}

function dismiss({ executor }: LaneWorker): Promise<void> {
  return executor.then((open) => open.close()).catch(() => undefined);
}
