// Runs one project's tests to the end, and starts the runner again wherever it had to be stopped.
import { isDeepStrictEqual } from "node:util";
import { WorkerLost } from "../../../base/errors.js";
import type { Failure } from "../../../base/failure.js";
import { OverrunCount } from "../../../sandbox/host/overruns.js";
import type { Jail, JailEnding, JailRequest } from "../../../sandbox/jail/types.js";
import type { FileResult } from "../types.js";
import { Attempt, type Step, type Stop } from "./attempt.js";
import { hasSteps } from "./command.js";
import { explainProblem, explainStop, isTimeout, printedText } from "./explain.js";
import { FileRecord } from "./file-record.js";
import type { JailQueue } from "./jail-queue.js";
import {
  digestOf,
  type Plan,
  type ResolvedConfig,
  type RunEvent,
  type Sign,
} from "./jailed/protocol.js";
import { readJunit } from "./junit.js";
import type { RunLimits } from "./limits.js";
import { ProjectText } from "./project-text.js";
import type { LaidProject, RunListener, TestCommand } from "./types.js";

const MOST_SIGNS = 1_000;
const MOST_PRINTED = 8_000;
/** A run is given up as the machine's fault after this many deaths that did not happen again. */
const MOST_UNEXPLAINED = 3;
const CUT_SHORT: Failure = { reason: "This was not run, since another test had failed." };
const GUARDED_FILE = /\.([cm]?[jt]sx?|snap|snapshot)$/;

export interface Surroundings {
  jail: Jail;
  queue: JailQueue;
  limits: RunLimits;
  /** The attempts under way, which closing the engine stops. */
  attempts: Set<Attempt>;
  isClosed: boolean;
}

export interface SuiteRequest {
  command: TestCommand;
  project: LaidProject;
  /** The files to run, with the solution's results. A survey runs all that the runner finds. */
  expected?: Record<string, FileResult | undefined>;
  helpers?: Plan["helpers"];
  cache: JailRequest["cache"];
  codeCache?: string;
  listener?: RunListener;
}

export class SuiteRun {
  readonly signs = new Map<string, Sign>();
  readonly configs: ResolvedConfig[] = [];
  /** Why the runner came to no file, and what it printed. */
  unstarted: { failure: Failure; output: string } | undefined;
  readonly #records = new Map<string, FileRecord>();
  readonly #total: { seconds: number; left: number };
  /** Steps during which the runner died once for no known reason. A second death is the code's. */
  readonly #suspects = new Set<string>();
  #restarts = 0;
  /** The submission has used up its time or its restarts. */
  #isSpent = false;
  #hasToldOfFailure = false;
  readonly #overruns: OverrunCount;
  readonly #stuckOverruns = new OverrunCount(1);
  readonly #junit: Record<string, FileResult> = {};

  constructor(
    private readonly around: Surroundings,
    private readonly request: SuiteRequest,
  ) {
    this.#overruns = request.listener?.overruns ?? new OverrunCount();
    const expected = Object.entries(request.expected ?? {});
    for (const [path] of expected) this.#records.set(path, new FileRecord(path));
    const seconds = expected.reduce(
      (sum, [, result]) => sum + (result?.tests.length ?? 0),
      around.limits.totalSeconds * (request.expected ? 1 : 2),
    );
    this.#total = { seconds, left: seconds };
  }

  async toEnd(): Promise<Record<string, FileResult>> {
    await this.#runPending(!this.request.expected, false);
    const starved = [...this.#records.values()].filter(({ wasStarved }) => wasStarved);
    for (const record of starved) record.reopen();
    if (!this.#isCutShort) await this.#runPending(false, true);
    if (!this.#isCutShort && !this.#isSpent) await this.#runWhole(starved.length > 0);
    const results = [...this.#records].map(([path, record]) => [path, record.result()]);
    return { ...Object.fromEntries(results), ...this.#junit };
  }

  /** With `isSearching`, the runner may still find files that it has not named yet. */
  async #runPending(isSearching: boolean, isAlone: boolean): Promise<void> {
    for (let suspect: FileRecord | undefined; ;) {
      const pending = [...this.#records.values()].filter(({ isFinished }) => !isFinished);
      if (pending.length === 0 && !isSearching) return;
      // Files take turns, so that the loops in one cannot use up the time of all.
      const fewest = Math.min(...pending.map(({ stopped }) => stopped.length));
      const chosen = suspect
        ? [suspect]
        : pending.filter(({ stopped }) => stopped.length === fewest);
      const searches = isSearching && !suspect;
      const { stop, step, ending, at, isFirstFile, printed } = await this.#attempt(
        chosen,
        searches,
        isAlone,
      );
      const explain = (why: Stop): Failure => explainStop(why, this.around.limits, at);
      const record = step && this.#recordOf(step.file);
      suspect = undefined;
      if (this.#isCutShort) return this.#giveUp(CUT_SHORT, at);
      if (stop && this.#deservesAnotherTry(stop, step, isFirstFile))
        suspect = record?.isFinished ? undefined : record;
      else if (stop && record) {
        if (stop.kind === "time" || stop.kind === "memoryMb") this.#overrunsOf(step).noteOverrun();
        record.blame(step, { ...explain(stop), printed }, "stack" in stop ? stop.stack : "", at);
        this.#tellOfFailure(record);
      } else {
        const failure = explain(stop ?? { kind: "unstarted", output: ending.output });
        if (this.#records.size === 0) this.unstarted = { failure, output: at.clean(ending.output) };
        for (const each of chosen) if (!each.isFinished) each.giveUp(failure, at);
        if (searches) isSearching = false;
      }
      // A file of node:test's may declare more tests later, and so must run to its end.
      for (const each of this.#records.values())
        each.settle(this.request.command.runner !== "node:test");
      if (this.#isCutShort) return this.#giveUp(CUT_SHORT, at);
      if (stop && !(step && this.#isStuck(step))) this.#restarts++;
      this.#isSpent = stop?.kind === "total" || this.#restarts > this.around.limits.restarts;
      if (this.#isSpent)
        return this.#giveUp(explain({ kind: "total", seconds: this.#total.seconds }), at);
    }
  }

  /**
   * A restart may leave out earlier tests, whose effects a later one needs. Now that the tests which
   * must be stopped are known, the others run once in one process, if that could spare a failure.
   */
  async #runWhole(wasStarved: boolean): Promise<void> {
    const records = [...this.#records.values()];
    const wasSplit =
      this.request.command.runner === "mocha" &&
      (wasStarved || records.some(({ stopped }) => stopped.length > 0));
    const inexact = records.filter((record) => wasSplit || record.isInexact);
    if (!inexact.some(({ hasOwnFailure }) => hasOwnFailure)) return;
    for (const record of inexact) record.reopen({ isWhole: true });
    await this.#attempt(inexact, false, wasStarved);
  }

  #isStuck({ file, key }: Step): boolean {
    const titles = this.#records.get(file)?.titlesAt(key);
    const stuck = this.request.listener?.stuck?.[file] ?? [];
    return stuck.some((each) => isDeepStrictEqual(each, titles));
  }

  #overrunsOf(step: Step): OverrunCount {
    return this.#isStuck(step) ? this.#stuckOverruns : this.#overruns;
  }

  #giveUp(failure: Failure, at: ProjectText): void {
    for (const each of this.#records.values()) if (!each.isFinished) each.giveUp(failure, at);
  }

  /** A test that was kept from a core may yet pass. */
  #tellOfFailure(record: FileRecord): void {
    if (record.wasStarved) return;
    this.#hasToldOfFailure ||=
      this.request.listener?.onFailure?.(record.path, record.result()) ?? false;
  }

  get #isCutShort(): boolean {
    return this.#hasToldOfFailure && this.request.listener!.endsAtFailure === true;
  }

  /** A death may be the machine's doing. A full heap or a stray exit may be that of earlier files. */
  #deservesAnotherTry({ kind }: Stop, step: Step | undefined, isFirstFile: boolean): boolean {
    if (
      kind === "memoryMb" ||
      (kind === "exit" && step?.phase !== "test") ||
      (kind === "time" && !step)
    )
      return !isFirstFile;
    if (kind !== "crash") return false;
    const name = step
      ? `${step.phase} ${step.file} ${step.key}`
      : `before any file, ${this.#restarts}`;
    if (this.#suspects.delete(name)) return false;
    if (this.#suspects.add(name).size < MOST_UNEXPLAINED) return true;
    throw new WorkerLost(
      "The process that runs the tests was killed from outside, again and again. The machine may be short of memory: use a lower --jobs.",
    );
  }

  #recordOf(path: string): FileRecord | undefined {
    // Mocha loads helpers as test files, and one of those may hang.
    if (
      !this.#records.has(path) &&
      (!this.request.expected || Object.hasOwn(this.request.project.files, path))
    )
      this.#records.set(path, new FileRecord(path));
    return this.#records.get(path);
  }

  #plan(chosen: FileRecord[], isSearching: boolean): Plan {
    const { command, project, expected, helpers = [], codeCache } = this.request;
    const files = Object.keys(project.files);
    const students = new Set(project.studentFiles);
    const skip = Object.fromEntries(isSearching ? [] : files.map((path) => [path, [""]]));
    for (const record of this.#records.values())
      skip[record.path] = chosen.includes(record) ? record.passedOver : [""];
    Object.setPrototypeOf(skip, null);
    const guarded = files.filter((path) => !students.has(path) && GUARDED_FILE.test(path));
    return {
      ...{
        runner: command.runner,
        junit: command.junit,
        services: command.services ?? {},
        runSkipped: command.runSkipped ?? false,
      },
      ...{
        isSurvey: !expected,
        hasSteps: hasSteps(command),
        files,
        studentFiles: project.studentFiles,
        secretFiles: project.secretFiles ?? [],
        skip,
        helpers,
        codeCache,
      },
      digests: Object.fromEntries(guarded.map((path) => [path, digestOf(project.files[path]!)])),
      testCounts: Object.fromEntries(
        Object.entries(expected ?? {}).map(([path, result]) => [path, result?.tests.length]),
      ),
      unloadable: [...this.#records.values()]
        .filter(({ loadFailure }) => loadFailure)
        .map(({ path }) => path),
    };
  }

  async #attempt(
    chosen: FileRecord[],
    isSearching: boolean,
    isAlone: boolean,
  ): Promise<{
    stop?: Stop;
    step?: Step;
    ending: JailEnding;
    at: ProjectText;
    isFirstFile: boolean;
    printed?: string;
  }> {
    const { jail, queue, limits, attempts } = this.around;
    const { command, project, cache, expected } = this.request;
    const plan = this.#plan(chosen, isSearching);
    const turn = await queue.take(isAlone || !jail.hasOwnNetwork);
    const tested = new Set<string>();
    const printed = { during: "", text: "" };

    const hear = (event: RunEvent): void => {
      if (event.kind === "config") this.configs.push(event.config);
      else if (event.kind === "print")
        printed.text = (printed.text + event.text).slice(0, MOST_PRINTED);
      else if (event.kind === "sign") {
        const { what, name, variant } = event;
        if (this.signs.size < MOST_SIGNS)
          this.signs.set(`${what} ${name} ${variant ?? ""}`, { what, name, variant });
      } else if (event.kind === "step") {
        const during = `${event.phase} ${event.file} ${event.key}`;
        if (during !== printed.during) Object.assign(printed, { during, text: "" });
        if (event.phase === "test") tested.add(event.file);
      }
      // Mocha names the files that it passes over too.
      const record =
        "file" in event && !plan.skip[event.file]?.includes("")
          ? this.#recordOf(event.file)
          : undefined;
      if (record) this.#record(record, event, attempt, at, printed.text);
    };

    let attempt: Attempt;
    let at: ProjectText;
    try {
      if (this.around.isClosed) throw new WorkerLost("The run was cancelled.");
      attempts.add(
        (attempt = new Attempt(jail, turn, {
          command,
          project,
          plan,
          cache,
          limits,
          total: this.#total,
          overrunsOf: (step) => this.#overrunsOf(step),
          isStuck: (step) => this.#isStuck(step),
          hear,
        })),
      );
      at = new ProjectText(project, attempt.run.places);
      const { ending, stop } = await attempt.toEnd().finally(() => attempts.delete(attempt));
      if (this.around.isClosed) throw new WorkerLost("The run was cancelled.");
      this.#total.left -= attempt.seconds;
      const xml = plan.junit === undefined || stop ? undefined : ending.collected[plan.junit];
      const read = xml === undefined ? [] : Object.entries(await readJunit(xml, at, expected));
      for (const [path, result] of read)
        if (!this.#records.get(path)?.loadFailure) this.#junit[path] = result;
      const { step } = attempt;
      tested.delete(step?.file ?? "");
      return {
        stop,
        step,
        ending,
        at,
        isFirstFile: tested.size === 0,
        printed: printedText(printed.text, at),
      };
    } finally {
      turn.end();
    }
  }

  #record(
    record: FileRecord,
    event: RunEvent,
    attempt: Attempt,
    at: ProjectText,
    printed: string,
  ): void {
    if (event.kind === "test" || event.kind === "focused") record.declare(event, at);
    else if (event.kind === "closed") record.isFinished = true;
    else if (event.kind === "end" && !event.problem)
      record.end(event.key, { kind: event.isSkipped ? "skipped" : "passed" }, "", at);
    else if (event.kind === "end" || event.kind === "failed") {
      const problem = event.problem!;
      const isLoading = event.kind === "failed" && event.phase === "load";
      const failure = {
        ...explainProblem(problem, isLoading, at),
        printed: printedText(printed, at),
      };
      if (event.kind === "failed") return record.fail(event.phase, failure, problem.stack, at);
      record.wasStarved ||= attempt.wasStarved(isTimeout(problem));
      record.end(event.key, { kind: "failed", failure }, problem.stack, at);
      this.#tellOfFailure(record);
      if (this.#isCutShort) attempt.run.stop();
    }
  }
}
