// What the class page holds. It is written as JSON, and drawn in the browser.
import type { Failure } from "../../../base/failure.js";
import type { Attention } from "../../types.js";
import type { ShownCheck } from "../student/redact.js";
import type { ShownStudent } from "../student/student-view.js";

export interface StudentRow {
  id: string;
  name: string;
  /** Their other ids, such as a login or an email address. */
  aliases: string[];
  /** After weights and overrides, in the order of `ClassData.parts`. */
  parts: (number | null)[];
  /** The indexes of the parts that the instructor set, and of those with a check not passed. */
  setParts: number[];
  failingParts: number[];
  score: number | null;
  mark: number | null;
  awaitsRubric: boolean;
  remarks: string[];
  /** What the Status and the Lateness filter find them under. */
  statuses: string[];
  /** Each with the hours late that it stands for, or 0, by which the menu is sorted. */
  lateness: [label: string, hours: number][];
}

export interface Scores {
  scores: number[];
  maxScore: number;
  /** The parts that they cover, where only some have been graded. */
  only?: string[];
  /** How many students are left out, because only some of their parts have been graded. */
  partlyGraded: number;
}

export interface PassRate {
  part: string;
  title: string;
  hidden: boolean;
  passed: number;
  failed: number;
  all: number;
}

export interface MistakeGroup {
  part: string;
  title: string;
  /** It holds only what is true of all these students. */
  failure: Failure;
  /** Whose calls it shows, where the students' differ. */
  callsOf?: string;
  /** With what each got and at which line, where those differ. */
  students: { id: string; actual?: string; place?: string; source?: string }[];
  /** The titles of other checks that exactly these students fail. */
  also: string[];
}

export interface ClassData {
  title: string;
  rules: [name: string, text: string][];
  parts: { part: string; maxPoints: number }[];
  maxScore: number;
  outOf: number;
  rows: StudentRow[];
  attention: Attention[];
  changes: { id: string; label: string; text: string }[];
  scores: Scores;
  rates: PassRate[];
  mistakes: MistakeGroup[];
  /** How many rarer ones are left out. */
  otherMistakes: number;
  unmetTiers: MistakeGroup[];
  /** Each check as it is shown for a student who simply passes it. */
  passes: ShownCheck[];
}

/** Parsed only when the student is opened. A number stands for that one of `ClassData.passes`. */
export interface StudentDetails extends Omit<ShownStudent, "result"> {
  result: Omit<ShownStudent["result"], "checks">;
  checks: (ShownCheck | number)[];
  /** For staff alone. */
  history: string[];
}
