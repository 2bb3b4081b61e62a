import type { ShowTime } from "../base/text/time.js";
import type { Decision } from "./decisions/types.js";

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
  rubric: {
    item: string;
    points: number;
    source: string;
    files?: string;
    outOf?: number;
    /** It is what one version gives of a comment that is in conflict. */
    isOfVersion?: true;
  }[];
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
