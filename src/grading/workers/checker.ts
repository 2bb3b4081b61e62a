// One warm process runs TypeScript and ESLint for all of a pool's workers, as each copy of them
// costs seconds to start and hundreds of megabytes.
import { fork, type ChildProcess } from "node:child_process";
import { UserError } from "../../base/errors.js";
import { distPath } from "../../base/installation.js";
import type { Sources } from "../../base/sources.js";
import {
  BEAT_MS,
  type CheckerAnswer,
  type FromChecker,
  type ToChecker,
} from "../../source/analysis/messages.js";
import { cpuSecondsFor, type Analysis, type AnalysisReport } from "../../source/analysis/types.js";
import { bareEnvironment, isCrash, SILENCE_SECONDS } from "./worker-process.js";

const ATTEMPTS = 4;

type CheckerEnding = CheckerAnswer | { kind: "crash" | "killed" };

class CheckerProcess {
  readonly #child: ChildProcess;
  readonly #ended: Promise<void>;
  readonly #sent: Analysis[] = [];
  #settle: ((ending: CheckerEnding) => void) | undefined;
  #silentBeats = 0;
  isAlive = true;

  constructor() {
    this.#child = fork(distPath("checker.js"), [], {
      env: bareEnvironment(),
      // Helper threads' time would be charged to the student.
      execArgv: ["--single-threaded-gc"],
      stdio: ["ignore", 2, "ignore", "ipc"],
    });
    this.#child.on("message", (message: FromChecker) => {
      this.#silentBeats = 0;
      if (message.kind !== "alive") this.#settle?.(message);
    });
    // A process that cannot be started or written to also closes.
    this.#child.on("error", () => {});
    this.#ended = new Promise((resolve) => {
      this.#child.on("close", (code, signal) => {
        this.isAlive = false;
        this.#settle?.({ kind: isCrash(code, signal) ? "crash" : "killed" });
        resolve();
      });
    });
  }

  async ask(analysis: Analysis, sources: Sources): Promise<CheckerEnding> {
    const isNew = !this.#sent.includes(analysis);
    if (isNew) this.#sent.push(analysis);
    const message: ToChecker = {
      key: this.#sent.indexOf(analysis),
      analysis: isNew ? analysis : undefined,
      sources,
      cpuSeconds: cpuSecondsFor(analysis, sources),
    };
    this.#silentBeats = 0;
    // Beats are counted in place of time, so that Ctrl-Z or a sleeping laptop is no silence.
    const listening = setInterval(() => {
      if (++this.#silentBeats * BEAT_MS > SILENCE_SECONDS * 1000) this.#child.kill("SIGKILL");
    }, BEAT_MS);
    const ending = new Promise<CheckerEnding>((resolve) => (this.#settle = resolve));
    this.#child.send(message);
    return ending.finally(() => clearInterval(listening));
  }

  stop(): Promise<void> {
    this.isAlive = false;
    this.#child.kill("SIGKILL");
    return this.#ended;
  }
}

/** Finds type errors or lint in submissions. Its process starts with the first that it is given. */
export class Checker {
  #process: CheckerProcess | undefined;
  #last: Promise<unknown> = Promise.resolve();
  #isClosed = false;

  /** Give the same `analysis` object each time. It rejects only for a fault that is no student's. */
  run(analysis: Analysis, sources: Sources): Promise<AnalysisReport> {
    const report = this.#last.then(() => this.#run(analysis, sources));
    this.#last = report.catch(() => undefined);
    return report;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#process?.stop();
  }

  async #run(analysis: Analysis, sources: Sources): Promise<AnalysisReport> {
    let crashes = 0;
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      if (this.#isClosed) throw new UserError("The run was stopped.");
      const isFresh = !this.#process?.isAlive;
      const process = isFresh ? (this.#process = new CheckerProcess()) : this.#process!;
      const ending = await process.ask(analysis, sources);
      if ("isSpoilt" in ending && ending.isSpoilt) await process.stop();
      if (ending.kind === "error") throw new UserError(ending.error);
      // One vast allocation ends the whole process, and not just the thread.
      if (ending.kind === "crash" && ++crashes > 1) return { overran: "memory" };
      if (ending.kind !== "report") continue;
      // What earlier submissions left in the heap must not be charged to this one.
      const isOutOfMemory = "overran" in ending.report && ending.report.overran === "memory";
      if (isFresh || !isOutOfMemory) return ending.report;
    }
    throw new UserError("Something keeps stopping the type checker. Run the command again.");
  }
}
