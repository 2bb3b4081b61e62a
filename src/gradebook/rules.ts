import type { RubricItem } from "../assignment/types.js";
import type { TermLink } from "./term/link.js";
import type { Attention, CourseTerms, Lateness } from "./types.js";

export interface LatePolicy {
  /** For each day or hour begun. */
  penalty: Deduction;
  per: Lateness["unit"];
  atMost?: Deduction;
  /** What a percentage is taken of. */
  of: "maximum" | "earned";
  zeroAfterDays?: number;
}

export interface Deduction {
  amount: number;
  unit: "percent" | "points";
}

/** A course file's rules, applied to one class. */
export interface Rules {
  /** What a part is worth, where that is not the sum of its checks. */
  weights: Map<string, number>;
  rubric: RubricItem[];
  late?: LatePolicy;
  hasDueDate: boolean;
  deadline?: CourseTerms["deadline"];
  showTime: CourseTerms["showTime"];
  /** By student id, as is `bonus`. */
  lateness: Map<string, Lateness>;
  bonus: Map<string, number>;
  /** Whether work that this student handed in at this time would be late. */
  isLateAt?: (id: string, time: string) => boolean;
  /** For each late student who has one, the index of the newest attempt that was on time. */
  onTimeAttempts: Map<string, number>;
  /** How late a student's work is once their deadline has moved by some days. */
  lateAfter?: (id: string, days: number) => Lateness | null;
  /** The late days that each student may spend on this assignment. */
  lateDays?: Map<string, number>;
  term?: TermLink;
  attention: Attention[];
}
