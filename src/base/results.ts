import type { Failure } from "./failure.js";

export type CheckStatus = "passed" | "failed" | "skipped" | "grader-error";

export interface CheckResult {
  id: string;
  part: string;
  title: string;
  /** What students read in its place, while the check is hidden from them. */
  sealedTitle?: string;
  /** The same for the part, where only hidden tests give it its name. */
  sealedPart?: string;
  hidden: boolean;
  status: CheckStatus;
  points: number;
  maxPoints: number;
  /** The whole account as plain text. Empty for a pass with nothing to add. */
  message: string;
  /** The same account in pieces, when the status is "failed". */
  failure?: Failure;
  /** For a skipped check, the id of the failed check that must pass first. */
  waitsFor?: string;
  /** This skipped check was tried all the same, and passed. Only `verify` asks for that. */
  wouldPass?: true;
}

/** Something about a submission that keeps its score from being a final mark. */
export interface Hold {
  kind: "unknown-package" | "forged" | "needs-runner";
  detail: string;
}

export interface Graded {
  status: "graded" | "missing" | "unreadable" | "grader-error";
  /** Null on a grader error or for unreadable work, never 0. */
  score: number | null;
  maxScore: number;
  checks: CheckResult[];
  /** Choices made on the student's behalf, or why nothing could be graded. */
  notes: string[];
  holds?: Hold[];
}

export interface StudentResult extends Graded {
  id: string;
  name: string;
}

/** What `grade --json` and `check --json` print. */
export interface ClassResults {
  formatVersion: 1;
  assignment: string;
  seed: number;
  students: StudentResult[];
}
