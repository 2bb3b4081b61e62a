import type { RubricItem } from "../../grading/assignment/types.js";
import type { HandInTime } from "../../intake/types.js";
import type { DeadlineEnds } from "../decisions/types.js";
import type { TermLink } from "../term/link.js";
import type { Attention, CourseTerms, Lateness } from "../types.js";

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

/** How late some work is, once its deadline has moved by some late days. */
export type LatenessAfter = (lateDays: number) => Lateness | null;

/** Each student's deadline, from the course file and from the course system. */
export interface Deadlines {
  terms: NonNullable<CourseTerms["deadline"]>;
  /** One answer for each moment that the time may stand for, and none where there is no time. */
  lateness(id: string, time: HandInTime): LatenessAfter[];
  /** Whether a time would be late even if the student's extension were taken back. */
  mayBeLate(id: string, time: HandInTime): boolean;
  limitsOf(id: string): DeadlineEnds;
  /** The last moment at which the student may still be on time. */
  endOf(id: string, lateDays: number): string;
  /** Each number of days by which the student's deadline may have moved since a decision. */
  daysMovedSince(id: string, then: DeadlineEnds | null | undefined): number[];
  /** Whether Moodle's not calling a student overdue means that they may still hand in. */
  trustsMoodle: boolean;
  /** Why a student may have an extension that is not applied. */
  strayExtension(id: string): string | undefined;
}

/** The late days that a student may spend on one assignment. */
export interface Allowance {
  available: number;
  /** Why that figure may be wrong. */
  doubt?: string;
}

/** When and how often a site takes work. Times are in ISO 8601. */
export interface HandInRules {
  opens?: string;
  /** The last moment at which the student may hand in, with their extension. */
  closesFor(id: string): string | undefined;
  attemptsPerDay?: number;
  ladder?: "aliases" | "names" | "off";
}

/** A course file's rules, applied to one class. */
export interface Rules {
  /** What a part is worth, where that is not the sum of its checks. */
  weights: Map<string, number>;
  rubric: RubricItem[];
  late?: LatePolicy;
  deadlines?: Deadlines;
  handIn?: HandInRules;
  attempts: "best" | "latest";
  showTime: CourseTerms["showTime"];
  /** By student id, as is `lateDays`. */
  bonus: Map<string, number>;
  /** The tournament's file that the bonus comes from. */
  standings?: { path: string; exists: boolean };
  lateDays?: Map<string, Allowance>;
  term?: TermLink;
  attention: Attention[];
}
