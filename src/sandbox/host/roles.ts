// What each user of an entrant needs of it. `SandboxedEntrant` plays all of these roles.
import type { Bundle } from "../../source/bundle/bundle.js";
import type { ModuleId, Modules } from "../../source/bundle/modules.js";
import type { StandIns } from "../../source/bundle/stand-ins.js";
import type { Connection } from "./connection.js";
import type { Limits } from "./limits.js";
import type { CheckOpenOptions } from "./load-request.js";
import type { OpenSandbox } from "./open-sandbox.js";
import type { OverrunCount } from "./overruns.js";
import type { ProgramEnding, ProgramRun } from "./run-program.js";
import type { Export } from "./subject.js";
import type { ThrowingLine } from "./throwing-line.js";
import type { Entrant } from "./types.js";

/** For the judges that call an export. */
export interface ExportLoader extends Entrant {
  readonly modules: Modules;
  open<Type>(subject: Export<Type>, options: CheckOpenOptions): OpenSandbox<Type>;
  /** A list that gains every sandbox opened from now until the check ends. */
  trackSandboxes(): readonly OpenSandbox<unknown>[];
}

/** For the judges of whole programs. */
export interface ProgramLoader {
  readonly modules: Modules;
  runProgram(subject: Export, run: ProgramRun): ProgramEnding;
  /** Returns the answer as it is, unless this entrant exists to give wrong ones. */
  distorted<Answer>(answer: Answer): Answer;
}

export interface HarnessOptions {
  /** Tells this file's run from the entrant's others. */
  name: string;
  entry: ModuleId;
  /** The entrant's modules, with those of the tests and the harness. */
  modules: Modules;
  hideSource: boolean;
  /** Data files besides the assignment's, in base64 by path. */
  data?: Record<string, string>;
  /** CPU time for all calls together. */
  cpuSeconds: number;
  /** It counts if it is more than the assignment's. */
  memoryMb?: number;
  /** Counts overruns in the place of the submission's own count. */
  overruns?: OverrunCount;
}

/** For running test files. */
export interface HarnessLoader {
  readonly modules: Modules;
  readonly limits: Limits;
  /** Loads the test harness, whose one function takes commands. No student's code has run yet. */
  openHarness(options: HarnessOptions): Connection;
  /** Other code in the same isolate, perhaps with only a share of each call's time. */
  withBundle(label: string, bundle: Bundle, shareOfTime?: number): HarnessLoader;
}

/** A submission as a check gets it. */
export interface JudgedEntrant extends ExportLoader, ProgramLoader, HarnessLoader {
  /** Makes a value once for this entrant, for work that several checks share under `key`. */
  remember<Value>(key: object, make: () => Value): Value;
}

export type LoadArguments = [subject: Export, options: CheckOpenOptions];

/** A submission as grading holds it: check by check, and with pieces changed for a second try. */
export interface GradedEntrant extends JudgedEntrant {
  /** Starts a check. `isQuiet` says that nobody will read its failure. */
  enterScope(checkId: string, isQuiet?: boolean): void;
  /** By check id, the last load of an export that threw or exited. */
  readonly loadsThatThrew: ReadonlyMap<string, LoadArguments>;
  /** Repeats a load, and gives the top-level statement at which it throws, if there is one. */
  findThrowingLine(load: LoadArguments): ThrowingLine | undefined;
  without(line: ThrowingLine): GradedEntrant;
  withStandIns(solution: Bundle, standIns: StandIns): GradedEntrant;
}
