import type { Failure } from "../../base/failure.js";
import type { Hold } from "../../base/results.js";
import type { Sources, ExpectedFiles } from "../../base/sources.js";
import type { JudgedEntrant } from "../../sandbox/host/roles.js";
import type { Export } from "../../sandbox/host/subject.js";
import type { AssignmentOnDisk, AnalysisReport } from "../../source/analysis/types.js";
import type { ModuleId } from "../../source/bundle/modules.js";
import type { RunnerFileResult, StuckTests } from "../suites/types.js";

/** All that `needs` knows of a `CheckSet`. */
export interface CheckGroup {
  readonly request: object;
}

export interface CheckOptions {
  points: number;
  /** Checks that must pass first. If one doesn't, this one is skipped and earns nothing. */
  needs?: (Check | CheckGroup)[];
  /**
   * Checks whose fault may upset this one. It is tried in any case and earns its points if it
   * passes. While one of those has not passed, a failure of this one is reported as skipped.
   */
  after?: Check[];
  /** Shown with a failure. */
  hint?: string;
  /** The subject's part, unless given. */
  part?: string;
}

/** Hears of a check's failure while other checks still run. */
export type Foretell = (checkId: string, failure: Failure) => void;

/** All that a check may use while it judges one submission. */
export interface CheckContext {
  /** This check's own seed, the same for every student. */
  seed: number;
  /** A seed that the checks of one part share. */
  partSeed: number;
  /** A seed for work that several checks share, which is the same whichever of them asks. */
  sharedSeed(purpose: string): number;
  student: JudgedEntrant;
  /** The files behind `student`. */
  sources: Sources;
  /** What an import can lead to. */
  imports: { wanted: ExpectedFiles; packages: Record<string, ModuleId> };
  /** Tells the student something about their work as a whole, unless the check is hidden. */
  note(text: string): void;
  /** Keeps the submission's score from being a final mark. */
  withhold(hold: Hold): void;
  /** Has the project's own runner run one test file of a suite. Undefined where it cannot be run. */
  askRunner(
    suiteId: string,
    file: string,
    stuck?: StuckTests,
  ): Promise<RunnerFileResult | undefined>;
  /** Set where somebody waits, for work that judges several checks in one go. */
  foretell?: Foretell;
  /** Whether an earlier check did not pass for this submission. */
  hasLost(check: Check): boolean;
  /** Only the first failure matters, and code that is far slower than the solution may count as failing. */
  isHasty?: boolean;
  /** The check may throw `TooLong` in place of spending seconds on a loop. */
  isFirstTry?: boolean;
  /** No one will read a failure, so it need not be made small. */
  isQuiet?: boolean;
  /** What this check's `prepare` returned. */
  prepared: unknown;
  /** Runs the checker on `sources`, for a check that has prepared an analysis. */
  analyse(): Promise<AnalysisReport>;
  /** Absent from a student's kit. */
  solution: JudgedEntrant | undefined;
  /** The solution's answers by input, which a kit reads and the making of a kit writes. */
  recorded?: { get(input: string): string | undefined; set(input: string, answers: string): void };
  player(name: string): JudgedEntrant;
}

export interface Verdict {
  failure?: Failure;
  /** For a failure that still earns some of the check's points. */
  points?: number;
  /** For a pass that has something to report. */
  note?: string;
}

/** One thing that is worth points. Make it with a verb. */
export interface Check {
  readonly title: string;
  readonly part: string;
  /** The part is named after a test's group, file or folder, so a hidden test's part may be secret. */
  readonly isPartFromTests?: boolean;
  readonly points: number;
  readonly needs: Check[];
  readonly after?: Check[];
  /** The checks whose outcomes decide how this one judges. */
  readonly consults?: Check[];
  readonly hint: string | undefined;
  /** Absent from a check of the student's files as a whole, and from a test. */
  readonly subject?: Export;
  /** For a test, the students' modules that its file imports. */
  readonly imports?: string[];
  readonly kind: "calls" | "rule" | "strength" | "files" | "test" | "own tests";
  /** Its stack says where the grader made this check. */
  readonly origin: Error;
  /** Throws for a mistake of the grader's that shows only once the whole grader has run. */
  confirm?(): void;
  /** Gives the plain data that `judge` needs. A kit holds it too, if the check is public. */
  prepare?(assignment: AssignmentOnDisk): unknown;
  /** Throws the student's StudentFault, or anything else for a fault of the grader's. */
  judge(context: CheckContext): Verdict | Promise<Verdict>;
}

/** The checks that must have run before this one. */
export function earlierChecks({ needs, after = [], consults = [] }: Check): Check[] {
  return [...needs, ...after, ...consults];
}
