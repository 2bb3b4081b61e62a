// One load of a test file beside an entrant, in a context of its own.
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

export function setupFor(
  tests: CompiledTests,
  path: string,
  modules: Modules,
  options: FileRunOptions,
): Setup {
  const { runner, settings = {}, setup = [], files } = tests.sources;
  const file = tests.modules.get(moduleId("test", path));
  if (!file) throw new Error(`${path} is not among the compiled test files.`);
  const entries = [...setup, path].map((each) => moduleId("test", each));
  const named = codeBehind(modules, entries).flatMap(([, module]) => absentGlobalsIn(module));
  return {
    runner: runnerImportedBy(file.kind === "code" ? Object.keys(file.links) : []) ?? runner,
    settings,
    path,
    entries,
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
  #spare: FileRunOptions["spare"];

  constructor(
    entrant: HarnessLoader,
    modules: Modules,
    private readonly setup: Setup,
    private readonly options: FileRunOptions,
    private readonly suspects: Suspects,
  ) {
    const opening = {
      name: `${setup.path} ${options.seed} ${options.trialOverruns ? "trial" : ""}`,
      memoryMb: options.isSuite ? SUITE_MEMORY_MB : undefined,
      overruns: options.trialOverruns,
      entry: HARNESS,
      modules,
      data: options.data,
      hideSource: setup.areStudentsTests,
    };
    this.#spare = setup.runner === "mocha" ? options.spare : undefined;
    this.#sandbox =
      this.#spare?.context ?? entrant.openHarness({ ...opening, cpuSeconds: FILE_CPU_SECONDS });
    delete this.#spare?.context;
    this.#sandbox.onNotice = (notice) => this.#hear(notice);
    this.#sandbox.timeFor = (timeoutMs) => timeFor(timeoutMs, options);
  }

  collect(): StepEnding {
    return this.#send(["collect", this.setup], "load", 0);
  }

  /** The step's random numbers depend on its name, and not on its place in the file. */
  runStep(index: number, name: string, step: HarnessStep): StepEnding {
    return this.#send(["step", index], name, step.kind === "test" ? step.timeoutMs : 0);
  }

  close(): void {
    if (this.#spare) this.#spare.context = this.#sandbox;
    else this.#sandbox.close();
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

  #send(command: HarnessCommand, name: string, timeoutMs: number): StepEnding {
    this.#sandbox.beginStep(`${this.setup.path} ${name}`, timeFor(timeoutMs, this.options));
    const ending = this.#exchange(command, name);
    if ("fault" in ending) this.#spare = undefined;
    return ending;
  }

  #exchange(first: HarnessCommand, name: string): StepEnding {
    const sandbox = this.#sandbox;
    let command = first;
    for (let rejections = 0; ; rejections++) {
      try {
        if (rejections === 0)
          sandbox.begin(deriveSeed(this.options.seed, this.setup.path, name), PRINT_LIMIT);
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
