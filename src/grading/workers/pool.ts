// A general pool would report only that a worker died. This one learns which call killed it, and
// runs the job again with that one call failed, so that everything else in it still counts.
import { availableParallelism } from "node:os";
import { UserError, WorkerLost } from "../../base/errors.js";
import type { Foretell } from "../../checks/judges/check.js";
import type { NodeEngine } from "../../checks/suites/node/types.js";
import type { History } from "../../sandbox/host/watch.js";
import type { JailPolicy } from "../../sandbox/jail/types.js";
import { analysisIn, type Analyse } from "../../source/analysis/types.js";
import type { Pack } from "../assignment/types.js";
import { engineFor } from "../project/engine.js";
import { SubmissionRuns } from "../project/submission-runs.js";
import type { JobServices } from "../submission/services.js";
import { Checker } from "./checker.js";
import type { Executor, Job, JobKind, JobOutput } from "./jobs.js";
import { entrantsOf, WarmEntrants } from "./warm-entrants.js";
import { startWorker, type Death, type WorkerProcess } from "./worker-process.js";

/** Deaths in one job that no student's code accounts for. Each costs only the time to start again. */
const MAX_UNEXPLAINED_DEATHS = 6;
/** How much slower than it was measured the machine may get, before a call is interrupted too soon. */
const MARGIN = 1.25;
/** Enough for a round of 4,000 entrants. Choosing among so many takes under a millisecond. */
const MATCHES_IN_VIEW = 8_000;

/** A place for one worker. Its process starts with its first job, and again after each death. */
interface WorkerSlot {
  worker?: WorkerProcess;
  warm: WarmEntrants;
}

interface WaitingJob {
  entrants: string[];
  start(slot: WorkerSlot): void;
}

export interface PoolOptions {
  jobs?: number;
  /** For a project's own runner. The default refuses to run students' code without a jail. */
  jail?: JailPolicy;
  onNote?: (note: string) => void;
  foretell?: Foretell;
}

export function createPool(
  pack: Pack,
  { jobs = availableParallelism(), jail = "required", onNote, foretell }: PoolOptions = {},
): Executor {
  const slots = Array.from({ length: jobs }, (): WorkerSlot => ({ warm: new WarmEntrants(jobs) }));
  const free = [...slots];
  const waiting: WaitingJob[] = [];
  /** How many waiting jobs each entrant is in. */
  const awaited = new Map<string, number>();
  let isClosed = false;
  const checker = new Checker();
  const closing = new AbortController();
  const analyse: Analyse = async (id, sources) => {
    const analysis = analysisIn(pack.prepared[id])!;
    if (!analysis.installed) return checker.run(analysis, sources);
    const { runProjectTool } = await import("../project/project-tools.js");
    return runProjectTool(pack, analysis, sources, { policy: jail, signal: closing.signal });
  };

  let engine: Promise<NodeEngine | undefined> | undefined;
  async function openEngine(): Promise<NodeEngine | undefined> {
    if (isClosed) throw new UserError("The run was stopped.");
    return (engine ??= engineFor(pack, jail, jobs));
  }

  function countAwaited(entrants: string[], change: 1 | -1): void {
    for (const key of entrants) {
      const count = (awaited.get(key) ?? 0) + change;
      if (count > 0) awaited.set(key, count);
      else awaited.delete(key);
    }
  }

  function waitForSlot(entrants: string[]): Promise<WorkerSlot> {
    countAwaited(entrants, 1);
    return new Promise((start) => waiting.push({ entrants, start }));
  }

  function handOn(slot: WorkerSlot): void {
    const [next] = waiting.splice(slot.warm.choose(waiting), 1);
    if (!next) return void free.push(slot);
    countAwaited(next.entrants, -1);
    next.start(slot);
  }

  async function runOn(
    slot: WorkerSlot,
    job: Job,
    entrants: string[],
    services: JobServices,
  ): Promise<unknown> {
    const history: History = { overruns: [], traced: false };
    const deaths = { overruns: 0, unexplained: 0 };
    for (;;) {
      if (isClosed) throw new UserError("The run was stopped.");
      if (!slot.worker?.isAlive) {
        slot.worker = startWorker(pack);
        slot.warm.clear();
      }
      const evicted = slot.warm.admit(entrants, (key) => awaited.has(key));
      const outcome = await slot.worker.ask(pack, { job, history, evicted }, services);
      if ("error" in outcome) throw new (outcome.isLost ? WorkerLost : UserError)(outcome.error);
      if (!("account" in outcome)) return outcome.output;
      if (outcome.cause === "silence" && !isClosed)
        onNote?.(`A worker was replaced, as ${outcome.account}. No mark depends on it.`);
      const { sandbox, slowness } = outcome.lastWords ?? {};
      if (slowness && !sandbox) {
        // The engine interrupted a call too soon, which is nobody's fault.
        history.patience = Math.max(2 * history.patience!, MARGIN * slowness);
        continue;
      }
      if (slowness) history.patience ??= MARGIN * slowness;
      if (outcome.cause === "crash" || outcome.cause === "watchdog") {
        // A job's first such death is never charged, as it may be a near miss.
        if (learnFrom(outcome, history, deaths.overruns++ > 0)) continue;
        if (outcome.cause === "watchdog" && deaths.overruns > 1) throw lost(outcome);
      }
      if (++deaths.unexplained >= MAX_UNEXPLAINED_DEATHS) throw lost(outcome);
    }
  }

  async function runInWorker(job: Job, runs?: SubmissionRuns): Promise<unknown> {
    const entrants = entrantsOf(job);
    const slot = free.pop() ?? (await waitForSlot(entrants));
    const runTests: JobServices["runTests"] = async (...asked) => runs?.resultOf(...asked);
    try {
      return await runOn(slot, job, entrants, { analyse, runTests, foretell });
    } finally {
      handOn(slot);
    }
  }

  /** The runner goes first, so that no worker is held up while a test waits. */
  async function runWithProject(job: Job<"checks" | "record">): Promise<unknown> {
    if (job.kind === "record")
      return runInWorker(job, new SubmissionRuns(pack, openEngine, job.sources));
    if (job.mode?.withoutRunner) return runInWorker(job);
    const { earlierRuns, ...checks } = job;
    const runs = new SubmissionRuns(pack, openEngine, job.sources, earlierRuns, {
      foretell,
      isHasty: job.mode?.isHasty,
    });
    await runs.runAhead(job.checkIds);
    return runs.complete((await runInWorker(checks, runs)) as JobOutput<"checks">);
  }

  return {
    // The next job is then ready whenever one finishes, or whenever a jail's tests only wait.
    capacity: (pack.project ? 4 : 2) * jobs,
    matchesInView: MATCHES_IN_VIEW,
    run<Kind extends JobKind>(given: Job<Kind>): Promise<JobOutput<Kind>> {
      const job = given as Job;
      const runsTests = pack.project && (job.kind === "checks" || job.kind === "record");
      const output = runsTests ? runWithProject(job) : runInWorker(job);
      return output as Promise<JobOutput<Kind>>;
    },
    async close(): Promise<void> {
      isClosed = true;
      closing.abort();
      await Promise.all([
        checker.close(),
        engine?.then(
          (open) => open?.close(),
          () => undefined,
        ),
        ...slots.map(({ worker }) => worker?.stop()),
      ]);
    },
  };
}

/** Whether the death was in a student's call that has not ended a worker before. */
function learnFrom({ lastWords, cause }: Death, history: History, isCharged: boolean): boolean {
  history.traced = cause === "crash";
  if (!lastWords || lastWords.sandbox === 0) return false;
  const { sandbox, call, hasFilledHeap } = lastWords;
  // V8 takes about as long as the time limit to give up on a vast array, and which is first must not show.
  const slowness = hasFilledHeap ? undefined : lastWords.slowness;
  if (history.overruns.some((known) => known.sandbox === sandbox && known.call === call))
    return false;
  if (isCharged) history.overruns.unshift({ sandbox, call, slowness });
  return true;
}

function lost({ cause, account }: Death): WorkerLost {
  if (cause === "watchdog")
    return new WorkerLost("The grader's own code does not finish. Look for an endless loop in it.");
  const what =
    cause === "crash" ? "crashing outside any student's code" : "being ended from outside";
  return new WorkerLost(`Workers keep ${what}, so this work was not graded: ${account}`);
}
