import type { ShowTime } from "../base/text/time.js";
import type { Outline } from "../grading/assignment/types.js";
import type { ClassIntake, Concern, HandInTime, Submission, TimeSpan } from "../intake/types.js";
import type { CopiedPlayer } from "../similarity/players.js";
import type { Decision } from "./decisions/types.js";

export type Student = Omit<Submission, "read" | "stamp">;

/** What a student handed in at one time, once it has been graded. */
export interface Attempt extends HandInTime {
  /** A hash of what was handed in. */
  files: string;
  /** Keys of the records that hold its checks. Where two records hold one check, the first counts. */
  records: string[];
  concerns?: Concern[];
  /** The assignment's own player whose code the work has. It is for staff, and changes no mark. */
  copiedPlayer?: CopiedPlayer;
}

/** A student with their latest attempt. */
export interface StoredStudent extends Student, Attempt {
  /** While this stays the same, the first record holds and the files need not be read. */
  stamp?: string;
  /** Attempts that may count in the place of a late one, newest first. */
  earlier?: Attempt[];
  /** The latest download lacks their work, so this is that of an earlier one. */
  kept?: boolean;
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

/** A file that was given once by a flag, and that later commands read again. */
export interface RememberedFile {
  /** From the output folder, so that both can move together. */
  path: string;
  /** Hashes of the places where the file has been, and of its text when it was last read. */
  seen?: { places: string[]; text: string };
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
  roster?: RememberedFile;
  course?: RememberedFile;
  /** A hash of the hand-in times and deadlines in that roster. */
  rosterTimes?: string;
  worksheetDue?: TimeSpan;
  /** When the download was read. It is kept only where somebody had nothing to grade by then. */
  gradedAt?: string;
  /** How many steps each file of marking/ had, by which a lost one is noticed. */
  logs?: Record<string, number>;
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
  changes: MarkChange[];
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

export interface MarkChange {
  id: string;
  name: string;
  /** The mark, or the mark so far. Null where there was none. */
  from: number | null;
  to: number | null;
  why: string;
}

export interface Override extends Pick<Decision, "files" | "outOf" | "deadline"> {
  value: number;
  reason: string;
}

/** What holds of one student's history of decisions. */
export interface Decisions {
  excused?: { reason: string };
  mark?: Override;
  daysLate?: Override;
  parts: (Override & { part: string })[];
  /** Each marker's opinion stays apart, under the file it came from, so conflicts can be named. */
  rubric: { item: string; points: number; source: string; files?: string; outOf?: number }[];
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
  /** "unmarked" awaits the rubric; "incomplete" is held back by any other doubt. */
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

/** Something for the instructor to look at, with the students or files concerned. */
export interface Attention {
  /** For commands that speak only of their own concern. */
  topic?: "rubric" | "decisions" | "feedback";
  title: string;
  items: { id?: string; text: string }[];
  cure?: string;
}

/** The course's rules, as far as pages explain them. */
export interface CourseTerms {
  /** Times are ISO 8601. */
  deadline?: {
    due: string;
    grace?: string;
    /** Each student's own deadline, by id, where it is not `due`. */
    extensions: Map<string, string>;
    /** The moment that a time in the download or the roster stands for. */
    momentOf(time: string): string;
  };
  lateRule?: string;
  weights: Map<string, number>;
  /** In the course's zone. */
  showTime: ShowTime;
}
