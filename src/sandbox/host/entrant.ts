import type { Failure } from "../../base/failure.js";
import { deriveSeed } from "../../base/seeds.js";
import { refuseUnknownOptions, type OptionNames } from "../../base/unknown-options.js";
import type { Bundle } from "../../source/bundle/bundle.js";
import type { Modules } from "../../source/bundle/modules.js";
import { withStandIns, type StandIns } from "../../source/bundle/stand-ins.js";
import type { ExportLoad } from "../guest/protocol.js";
import { Connection, type ConnectionOptions } from "./connection.js";
import type { Environment } from "./environment.js";
import { StudentFault } from "./fault.js";
import { CALLS_PER_SANDBOX, PRINT_LIMIT, type Limits } from "./limits.js";
import { exportLoad, PLAIN_LOAD, type CheckOpenOptions } from "./load-request.js";
import { OpenSandbox, type Distortion } from "./open-sandbox.js";
import { OverrunCount } from "./overruns.js";
import type { Reply } from "./replies.js";
import type { GradedEntrant, HarnessLoader, HarnessOptions, LoadArguments } from "./roles.js";
import { runProgramIn, type ProgramEnding, type ProgramRun } from "./run-program.js";
import type { StudentIsolate } from "./student-isolate.js";
import type { Export } from "./subject.js";
import { traceLoad, withoutLines, type ThrowingLine, type TracedFault } from "./throwing-line.js";
import type { OpenOptions } from "./types.js";

export interface EntrantParts {
  /** Tells this entrant's sandboxes from those of others in the same job. */
  label: string;
  isolate: StudentIsolate;
  bundle: Bundle;
  environment: Environment;
  distort?: Distortion;
  standIns?: StandIns;
  /** Left out when an export is loaded. A whole program or a test file still runs them. */
  throwingLines?: ThrowingLine[];
  overruns?: OverrunCount;
}

const OPEN: OptionNames<OpenOptions> = { seed: true, cpuSeconds: true, live: true };

/** Loads a submission, as often as one job needs. Nothing in it outlasts the job but the isolate. */
export class SandboxedEntrant implements GradedEntrant {
  readonly modules: Modules;
  readonly limits: Limits;
  readonly loadsThatThrew = new Map<string, LoadArguments>();
  readonly #loadable: Modules;
  readonly #parts: EntrantParts & { overruns: OverrunCount };
  readonly #remembered = new Map<object, unknown>();
  /** By file. Such a fault costs a call's whole time to find, so it is found only once. */
  readonly #hangsWhileLoading = new Map<string, StudentFault>();
  readonly #open = new Set<Connection>();
  /** Each check numbers its own sandboxes, so that one check's course cannot shift another's keys. */
  #scope = { id: "", isQuiet: false, opened: 0 };
  #tracked: OpenSandbox<unknown>[] | undefined;

  constructor(parts: EntrantParts) {
    this.#parts = { overruns: new OverrunCount(), ...parts };
    this.modules = new Map([...parts.bundle.modules, ...parts.environment.modules]);
    this.limits = parts.environment.limits;
    this.#loadable = withoutLines(this.modules, parts.throwingLines ?? [], parts);
  }

  enterScope(id: string, isQuiet = false): void {
    this.#scope = { id, isQuiet, opened: 0 };
    this.#tracked = undefined;
    this.#parts.overruns.begin(id);
  }

  trackSandboxes(): readonly OpenSandbox<unknown>[] {
    return (this.#tracked = []);
  }

  remember<Value>(key: object, make: () => Value): Value {
    if (!this.#remembered.has(key)) this.#remembered.set(key, make());
    return this.#remembered.get(key) as Value;
  }

  withStandIns(solution: Bundle, standIns: StandIns): GradedEntrant {
    const bundle = withStandIns(this.#parts.bundle, solution, standIns);
    return this.#with(JSON.stringify(standIns), { bundle, standIns });
  }

  without(line: ThrowingLine): SandboxedEntrant {
    const { throwingLines = [] } = this.#parts;
    return this.#with(`${line.offset}`, { throwingLines: [...throwingLines, line] });
  }

  withBundle(label: string, bundle: Bundle, shareOfTime = 1): HarnessLoader {
    const limits = { ...this.limits, cpuSeconds: this.limits.cpuSeconds * shareOfTime };
    const environment = { ...this.#parts.environment, limits };
    const changes = { bundle, environment, throwingLines: [], overruns: new OverrunCount() };
    return this.#with(`${this.#scope.id} ${label}`, changes);
  }

  findThrowingLine(load: LoadArguments): ThrowingLine | undefined {
    const fault = this.#trace(load);
    return fault?.running ?? fault?.suspects.find((line) => !this.without(line).#trace(load));
  }

  open<Type>(subject: Export<Type>, options: CheckOpenOptions): OpenSandbox<Type> {
    const { forbidden, copies, printsBriefly, ...gradersOptions } = options;
    refuseUnknownOptions('"open"', gradersOptions, OPEN);
    const hang = this.#hangsWhileLoading.get(subject.file);
    if (hang) throw hang;
    const [sandbox, request] = this.#prepare(subject, options, this.#loadable);
    try {
      sandbox.begin(options.seed, PRINT_LIMIT);
      sandbox.load(request);
    } catch (error) {
      if (error instanceof StudentFault) {
        if (error.event.kind === "overran" && error.whileLoading)
          this.#hangsWhileLoading.set(subject.file, error);
        if (error.event.kind === "threw" || error.event.kind === "exited")
          this.loadsThatThrew.set(this.#scope.id, [subject, options]);
        error.failure.printed = sandbox.printed || undefined;
      }
      sandbox.close();
      throw error;
    }
    sandbox.distort = this.#parts.distort;
    this.#tracked?.push(sandbox);
    return sandbox;
  }

  runProgram(subject: Export, run: ProgramRun): ProgramEnding {
    const data = { ...this.#parts.environment.data };
    for (const [path, text] of Object.entries(run.files ?? {}))
      data[path] = Buffer.from(text).toString("base64");
    return runProgramIn(...this.#prepare(subject, run, this.modules, data), run, data);
  }

  openHarness(options: HarnessOptions): Connection {
    const { name, entry, modules, hideSource, data, cpuSeconds, memoryMb = 0 } = options;
    const usual = this.#connectionOptions(
      modules,
      { ...this.#parts.environment.data, ...data },
      cpuSeconds,
    );
    const isolate = usual.isolate.withAtLeast(memoryMb);
    const metering = {
      ...usual.metering,
      key: deriveSeed(0, this.#parts.label, name) || 1,
      limits: { ...this.limits, memoryMb: isolate.memoryMb },
      overruns: options.overruns ?? usual.metering.overruns,
    };
    const harness = new Connection({ ...usual, isolate, metering });
    this.#open.add(harness);
    try {
      harness.load({ ...PLAIN_LOAD, kind: "harness", entry, hideSource });
    } catch (error) {
      harness.close();
      throw error;
    }
    return harness;
  }

  distorted<Answer>(answer: Answer): Answer {
    const reply = (): Reply => ({ value: answer, args: null });
    return (this.#parts.distort?.(reply, { printed: "" }, false) ?? reply()).value as Answer;
  }

  fault(failure: Failure | string): StudentFault {
    return new StudentFault(typeof failure === "string" ? { reason: failure } : failure, this);
  }

  /** Frees the contexts of the sandboxes that a grader left open, for the isolate's next job. */
  closeSandboxes(): void {
    for (const sandbox of this.#open) sandbox.close();
  }

  #with(label: string, changes: Partial<EntrantParts>): SandboxedEntrant {
    const parts = this.#parts;
    return new SandboxedEntrant({ ...parts, ...changes, label: `${parts.label} ${label}` });
  }

  #trace([subject, options]: LoadArguments): TracedFault | undefined {
    const { standIns, throwingLines = [] } = this.#parts;
    const modules = withoutLines(this.modules, throwingLines, { standIns, traced: true });
    return traceLoad(...this.#prepare(subject, options, modules), modules, options.seed);
  }

  /** A sandbox in which nothing is loaded yet, and the request that would load `subject` there. */
  #prepare<Type>(
    subject: Export<Type>,
    options: CheckOpenOptions,
    modules: Modules,
    data = this.#parts.environment.data,
  ): [OpenSandbox<Type>, ExportLoad] {
    const request = exportLoad(subject, options, this.#parts.environment, this.#parts.standIns);
    const connecting = this.#connectionOptions(modules, data, options.cpuSeconds);
    const sandbox = new OpenSandbox(subject, request.holding, connecting);
    this.#open.add(sandbox);
    return [sandbox, request];
  }

  #connectionOptions(
    modules: Modules,
    data: Environment["data"],
    totalSeconds = CALLS_PER_SANDBOX * this.limits.cpuSeconds,
  ): ConnectionOptions {
    const { label, isolate, overruns } = this.#parts;
    const metering = {
      key: deriveSeed(this.#scope.opened++, label, this.#scope.id) || 1,
      limits: this.limits,
      sandboxMs: totalSeconds * 1000,
      overruns,
      isQuiet: this.#scope.isQuiet,
    };
    const onClose = (closed: Connection): unknown => this.#open.delete(closed);
    return { isolate, modules, data, entrant: this, metering, onClose };
  }
}
