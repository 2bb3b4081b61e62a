import type { Failure } from "../../base/failure.js";
import { deriveSeed } from "../../base/seeds.js";
import { refuseUnknownOptions, type OptionNames } from "../../base/unknown-options.js";
import type { Bundle } from "../../source/bundle/bundle.js";
import { moduleId, type ModuleId, type Modules } from "../../source/bundle/modules.js";
import { withStandIns, type StandIns } from "../../source/bundle/stand-ins.js";
import { Holding, type LoadRequest } from "../guest/protocol.js";
import { adaptationsOf } from "./adaptations.js";
import type { Distortion } from "./calls.js";
import type { Environment } from "./environment.js";
import { TAMPERED } from "./explain.js";
import { StudentFault } from "./fault.js";
import { CALLS_PER_SANDBOX, JUDGED_PRINT_LIMIT, PRINT_LIMIT, type Limits } from "./limits.js";
import type { KnownLoops } from "./meter.js";
import { OpenSandbox } from "./open-sandbox.js";
import type { Reply } from "./replies.js";
import type { StudentIsolate } from "./student-isolate.js";
import type { Export } from "./subject.js";
import { traceLoad, withoutLines, type ThrowingLine, type TracedFault } from "./throwing-line.js";
import type { Entrant, OpenOptions } from "./types.js";

export interface CheckOpenOptions extends OpenOptions {
  forbidden?: string[];
  /** Every result is a copy, and every function goes in as its source text. */
  copies?: boolean;
  /** Nothing judges what is printed, so objects are written in the way that costs least. */
  printsBriefly?: boolean;
}

export interface ProgramOptions extends CheckOpenOptions {
  args?: string[];
  stdin?: string;
  /** Text by path, beside the assignment's data files. */
  files?: Record<string, string>;
  /** The files to report when it has ended. With it, standard error is kept out of `printed`. */
  reads?: string[];
}

export interface HarnessOptions extends OpenOptions {
  entry: ModuleId;
  /** The entrant's, with the tests and the harness. */
  modules: Modules;
  hideSource: boolean;
  /** Data files besides the assignment's. */
  data?: Environment["data"];
}

export interface ProgramResult {
  printed: string;
  exitCode: number;
}

export interface ProgramEnding extends ProgramResult {
  errors: string;
  files: Record<string, string | null>;
  uncaught?: StudentFault;
}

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
  knownLoops?: KnownLoops;
}

const OPEN: OptionNames<OpenOptions> = { seed: true, cpuSeconds: true, live: true };

type Load = [subject: Export, options: CheckOpenOptions];

/** Loads a submission, as often as one job needs. Nothing in it outlasts the job but the isolate. */
export class SandboxedEntrant implements Entrant {
  /** Results that several checks share, such as the games behind a ladder of tiers. */
  readonly memo = new Map<object, unknown>();
  readonly modules: Modules;
  /** By scope, the last load of an export that threw or exited. */
  readonly loadsThatThrew = new Map<string, Load>();
  readonly #loadable: Modules;
  readonly #parts: EntrantParts & { knownLoops: KnownLoops };
  /** Each costs a call's whole time to find, so it is found only once. */
  readonly #hangsWhileLoading = new Map<string, StudentFault>();
  readonly #open = new Set<OpenSandbox<unknown>>();
  #scope = "";
  #isQuiet = false;
  #opened = 0;
  #tracked: OpenSandbox<unknown>[] | undefined;

  constructor(parts: EntrantParts) {
    this.#parts = { knownLoops: new Map(), ...parts };
    this.modules = new Map([...parts.bundle.modules, ...parts.environment.modules]);
    this.#loadable = withoutLines(this.modules, parts.throwingLines ?? [], parts);
  }

  /** Numbers sandboxes from here on, so that one check's course cannot shift another's keys. */
  enterScope(scope: string, isQuiet = false): void {
    this.#isQuiet = isQuiet;
    this.#scope = scope;
    this.#opened = 0;
    this.#tracked = undefined;
  }

  /** A list that gains every sandbox opened from now until the scope ends. */
  trackSandboxes(): readonly OpenSandbox<unknown>[] {
    return (this.#tracked = []);
  }

  withStandIns(solution: Bundle, standIns: StandIns): SandboxedEntrant {
    const label = `${this.#parts.label} ${JSON.stringify(standIns)}`;
    const bundle = withStandIns(this.#parts.bundle, solution, standIns);
    return new SandboxedEntrant({ ...this.#parts, label, bundle, standIns });
  }

  without(line: ThrowingLine): SandboxedEntrant {
    const { label, throwingLines = [] } = this.#parts;
    const changes = { label: `${label} ${line.offset}`, throwingLines: [...throwingLines, line] };
    return new SandboxedEntrant({ ...this.#parts, ...changes });
  }

  /** Repeats a load, and gives the top-level statement at which it throws, if there is one. */
  findThrowingLine(load: Load): ThrowingLine | undefined {
    const fault = this.#trace(load);
    return fault?.running ?? fault?.suspects.find((line) => !this.without(line).#trace(load));
  }

  #trace([subject, options]: Load): TracedFault | undefined {
    const { environment, standIns, throwingLines = [] } = this.#parts;
    const modules = withoutLines(this.modules, throwingLines, { standIns, traced: true });
    const sandbox = this.#create(subject, options, environment, modules);
    return traceLoad(sandbox, modules, () => {
      sandbox.begin(options.seed, 0);
      sandbox.load(this.#loadRequest(subject, options));
    });
  }

  get limits(): Limits {
    return this.#parts.environment.limits;
  }

  /** In the same isolate: other code, perhaps with only a share of each call's time. */
  withBundle(label: string, bundle: Bundle, shareOfTime = 1): SandboxedEntrant {
    const { environment: usual } = this.#parts;
    const limits = { ...usual.limits, cpuSeconds: usual.limits.cpuSeconds * shareOfTime };
    return new SandboxedEntrant({
      ...this.#parts,
      label: `${this.#parts.label} ${this.#scope} ${label}`,
      bundle,
      environment: { ...usual, limits },
      throwingLines: [],
      knownLoops: new Map(),
    });
  }

  open<Type>(subject: Export<Type>, options: CheckOpenOptions): OpenSandbox<Type> {
    const { forbidden, copies, printsBriefly, ...gradersOptions } = options;
    refuseUnknownOptions('"open"', gradersOptions, OPEN);
    const hang = this.#hangsWhileLoading.get(subject.file);
    if (hang) throw hang;
    const request = this.#loadRequest(subject, options);
    const sandbox = this.#create(subject, options, this.#parts.environment, this.#loadable);
    try {
      sandbox.begin(options.seed, PRINT_LIMIT);
      sandbox.load(request);
    } catch (error) {
      if (error instanceof StudentFault) {
        if (error.event.kind === "overran" && error.whileLoading)
          this.#hangsWhileLoading.set(subject.file, error);
        if (error.event.kind === "threw" || error.event.kind === "exited")
          this.loadsThatThrew.set(this.#scope, [subject, options]);
        error.failure = { ...error.failure, printed: sandbox.printed || undefined };
      }
      sandbox.close();
      throw error;
    }
    sandbox.distort = this.#parts.distort;
    this.#tracked?.push(sandbox);
    return sandbox;
  }

  /** Runs a graded file as `node file` would. An error that it does not catch is a StudentFault. */
  runProgram(file: string, options: ProgramOptions): ProgramResult {
    const subject: Export = { kind: "function", file, name: "", options: {}, showCall: () => file };
    const { printed, exitCode, uncaught } = this.observeProgram(subject, options);
    if (uncaught) throw uncaught;
    return { printed, exitCode };
  }

  /** The same, where an error that it does not catch ends it with 1, as in Node. */
  observeProgram(subject: Export, options: ProgramOptions): ProgramEnding {
    const { args = [], stdin = "", files = {}, reads, seed } = options;
    const data = { ...this.#parts.environment.data };
    for (const [path, text] of Object.entries(files))
      data[path] = Buffer.from(text).toString("base64");
    const sandbox = this.#create(subject, options, { ...this.#parts.environment, data });
    try {
      sandbox.begin(seed, JUDGED_PRINT_LIMIT);
      sandbox.load({ ...this.#loadRequest(subject, options), program: { args, stdin, reads } });
      // Only code that has meddled with promises can make the load end without an exit.
      throw this.fault(TAMPERED);
    } catch (error) {
      if (!(error instanceof StudentFault)) throw error;
      const { printed, report } = sandbox;
      const { errors } = report;
      if (error.event.kind === "threw" && reads?.length) askForFiles(sandbox);
      const left = report.filesAt(reads ?? [], data);
      if (error.event.kind === "exited")
        return { printed, errors, exitCode: error.event.code, files: left };
      error.failure = {
        ...error.failure,
        printed: (printed + errors).slice(0, PRINT_LIMIT) || undefined,
      };
      if (error.event.kind !== "threw") throw error;
      return {
        printed,
        errors: `${errors}${error.event.thrown.name}: ${error.event.thrown.message}\n`,
        exitCode: 1,
        files: left,
        uncaught: error,
      };
    } finally {
      sandbox.close();
    }
  }

  /** The answer as it is, unless this entrant is there to give wrong ones. */
  distorted<Answer>(answer: Answer): Answer {
    const reply = (): Reply => ({ value: answer, args: null });
    return (this.#parts.distort?.(reply, { printed: "" }, false) ?? reply()).value as Answer;
  }

  /** Loads the test harness, whose subject runs test files. Nothing of the student's has run yet. */
  openHarness(options: HarnessOptions): OpenSandbox<(command: string) => string> {
    const { entry, modules, hideSource, data } = options;
    const subject = {
      kind: "function",
      file: "",
      name: "",
      options: {},
      showCall: () => "",
    } as const;
    const { environment } = this.#parts;
    const withData = { ...environment, data: { ...environment.data, ...data } };
    const sandbox = this.#create<(command: string) => string>(subject, options, withData, modules);
    try {
      const request = this.#loadRequest(subject, options);
      request.hideSource ||= hideSource;
      sandbox.load({ ...request, entry, constants: {}, isHarness: true });
    } catch (error) {
      sandbox.close();
      throw error;
    }
    return sandbox;
  }

  fault(failure: Failure | string): StudentFault {
    return new StudentFault(typeof failure === "string" ? { reason: failure } : failure, this);
  }

  /** Frees the contexts of the sandboxes that a grader left open, for the isolate's next job. */
  closeSandboxes(): void {
    for (const sandbox of this.#open) sandbox.close();
  }

  #create<Type>(
    subject: Export<Type>,
    options: OpenOptions,
    environment = this.#parts.environment,
    modules = this.modules,
  ): OpenSandbox<Type> {
    const { label, isolate, knownLoops } = this.#parts;
    const { cpuSeconds } = environment.limits;
    const sandbox: OpenSandbox<Type> = new OpenSandbox(subject, {
      isolate,
      environment,
      modules,
      entrant: this,
      holding: holdingOf(options),
      onClose: () => this.#open.delete(sandbox),
      metering: {
        key: deriveSeed(this.#opened++, label, this.#scope) || 1,
        callMs: cpuSeconds * 1000,
        sandboxMs: (options.cpuSeconds ?? CALLS_PER_SANDBOX * cpuSeconds) * 1000,
        knownLoops,
        isQuiet: this.#isQuiet,
      },
    });
    this.#open.add(sandbox);
    return sandbox;
  }

  #loadRequest(subject: Export, options: CheckOpenOptions): LoadRequest {
    const { environment, standIns } = this.#parts;
    return {
      entry: moduleId("graded", subject.file),
      exportName: subject.name,
      isOnlyExport: !environment.sharedFiles.has(subject.file),
      ...adaptationsOf(subject.options, environment),
      lent: (standIns?.functions ?? []).map(({ file, name }) => ({
        module: moduleId("lent", file),
        name,
      })),
      hideSource: standIns !== undefined,
      holding: holdingOf(options),
      forbidden: options.forbidden ?? [],
      printStyle: options.printsBriefly ? "show" : "node",
    };
  }
}

function askForFiles(sandbox: OpenSandbox<unknown>): void {
  try {
    sandbox.send(["files"]);
  } catch (error) {
    // The program's first fault is the one that counts.
    if (!(error instanceof StudentFault)) throw error;
  }
}

function holdingOf({ live, copies }: CheckOpenOptions): Holding {
  if (live) return Holding.Everything;
  return copies ? Holding.Nothing : Holding.Functions;
}
