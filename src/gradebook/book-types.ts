// The book is worked out afresh from a graded folder by every command, and is never stored.
import type { StudentResult } from "../base/results.js";
import type { RubricItem } from "../grading/assignment/types.js";
import type { StudentMarking } from "./comments/types.js";
import type { Allowance, Deadlines, Rules } from "./course/rules.js";
import type { Marking } from "./decisions/marking.js";
import type { Decision } from "./decisions/types.js";
import type { Records } from "./folder/records.js";
import type { Attempt, StoredClass, StoredStudent } from "./folder/stored-class.js";
import type { Doubt } from "./marks/doubt-kinds.js";
import type { TermLink } from "./term/link.js";
import type { Attention, CourseTerms, Decisions, Mark } from "./types.js";

/** All that a book is made from. */
export interface BookSources {
  folder: string;
  stored: StoredClass;
  records: Records;
  rules: Rules;
  marking: Marking;
  /** The files of marking/ that have lost steps. */
  lostLogs?: string[];
  /** The ids of the students whose times in the roster have changed since grading. */
  retimed?: ReadonlySet<string>;
  /** The ids of the students with an attempt that a site has taken and not yet graded. */
  waiting?: ReadonlySet<string>;
}

/** One student's line in the book. */
export interface BookEntry {
  /** The student with the attempt that counts. */
  student: StoredStudent;
  /** The student with their latest attempt, as the class stores them. */
  latest: StoredStudent;
  /** Every stored check that holds for the student's present files. */
  result: StudentResult;
  /** Parts whose results come from an earlier grader or seed. */
  olderParts: string[];
  history: Decision[];
  decisions: Decisions;
  /** Comments, and how they bear on the rubric. */
  marking: StudentMarking;
  /** Why it is not known what the student handed in. */
  unknownWork?: string;
  /** An attempt that would earn more, but that came after a marker had finished this one. */
  betterAttempt?: Attempt;
  /** All that stands between the student and a final mark. */
  doubts: Doubt[];
  mark: Mark;
}

/** Stored results, course rules and people's decisions, put together. */
export interface Book {
  folder: string;
  stored: StoredClass;
  course: CourseTerms;
  term?: TermLink;
  rubric: RubricItem[];
  deadlines?: Deadlines;
  entries: BookEntry[];
  /** A student's entry as it would be with other late days. */
  entryWith(student: StoredStudent, allowance: Allowance | undefined): BookEntry;
  attention: Attention[];
}
