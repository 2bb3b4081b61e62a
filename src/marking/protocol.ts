// What the marking page and its server say to each other.
import type { StudentResult } from "../base/results.js";
import type {
  MarkingStatus,
  Progress,
  SavedComment,
  StudentMarking,
} from "../gradebook/comments/types.js";
import type { MarkTerms } from "../gradebook/marks/explanation.js";
import type { PartFiles } from "../gradebook/reports/student/part-files.js";
import type { ListedFile } from "../gradebook/reports/student/shown-files.js";
import type { Mark } from "../gradebook/types.js";
import type { RubricItem } from "../grading/assignment/types.js";
import type { Review } from "../grading/reviewer.js";
import type { Action } from "./actions/actions.js";

/** What the page is told as it loads. */
export interface PageStart {
  /** Stands for this folder and marker in the browser's storage. */
  scope: string;
  /** The command that brings this server back. */
  command?: string;
  /** The command that writes the feedback. */
  reportCommand?: string;
  /** Takes the place of both commands on a course's site. `home` is the assignment's staff page. */
  site?: { home: string; marker: string };
}

export interface ClassRow {
  id: string;
  name: string;
  /** Stands for the student in the page's address, which must not give a hidden name away. */
  key: string;
  /** The same for the members of a group. */
  work: string;
  /** Every name and id of the student's, to be hidden with names. */
  identifiers: string[];
  status: MarkingStatus;
  /** A doubt stands between the student and a final mark. */
  isWithheld: boolean;
  /** Whose share they are in, once the class has been dealt out. */
  share?: string;
  mark: number | null;
}

export type SavedInUse = SavedComment & { students: string[] };

export interface ClassView {
  /** Differs whenever anything in the folder does. */
  revision: string;
  title: string;
  /** Spelt as in `progress` and in the rows' shares. */
  marker: string;
  rubric: RubricItem[];
  rows: ClassRow[];
  saved: SavedInUse[];
  progress: Progress;
  /** What undo would take back. */
  undo?: string;
}

/** The answer to "what is new since this revision?". */
export interface News {
  view?: ClassView;
  /** Which of the reports on disk lag behind the marks. */
  stale: string[];
  /** The student whom each other marker on a site has open. */
  others: { marker: string; student: string }[];
}

export interface StudentView extends StudentMarking {
  revision: string;
  id: string;
  /** The hash of the work, which every action on it gives back. */
  files: string;
  code: ListedFile[];
  partFiles: PartFiles;
  result: Pick<StudentResult, "status" | "score" | "maxScore" | "checks">;
  mark: Mark;
  terms: MarkTerms;
  remarks: string[];
  notes: string[];
  /** The id of the partner who handed the work in. */
  sharedFrom?: string;
  conflicts: Conflict[];
  /** The overrides and the excuse that hold. */
  decisions: string[];
  history: string[];
  /** The ids of the student's decisions and comments, which an action gives back as `basedOn`. */
  versions: string[];
}

export interface Conflict {
  /** What markers disagree on: an item's points, a comment that costs some, or an override or excuse. */
  on: "points" | "comment" | "decision";
  title: string;
  sides: string[];
}

export interface StudentReview extends Review {
  files: string;
}

export interface Act {
  /** Made by the page, so that an action that is sent twice is done once. */
  id: string;
  action: Action;
}
