// Takes one run from start to end in any kind of cell, and holds it to its limits.
import { messageOf, UserError, WorkerLost } from "../../base/errors.js";
import { fixedEnvironment, MB, placesIn, type Cell, type CellPlan } from "./cell.js";
import { Printed, ReportFile } from "./output.js";
import type { ProcessSample } from "./processes.js";
import { checkPaths, collectFiles, fillFolder, keepCache } from "./run-folder.js";
import type { JailedRun, JailEnding, JailLimits, JailPlaces, JailRequest } from "./types.js";

const LOOK_MS = 50;
/** A longer gap between two looks is Ctrl-Z or a sleeping laptop, and is not charged in full. */
const LONGEST_GAP_MS = 1_000;

function sum(numbers: Iterable<number>): number {
  return [...numbers].reduce((total, each) => total + each, 0);
}

export class WatchedRun implements JailedRun {
  readonly places: JailPlaces;
  readonly ended: Promise<JailEnding>;
  readonly #request: JailRequest;
  readonly #printed = new Printed();
  /** The wait of each process is remembered, since its parent does not inherit it. */
  readonly #waits = new Map<number, number>();
  #cpuSeconds = 0;
  #running: Cell | undefined;
  #isStopped = false;
  #overran: keyof JailLimits | undefined;

  constructor(plan: CellPlan, request: JailRequest) {
    const { project, cache, report } = placesIn(plan.folder);
    this.places = { project, cache, report };
    this.#request = request;
    this.ended = this.#runIn(plan).catch((error: unknown) => {
      if (error instanceof UserError) throw error;
      throw new WorkerLost(`The jail failed: ${messageOf(error)}`, { cause: error });
    });
  }

  usage(): ReturnType<JailedRun["usage"]> {
    if (this.#waits.size === 0) return undefined;
    return { cpuSeconds: this.#cpuSeconds, waitedSeconds: sum(this.#waits.values()) };
  }

  stop(): void {
    this.#isStopped = true;
    this.#running?.kill();
  }

  async #runIn(plan: CellPlan): Promise<JailEnding> {
    const { cache, collect = [], limits } = this.#request;
    checkPaths(this.#request);
    const { line, env } = this.#request.command(this.places);
    const cell = await plan.open({ line, env: { ...fixedEnvironment(plan), ...env } });
    try {
      fillFolder(cell, this.#request);
      const code = this.#isStopped ? null : await this.#watch(cell);
      const { collected, isTooLarge } = collectFiles(cell, collect, limits.outputMb * MB);
      if (isTooLarge) this.#overrun("outputMb");
      // A run that was stopped may have left half a file in its cache.
      if (cache?.isKept && !this.#isStopped) keepCache(cell, cache.folder);
      return {
        code: this.#isStopped ? null : code,
        overran: this.#overran,
        output: this.#printed.text(),
        collected,
      };
    } finally {
      await cell.remove();
    }
  }

  async #watch(cell: Cell): Promise<number> {
    const { limits, onReport } = this.#request;
    const report = new ReportFile(placesIn(cell.folder).report);
    const diskAtStart = cell.diskBytes();
    const checkOutput = (): void => {
      if (this.#printed.bytes + report.bytes > limits.outputMb * MB) this.#overrun("outputMb");
    };
    const checkFiles = (): void => {
      for (const line of report.newLines(limits.outputMb * MB)) onReport?.(line);
      checkOutput();
      if (cell.diskBytes() - diskAtStart > limits.diskMb * MB) this.#overrun("diskMb");
    };

    const faults: unknown[] = [];
    let lastLook = performance.now();
    let elapsedMs = 0;
    const looking = setInterval(() => {
      elapsedMs += Math.min(performance.now() - lastLook, LONGEST_GAP_MS);
      lastLook = performance.now();
      try {
        if (!this.#isStopped) this.#checkProcesses(cell.processes());
        checkFiles();
        if (elapsedMs > limits.seconds * 1000) this.#overrun("seconds");
      } catch (error) {
        faults.push(error);
        this.stop();
      }
    }, LOOK_MS);

    try {
      this.#running = cell;
      const code = await cell.run((chunk) => {
        this.#printed.add(chunk);
        checkOutput();
      });
      this.#running = undefined;
      if (faults.length > 0) throw faults[0];
      checkFiles();
      return code;
    } finally {
      this.#running = undefined;
      clearInterval(looking);
      report.close();
    }
  }

  #checkProcesses(processes: ProcessSample[]): void {
    const { limits } = this.#request;
    if (processes.length > limits.processes) return this.#overrun("processes");
    const isOver = (bytes: number[]): boolean => sum(bytes) > limits.memoryMb * MB;
    if (
      isOver(processes.map(({ residentBytes }) => residentBytes)) &&
      isOver(processes.map((each) => each.fairBytes?.() ?? each.residentBytes))
    )
      this.#overrun("memoryMb");
    const cpuSeconds = sum(processes.map(({ times }) => times?.cpuSeconds ?? 0));
    this.#cpuSeconds = Math.max(this.#cpuSeconds, cpuSeconds);
    for (const { pid, times } of processes) {
      if (times) this.#waits.set(pid, Math.max(times.waitedSeconds, this.#waits.get(pid) ?? 0));
    }
  }

  #overrun(limit: keyof JailLimits): void {
    if (this.#isStopped) return;
    this.#overran = limit;
    this.stop();
  }
}
