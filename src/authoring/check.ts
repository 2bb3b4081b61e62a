import type { Failure } from "../sandbox/failure.js";
import type { Entrant, SandboxedEntrant } from "./entrant.js";
import { refuseMisspeltOptions } from "./options.js";
import type { Export } from "./subject.js";

export interface CheckOptions {
  points: number;
  /** Checks that must pass first. If one doesn't, this one is skipped and earns nothing. */
  needs?: Check[];
  /** Shown with a failure. */
  hint?: string;
  /** The subject's part, unless given. */
  part?: string;
}

/** All that a check may use while it judges one submission. */
export interface Bench {
  /** This check's own seed, the same for every student. */
  seed: number;
  /** A seed that the checks of one part share. */
  partSeed: number;
  student: SandboxedEntrant;
  /** Absent from a student's kit. */
  solution: SandboxedEntrant | undefined;
  /** The solution's answers by input, which a kit reads and the making of a kit writes. */
  recorded?: { get(input: string): string | undefined; set(input: string, answers: string): void };
  player(name: string): Entrant;
}

export interface Verdict {
  failure?: Failure;
  /** For a pass that has something to report. */
  note?: string;
}

/** One thing that is worth points. Make it with a verb of `exported` or `exportedClass`. */
export interface Check {
  readonly title: string;
  readonly part: string;
  readonly points: number;
  readonly needs: Check[];
  readonly hint: string | undefined;
  readonly subject: Export;
  readonly kind: "calls" | "rule" | "strength";
  /** Its stack says where the grader made this check. */
  readonly origin: Error;
  /** Throws the student's StudentFault, or anything else for a fault of the grader's. */
  judge(bench: Bench): Verdict;
}

export function makeCheck(
  subject: Export,
  title: string,
  options: CheckOptions,
  judge: Check["judge"],
  kind: Check["kind"] = "calls",
): Check {
  const { points, needs = [], hint, part } = options;
  // Passed over, this would put a check that is meant to be secret into the students' kit.
  if ("hidden" in options) throw new Error(`To hide "${title}", move it to hidden.ts.`);
  refuseMisspeltOptions(title, options);
  if (!Number.isFinite(points) || points < 0) {
    throw new Error(`"${title}" needs points: a number, 0 or more.`);
  }
  if (!needs.every(isCheck)) {
    throw new Error(`"${title}" needs something that is not a check, or not defined yet.`);
  }
  const partName = part ?? subject.options.part ?? subject.name;
  return { title, part: partName, points, needs, hint, subject, kind, origin: new Error(), judge };
}

export function isCheck(value: unknown): value is Check {
  return typeof (value as Check | undefined)?.judge === "function";
}
