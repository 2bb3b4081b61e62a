import type { WordedDoubt } from "../marks/doubt-kinds.js";
import type { Lateness, Mark } from "../types.js";

/** One student's mark for one assignment. */
export interface TermMark {
  /** As a mark's, or "unlisted" where neither the download nor the roster has the student. */
  status: Mark["status"] | "unlisted";
  /** Null unless the status is "final". */
  final: number | null;
  /** The same, but also given while rubric items are unmarked, without them. */
  soFar: number | null;
  outOf: number;
  /** The whole lateness, before late days. */
  late: Lateness | null;
  lateDaysUsed: number;
  latePenalty: number;
  /** The student's id in that assignment. */
  id: string | null;
  /** All that stands between the student and a final mark. */
  doubts: WordedDoubt[];
  /** A few words on whatever sets the mark apart. */
  remarks: string[];
}

export interface TermStudent {
  id: string;
  name: string;
  /** Their budget, with any extra days. */
  lateDays: number;
  lateDaysLeft: number;
  /** The sum of the marks, or null while any is unknown. An excused assignment is in neither. */
  total: number | null;
  outOf: number;
  /** By the assignment's name. */
  marks: Record<string, TermMark>;
}

/** What `term --json` prints. */
export interface TermResults {
  formatVersion: 1;
  title: string;
  lateDays: number;
  /** In the order of their deadlines, which are ISO 8601 in the course's time zone. */
  assignments: { name: string; title: string; due: string | null; outOf: number }[];
  students: TermStudent[];
  /** What the instructor should look at. */
  attention: { title: string; lines: string[]; cure?: string }[];
}
