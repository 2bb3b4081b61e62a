// The program of a pooled child process. It does one job at a time, under a watchdog.
import { messageOf, WorkerLost } from "../../base/errors.js";
import { loadEngine } from "../../sandbox/host/engine.js";
import { startWatchdog, waitWithoutStalling, watchJob } from "../../sandbox/host/watch.js";
import { LoadedAssignment } from "../submission/loaded-assignment.js";
import type { JobServices } from "../submission/services.js";
import type { Foretold, FromWorker, ServiceReply, ServiceRequest, ToWorker } from "./messages.js";
import { perform } from "./perform.js";

// A student's dates must read the same on every machine.
process.env.TZ = "UTC";
startWatchdog(Number(process.argv[2]));

let received: ToWorker["pack"];
let assignment: LoadedAssignment | undefined;

let hearPool: (reply: ServiceReply) => void;

async function askPool<Result>(request: ServiceRequest): Promise<Result> {
  process.send!(request);
  const reply = await waitWithoutStalling(new Promise<ServiceReply>((hear) => (hearPool = hear)));
  if ("serviceError" in reply) throw new Error(reply.serviceError);
  return reply.result as Result;
}

const services: JobServices = {
  analyse: (...args) => askPool({ service: "analyse", args }),
  runTests: (...args) => askPool({ service: "runTests", args }),
};

async function answer({ pack, job, history, evicted, foretells }: ToWorker): Promise<FromWorker> {
  received ??= pack;
  services.foretell = foretells
    ? (...foretold) => process.send!({ foretold } satisfies Foretold)
    : undefined;
  try {
    loadEngine();
    const ready = (assignment ??= new LoadedAssignment(received!, undefined, services));
    for (const key of evicted) ready.evict(key);
    return { output: await watchJob(history, ready.pack.limits, () => perform(ready, job)) };
  } catch (error) {
    return { error: messageOf(error), isLost: error instanceof WorkerLost };
  }
}

process.on("message", (message: ToWorker | ServiceReply) => {
  if ("job" in message) void answer(message).then((reply) => process.send!(reply));
  else hearPool(message);
});
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
