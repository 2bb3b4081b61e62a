import type { Outline, RubricItem } from "../assignment/types.js";
import type { StudentResult } from "../grading/types.js";
import type { ClassIntake, Concern, Submission } from "../intake/types.js";
import type { ShowTime } from "../text/time.js";
import type { CopiedPlayer } from "../similarity/players.js";
import type { Decision } from "./decisions/types.js";
import type { StudentMarking } from "./marking/types.js";
import type { TermLink } from "./term/link.js";

export type Student = Omit<Submission, "read" | "stamp">;

export interface StoredStudent extends Student {
  /** A hash of what was handed in. */
  files: string;
  /** While this stays the same, the first record holds and the files need not be read. */
  stamp?: string;
  /** Keys of the records that hold this student's checks. Where two hold one, the first counts. */
  records: string[];
  concerns?: Concern[];
  /** The assignment's own player whose code the work has. It is for staff, and changes no mark. */
  copiedPlayer?: CopiedPlayer;
  /** The latest download lacks their work, so this is that of an earlier one. */
  kept?: boolean;
  /** For late work, the newest attempt that was on time, and the key of its result. */
  onTimeAttempt?: { submittedAt: string; record: string };
  /** The course file's groups made this entry. What they handed in is in `ungrouped`. */
  regrouped?: boolean;
  /** The member of their group, or the group's own folder, whose work this is. */
  sharedFrom?: string;
  /** What `files` was when a rubric sheet was last written for them. */
  sheetFiles?: string;
  /** The marks that the sheet went out with, by item. */
  sheetMarks?: Record<string, number | null>;
  /** The last score from before a fault of the grader's. */
  earlierScore?: number;
  /** What the reports last said, which a regrade is compared with. */
  reported?: { score: number | null; mark: number | null };
}

/** The class as the last finished `grade` left it. */
export interface StoredClass {
  assignment: string;
  outline: Outline;
  /** The grader's fingerprint. */
  grader: string;
  seed: number;
  layout: ClassIntake["layout"];
  strays: string[];
  strayWork: string[];
  notes: string[];
  /** Paths from the output folder, so that later commands need no flags. */
  roster?: string;
  course?: string;
  /** A hash of the hand-in times in that roster. Releases 1 and 2 did not keep it. */
  rosterTimes?: string;
  students: StoredStudent[];
  /** Whoever the course file's groups changed, as the download has them. */
  ungrouped?: StoredStudent[];
  /** What those groups leave for the instructor to look at. */
  groupAttention?: Attention[];
  /** Who had work, and is in neither the download nor the roster. */
  departed: StoredStudent[];
  /** The starter's code by path, to tell it from students' own. Releases 1 and 2 did not keep it. */
  starter?: Record<string, string>;
  /** From the latest regrade that changed a score. */
  changes: Change[];
  /** What `report` last wrote. */
  written?: {
    /** Hashes of the marks in each. */
    feedback: string;
    gradebook?: string;
    /** The headings of the gradebook columns that it has filled. */
    columns?: string[];
    /** The names in feedback/. */
    files: string[];
  };
}

export interface Change {
  id: string;
  name: string;
  /** The mark, or the mark so far. Null where there was none. */
  from: number | null;
  to: number | null;
  why: string;
}

export interface Override {
  value: number;
  reason: string;
  /** The hash of the files that it was decided on. */
  files?: string;
}

/** What holds of one student's history of decisions. */
export interface Decisions {
  excused?: { reason: string };
  mark?: Override;
  daysLate?: Override;
  parts: (Override & { part: string })[];
  /** Each marker's opinion stays apart, under the file it came from, so conflicts can be named. */
  rubric: { item: string; points: number; source: string; files?: string }[];
  comments: string[];
  /** For each override or excuse that merged copies disagree on, what each says. */
  conflicts: Decision[][];
}

export interface Lateness {
  count: number;
  unit: "day" | "hour";
}

/** The mark for the course, and how it came about. It is fit for its student to see. */
export interface Mark {
  /** "unmarked" awaits the rubric; "incomplete" lacks a part's checks, or is in doubt. */
  status: "final" | "unmarked" | "incomplete" | "excused";
  /** Null unless the status is "final". */
  final: number | null;
  /** The final mark, or what it would be without the rubric items that are still unmarked. */
  soFar: number | null;
  outOf: number;
  /** After weights. Points are null where a part has no full set of results. */
  parts: { part: string; points: number | null; maxPoints: number; overridden: boolean }[];
  rubric: { id: string; title: string; points: number | null; maxPoints: number }[];
  comment: string;
  /** The whole lateness. The penalty is for what late days leave of it. */
  late: Lateness | null;
  /** Only for late work in a term with a budget. `left` is what remains after this assignment. */
  lateDays?: { used: number; left: number };
  latePenalty: number;
  bonus: number;
  overridden: boolean;
}

export interface BookEntry {
  student: StoredStudent;
  /** Every stored check that holds for the student's present files. */
  result: StudentResult;
  /** Parts whose results come from an earlier grader or seed. */
  olderParts: string[];
  history: Decision[];
  decisions: Decisions;
  /** Comments, and how they bear on the rubric. */
  marking: StudentMarking;
  /** Why it is not known what the student handed in. */
  doubt?: string;
  /** For late work, an attempt that was on time. Its mark is null until it has been graded. */
  onTime?: { submittedAt: string; mark: number | null };
  mark: Mark;
}

/** Something for the instructor to look at, with the students or files concerned. */
export interface Attention {
  /** For commands that speak only of their own concern. */
  topic?: "rubric" | "decisions" | "feedback";
  title: string;
  items: { id?: string; text: string }[];
}

/** The course's rules, as far as pages explain them. */
export interface CourseTerms {
  /** Times are ISO 8601, and the extensions are by student id. */
  deadline?: { due: string; grace?: string; extensions: Map<string, string> };
  lateRule?: string;
  weights: Map<string, number>;
  /** In the course's zone. */
  showTime: ShowTime;
}

/** Stored results, course rules and people's decisions, put together. */
export interface Book {
  folder: string;
  stored: StoredClass;
  course: CourseTerms;
  term?: TermLink;
  rubric: RubricItem[];
  /** Absent where lateness costs nothing. */
  isLateAt?: (id: string, time: string) => boolean;
  entries: BookEntry[];
  attention: Attention[];
}
