// The program of a pooled child process. It does one job at a time, under a watchdog.
import { messageOf, WorkerLost } from "../../base/errors.js";
import { loadEngine } from "../../sandbox/host/engine.js";
import { startWatchdog, waitWithoutStalling, watchJob } from "../../sandbox/host/watch.js";
import type { Analyse } from "../../source/analysis/types.js";
import { LoadedAssignment } from "../submission/loaded-assignment.js";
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
