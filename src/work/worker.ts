// The program of a pooled child process. It does one job at a time, under a watchdog.
import type { Analyse } from "../analysis/types.js";
import { messageOf, WorkerLost } from "../errors.js";
import { LoadedAssignment } from "../grading/loaded-assignment.js";
import { loadEngine } from "../sandbox/engine.js";
import { startWatchdog, waitWithoutStalling, watchJob } from "../sandbox/watch.js";
import type { CheckerReply, CheckerRequest, FromWorker, ToWorker } from "./messages.js";
import { perform } from "./perform.js";

// A student's dates must read the same on every machine.
process.env.TZ = "UTC";
startWatchdog(Number(process.argv[2]));

let received: ToWorker["pack"];
let assignment: LoadedAssignment | undefined;

let hearChecker: (reply: CheckerReply) => void;

const analyse: Analyse = async (checkId, sources) => {
  process.send!({ checkId, sources } satisfies CheckerRequest);
  const reply = await waitWithoutStalling(
    new Promise<CheckerReply>((resolve) => (hearChecker = resolve)),
  );
  if ("report" in reply) return reply.report;
  throw new Error(reply.checkerError);
};

async function answer({ pack, job, history, evicted }: ToWorker): Promise<FromWorker> {
  received ??= pack;
  try {
    loadEngine();
    const ready = (assignment ??= new LoadedAssignment(received!, undefined, analyse));
    for (const key of evicted) ready.evict(key);
    return { output: await watchJob(history, ready.pack.limits, () => perform(ready, job)) };
  } catch (error) {
    return { error: messageOf(error), isLost: error instanceof WorkerLost };
  }
}

process.on("message", (message: ToWorker | CheckerReply) => {
  if ("job" in message) void answer(message).then((reply) => process.send!(reply));
  else hearChecker(message);
});
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
