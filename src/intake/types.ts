/** One student's code, as plain data. */
export interface Sources {
  /** The graded files and all they import, as text by relative path with forward slashes. */
  files: Record<string, string>;
  /** The path that holds each graded module that was found: `{ Stack: "src/stack.ts" }`. */
  entries: Record<string, string>;
  /** Why a file was left out: by module name for a graded file, by path for a helper. */
  problems: Record<string, string>;
}

/** What intake needs to know of an assignment. Module names have no extension. */
export interface Wanted {
  /** The modules that students hand in. */
  files: string[];
  /** The modules that always come from the grader. Students' copies are left out. */
  provided: string[];
  /** The starter files, as text by path, so that an untouched copy never hides real work. */
  starter?: Record<string, string>;
}

/** A file in a folder or an archive. */
export interface Entry {
  /** With forward slashes. */
  path: string;
  size: number;
  /** Grows with each upload, where the course system numbers them. */
  upload?: number;
  /** Rejects with a UserError whose message completes a sentence about the file. */
  read(): Promise<Buffer>;
}

/** A submission's code, with a sentence for each choice made while finding it. */
export interface Collected {
  sources: Sources;
  notes: string[];
  concerns?: Concern[];
}

/** Something about a student's files that may make the score wrong, for the instructor to see. */
export interface Concern {
  /** Work in another language, a graded file that isn't there, or a guess at which file it is. */
  kind: "language" | "absent" | "guess";
  text: string;
}

export interface Submission {
  id: string;
  name: string;
  /** Other identifiers from the download or the roster, for matching gradebook rows. */
  aliases: string[];
  /** A wall-clock time has no offset, and is read in the course's time zone. Both are ISO 8601. */
  submittedAt?: string;
  /** The course system flagged it as late, whether or not it gave a time. */
  markedLate?: boolean;
  /** Known only from the roster. */
  absent?: boolean;
  /** The ids of all members, when a group handed it in. Each member has a Submission. */
  group?: string[];
  /** The path, without extension, under which the course system takes this student's feedback. */
  feedbackName: string;
  /** Reads the files when they are needed, so that a large class is never in memory at once. */
  read(): Promise<Reading>;
  /** Equal stamps mean equal readings, and cost far less. Undefined where there is no short cut. */
  stamp?(): Promise<string | undefined>;
}

export type Reading =
  | ({ status: "read" } & Collected)
  | { status: "missing" | "unreadable"; reason: string; notes: string[] };

export interface ClassIntake {
  layout: "folders" | "canvas" | "moodle" | "blackboard" | "brightspace" | "gradescope";
  /** Sorted by id. Students on the roster who handed in nothing read as "missing". */
  submissions: Submission[];
  /** Files that belong to nobody. */
  strays: string[];
  notes: string[];
  close(): Promise<void>;
}
