// A general pool would report only that a worker died. This one learns which call killed it, and
// runs the job again with that one call failed, so that everything else in it still counts.
import { availableParallelism } from "node:os";
import type { Pack } from "../assignment/types.js";
import { UserError } from "../errors.js";
import type { History } from "../sandbox/watch.js";
import type { Executor, Job, JobKind, JobOutput } from "./jobs.js";
import { startWorker, type Death, type WorkerProcess } from "./worker-process.js";

/** A job that failed through no student's doing, though other jobs may well succeed. */
export class WorkerLost extends UserError {}

const MAX_UNEXPLAINED_DEATHS = 3;

/** A seat in the pool. Its process starts with its first job, and again after each death. */
interface Seat {
  worker?: WorkerProcess;
}

export function createPool(
  pack: Pack,
  { jobs = availableParallelism() }: { jobs?: number } = {},
): Executor {
  const seats = Array.from({ length: jobs }, (): Seat => ({}));
  const free = [...seats];
  const waiting: ((seat: Seat) => void)[] = [];
  let isClosed = false;

  async function runOn(seat: Seat, job: Job): Promise<unknown> {
    const history: History = { overruns: [], traced: false };
    let unexplained = 0;
    let hasDied = false;
    for (;;) {
      if (isClosed) throw new UserError("The run was stopped.");
      if (!seat.worker?.isAlive) seat.worker = startWorker();
      const outcome = await seat.worker.ask(pack, { job, history });
      if ("error" in outcome) throw new UserError(outcome.error);
      if (!("account" in outcome)) return outcome.output;
      const isExplained = learnFrom(outcome, history, hasDied);
      if (!isExplained && ++unexplained >= MAX_UNEXPLAINED_DEATHS) throw lost(outcome);
      hasDied = true;
    }
  }

  return {
    // Twice the workers, so that the next job is ready whenever one finishes.
    capacity: 2 * jobs,
    async run<Kind extends JobKind>(job: Job<Kind>): Promise<JobOutput<Kind>> {
      const seat = free.pop() ?? (await new Promise<Seat>((resolve) => waiting.push(resolve)));
      try {
        return (await runOn(seat, job as Job)) as JobOutput<Kind>;
      } finally {
        const next = waiting.shift();
        if (next) next(seat);
        else free.push(seat);
      }
    },
    async close(): Promise<void> {
      isClosed = true;
      await Promise.all(seats.map(({ worker }) => worker?.stop()));
    },
  };
}

/** A job's first death is never charged: it may be a near miss, or no doing of the student's. */
function learnFrom({ lastWords }: Death, history: History, hasDied: boolean): boolean {
  const isPlaced = lastWords !== undefined && lastWords.sandbox !== 0;
  history.traced = !lastWords?.certain;
  if (
    !isPlaced ||
    history.overruns.some(
      ({ sandbox, call }) => sandbox === lastWords.sandbox && call === lastWords.call,
    )
  ) {
    return false;
  }
  if (hasDied) history.overruns.unshift({ sandbox: lastWords.sandbox, call: lastWords.call });
  return true;
}

function lost({ lastWords, account }: Death): WorkerLost {
  return new WorkerLost(
    lastWords?.certain
      ? "The grader's own code does not finish. Look for an endless loop in it."
      : `A worker keeps dying outside any student's code: ${account}`,
  );
}
