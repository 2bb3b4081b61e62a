// The program of the checker's process. It stays free to count the CPU time of the tools' thread,
// and to notice that the command has gone, however long a type takes.
import { Worker } from "node:worker_threads";
import { messageOf } from "../../base/errors.js";
import { distPath } from "../../base/installation.js";
import { BEAT_MS, type FromChecker, type FromThread, type ToChecker } from "./messages.js";
import { CHECKER_MEMORY_MB } from "./types.js";

/** For loading the tools, which takes a few seconds unless the assignment's own config loops. */
const START_CPU_SECONDS = 120;

const thread = new Worker(distPath("checker-thread.js"), {
  resourceLimits: { maxOldGenerationSizeMb: CHECKER_MEMORY_MB, stackSizeMb: 8 },
});
const tell = (message: FromChecker): void => void process.send!(message);
let task: { cpuSeconds: number; deadline: number; hasBegun: boolean; file?: string } | undefined;

function cpuSecondsUsed(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

function hear(message: FromThread): void {
  if (!task) return;
  if (message.kind === "working") {
    if (!task.hasBegun) task.deadline = cpuSecondsUsed() + task.cpuSeconds;
    task = { ...task, hasBegun: true, file: message.file };
    return;
  }
  const { hasBegun, file } = task;
  task = undefined;
  if (message.kind !== "overran") tell(message);
  else if (hasBegun)
    tell({ kind: "report", report: { overran: message.of, file }, isSpoilt: true });
  else {
    const error = `The tools ran out of ${message.of} on the assignment's own settings and files.`;
    tell({ kind: "error", error, isSpoilt: true });
  }
}

thread.on("message", hear);
thread.on("error", (error: NodeJS.ErrnoException) => {
  if (!task) process.exit(1);
  if (error.code === "ERR_WORKER_OUT_OF_MEMORY") hear({ kind: "overran", of: "memory" });
  else hear({ kind: "error", error: messageOf(error), isSpoilt: true });
});
thread.on("exit", () => {
  hear({ kind: "error", error: "The assignment's ESLint config exited.", isSpoilt: true });
});
process.on("message", (message: ToChecker) => {
  const deadline = cpuSecondsUsed() + START_CPU_SECONDS;
  task = { cpuSeconds: message.cpuSeconds, deadline, hasBegun: false };
  thread.postMessage(message);
});
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
setInterval(() => {
  if (task && cpuSecondsUsed() > task.deadline) hear({ kind: "overran", of: "time" });
  else if (task) tell({ kind: "alive" });
}, BEAT_MS);
