// esbuild runs in a process of its own. A file is refused for the CPU time and memory that it takes
// there, and never for the time that has passed, which a busy machine would add to.
import type { ChildProcess } from "node:child_process";
import { subscribe } from "node:diagnostics_channel";
import { basename } from "node:path";
import { stop } from "esbuild";
import { WorkerLost } from "../../base/errors.js";

/** For a graded file and all that it imports. They take milliseconds, unless written to stall. */
export const COMPILE_CPU_SECONDS = 2;
const COMPILE_MEMORY_MB = 1024;
const POLL_MS = 100;
/** Polls in a row that find the compiler without CPU, before it is taken to be stopped. */
const IDLE_POLLS = 200;
const ATTEMPTS = 4;

let compiler: ChildProcess | undefined;
// esbuild does not say which process it started.
subscribe("child_process", (message) => {
  const child = (message as { process: ChildProcess }).process;
  child.once("spawn", () => {
    if (basename(child.spawnfile).startsWith("esbuild")) compiler = child;
  });
});

type CompilerEnding<Result> = { result: Result } | "spent" | "lost";

export class CompilerBudget {
  #leftMs = COMPILE_CPU_SECONDS * 1000;

  /** Undefined once the budget is spent. Throws WorkerLost if the compiler keeps being killed. */
  async run<Result>(work: () => Promise<Result>): Promise<Result | undefined> {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const ending = this.#leftMs > 0 ? await this.#attempt(work) : "spent";
      if (ending === "spent") return undefined;
      if (ending !== "lost") return ending.result;
    }
    throw new WorkerLost("Something keeps stopping the compiler (esbuild). Run the command again.");
  }

  /** For work on a file that is done in this process. */
  charge<Result>(work: () => Result): Result {
    const before = process.cpuUsage();
    try {
      return work();
    } finally {
      this.#leftMs -= process.cpuUsage(before).user / 1000;
    }
  }

  async #attempt<Result>(work: () => Promise<Result>): Promise<CompilerEnding<Result>> {
    const done = work().then((result) => ({ result }), whyItDied);
    let last: number | undefined;
    for (let idlePolls = 0; idlePolls < IDLE_POLLS && this.#leftMs > 0;) {
      const ending = await settledWithin(POLL_MS, done);
      if (ending) return typeof ending === "string" ? restart(ending) : ending;
      const usage = await usageOfCompiler();
      const used = usage && last !== undefined ? usage.ctime - last : 0;
      idlePolls = used > 0 ? 0 : idlePolls + 1;
      last = usage?.ctime ?? last;
      this.#leftMs = usage && usage.memory > COMPILE_MEMORY_MB * 2 ** 20 ? 0 : this.#leftMs - used;
    }
    return restart(this.#leftMs > 0 ? "lost" : "spent");
  }
}

/** The compiler exits by itself only when a file overflows its stack. A signal comes from outside. */
async function whyItDied(): Promise<"spent" | "lost"> {
  const child = compiler;
  if (child?.exitCode === null && child.signalCode === null)
    await settledWithin(1_000, new Promise((resolve) => child.once("exit", resolve)));
  return child?.exitCode === 2 ? "spent" : "lost";
}

async function restart<Why>(why: Why): Promise<Why> {
  // A stopped process would not act on the gentler signal that `stop` sends.
  compiler?.kill("SIGKILL");
  await stop();
  return why;
}

async function usageOfCompiler(): Promise<{ ctime: number; memory: number } | undefined> {
  const { default: pidusage } = await import("pidusage");
  return compiler?.pid === undefined ? undefined : pidusage(compiler.pid).catch(() => undefined);
}

async function settledWithin<Result>(ms: number, work: Promise<Result>): Promise<Result | void> {
  let timer: NodeJS.Timeout | undefined;
  const timeout = new Promise<void>((resolve) => (timer = setTimeout(resolve, ms)));
  return Promise.race([work, timeout]).finally(() => clearTimeout(timer));
}
