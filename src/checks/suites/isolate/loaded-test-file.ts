// One load of a test file, or of all that the runner loads together, beside an entrant, in a context of its own.
import type { Failure } from "../../../base/failure.js";
import { deriveSeed } from "../../../base/seeds.js";
import {
  CODE,
  type HarnessCommand,
  type HarnessReport,
  type HarnessStep,
  type Setup,
} from "../../../sandbox/guest/harness/protocol.js";
import type { Connection } from "../../../sandbox/host/connection.js";
import type { ErrorLabels } from "../../../sandbox/host/error-labels.js";
import { TAMPERED } from "../../../sandbox/host/explain.js";
import { StudentFault } from "../../../sandbox/host/fault.js";
import {
  HIGHEST_LIMITS,
  PRINT_LIMIT,
  SUITE_MEMORY_MB,
  UNTIMED_SECONDS,
} from "../../../sandbox/host/limits.js";
import type { HarnessLoader } from "../../../sandbox/host/roles.js";
import { moduleId, type Modules } from "../../../source/bundle/modules.js";
import { HARNESS, runnerImportedBy } from "../runner-modules.js";
import { readReport } from "./reports.js";
import { sealPlan } from "./seal-plan.js";
import { storedSnapshots } from "./stored-snapshots.js";
import { codeBehind, type Suspects } from "./suspects.js";
import { absentGlobalsIn } from "./telltales.js";
import type { CompiledTests, FileRunOptions } from "./types.js";

/** The limit for a whole file, which stops a vast number of slow tests. */
const FILE_CPU_SECONDS = 10 * HIGHEST_LIMITS.cpuSeconds;
/** The rejections without a handler that one test may have. Each starts its time limit afresh. */
const MOST_REJECTIONS = 20;

/** With a `fault`, the code was stopped midway, and the load is of no further use. */
export type StepEnding = { printed: string } & (
  { report: HarnessReport; labels: ErrorLabels } | { fault: Failure }
);

export function hasFailed(ending: StepEnding): boolean {
  return "fault" in ending || ending.report.problem !== undefined;
}

export function setupFor(
  tests: CompiledTests,
  path: string,
  modules: Modules,
  options: FileRunOptions,
): Setup {
  const { runner, settings = {}, setup = [], files, together } = tests.sources;
  const file = tests.modules.get(moduleId("test", path));
  if (!file) throw new Error(`${path} is not among the compiled test files.`);
  const all = [...setup, ...(together ?? [path])].map((each) => moduleId("test", each));
  const named = codeBehind(modules, all).flatMap(([, module]) => absentGlobalsIn(module));
  const imported = file.kind === "code" && !together ? Object.keys(file.links) : [];
  return {
    runner: runnerImportedBy(imported) ?? runner,
    settings,
    entries: together ? all.slice(0, setup.length) : all,
    awaitsFiles: together !== undefined,
    seal: sealPlan(modules),
    manualMocks: tests.manualMocks,
    snapshots: storedSnapshots(files, path),
    allowsNewSnapshots: options.allowsNewSnapshots ?? false,
    runSkipped: options.runSkipped ?? false,
    areStudentsTests: options.areStudentsTests ?? false,
    absentGlobals: options.areStudentsTests ? [] : named,
    guardedFiles: options.guard?.files ?? [],
  };
}

/** The CPU time in milliseconds that a timeout asks for. No step gets less than a call's limit. */
export function timeFor(timeoutMs: number, { isSuite, trialOverruns }: FileRunOptions): number {
  if (!isSuite || trialOverruns) return 0;
  const isTimed = timeoutMs > 0 && timeoutMs < Infinity;
  return isTimed ? Math.min(timeoutMs, FILE_CPU_SECONDS * 1000) : UNTIMED_SECONDS * 1000;
}

export class LoadedTestFile {
  readonly #sandbox: Connection;
  /** The shortest timeout that the present step has had. */
  #shortestMs = Infinity;

  constructor(
    entrant: HarnessLoader,
    modules: Modules,
    /** The first test file, which names the load. */
    private readonly path: string,
    private readonly setup: Setup,
    private readonly options: FileRunOptions,
    private readonly suspects: Suspects,
  ) {
    const opening = {
      name: `${path} ${options.seed} ${options.trialOverruns ? "trial" : ""}`,
      memoryMb: options.isSuite ? SUITE_MEMORY_MB : undefined,
      overruns: options.trialOverruns,
      entry: HARNESS,
      modules,
      data: options.data,
      hideSource: setup.areStudentsTests,
    };
    this.#sandbox = entrant.openHarness({ ...opening, cpuSeconds: FILE_CPU_SECONDS });
    this.#sandbox.onNotice = (notice) => this.#hear(notice);
    this.#sandbox.timeFor = (timeoutMs) => {
      if (timeoutMs > 0) this.#shortestMs = Math.min(this.#shortestMs, timeoutMs);
      return timeFor(timeoutMs, options);
    };
  }

  collect(): StepEnding {
    return this.#send(["collect", this.setup], this.path, "load");
  }

  add(file: string, keepsTests: boolean): StepEnding {
    return this.#send(["add", moduleId("test", file), keepsTests ? file : null], file, "add");
  }

  plan(): StepEnding {
    return this.#send(["plan"], this.path, "plan");
  }

  /** The step's random numbers depend on its name, and not on its place in the file. */
  runStep(index: number, name: string, step: HarnessStep): [StepEnding, cpuSeconds: number] {
    const timeoutMs = step.kind === "test" ? step.timeoutMs : 0;
    const before = process.cpuUsage();
    this.#shortestMs = Infinity;
    const ending = this.#send(["step", index], step.file ?? this.path, name, timeoutMs);
    const seconds = process.cpuUsage(before).user / 1e6;
    return [seconds * 1000 > this.#shortestMs ? this.#doubted(ending) : ending, seconds];
  }

  /** No step gets less than a call's time, but the runner may hold a pass to a shorter timeout. */
  #doubted(ending: StepEnding): StepEnding {
    const { hasRunner, trialOverruns } = this.options;
    if (!hasRunner || !trialOverruns || "fault" in ending || ending.report.problem) return ending;
    trialOverruns.noteOverrun();
    const message = `The test took longer than its timeout of ${this.#shortestMs} ms.`;
    return { ...ending, report: { problem: { kind: "stuck", name: "", message, stack: "" } } };
  }

  close(): void {
    this.#sandbox.close();
  }

  #hear(notice: string): string {
    const [kind = "", what = "", ...callers] = notice.split("\0");
    if (kind !== "use" && kind !== "look") return (this.suspects.hear(kind, what), "");
    const key = this.options.guard?.ask(kind, what, callers);
    // With another right answer, a test may take a path that the solution's run did not.
    if (key === undefined && kind === "use" && callers.length > 0 && callers[0] !== CODE)
      this.suspects.hear("limit", "a closed file");
    return String(key ?? "");
  }

  #send(first: HarnessCommand, file: string, name: string, timeoutMs = 0): StepEnding {
    const sandbox = this.#sandbox;
    sandbox.beginStep(`${file} ${name}`, timeFor(timeoutMs, this.options));
    let command = first;
    for (let rejections = 0; ; rejections++) {
      try {
        if (rejections === 0) sandbox.begin(deriveSeed(this.options.seed, file, name), PRINT_LIMIT);
        const report = readReport(sandbox.send(["call", [JSON.stringify(command)], false]).value);
        return { report, labels: sandbox.labels, printed: sandbox.printed };
      } catch (error) {
        if (error instanceof SyntaxError) return { fault: TAMPERED, printed: sandbox.printed };
        if (!(error instanceof StudentFault)) throw error;
        const { event, failure } = error;
        if (event.kind !== "threw" || rejections === MOST_REJECTIONS)
          return { fault: failure, printed: sandbox.printed };
        command = ["resume", event.thrown.name, event.thrown.message, event.stack ?? ""];
      }
    }
  }
}
