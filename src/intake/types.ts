import type { Sources } from "../base/sources.js";
import type { Person } from "./people/person.js";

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
  /** The provided files that the student has changed: by name, or in a whole project by path. */
  edited?: string[];
}

/** Something about a student's files that may make the score wrong, for the instructor to see. */
export interface Concern {
  /**
   * Work in another language, a graded file that isn't there, or a guess at which file it is. In a
   * whole project, also a file that could not be used, or a change to a provided one.
   */
  kind: "language" | "absent" | "guess" | "left-out" | "edited";
  text: string;
}

/** Where a course system takes feedback on one student's work. */
export interface FeedbackPlace {
  /** In the zip that is uploaded, without extension. */
  path: string;
  /** Canvas shows it under the name of the student's own file, so it must be of that kind. */
  only?: "txt" | "zip";
  /** The name of the team, all of whose members get the one file. */
  team?: string;
}

/** What is known of when work came in. */
export interface HandInTime {
  /** ISO 8601, with an offset or as a wall-clock time. */
  submittedAt?: string;
  /** The day, where a roster gives no time of day. */
  submittedOn?: string;
  /** Why the time that was given cannot be used. */
  timeProblem?: string;
  /** The course system flagged it as late, whether or not it gave a time. */
  markedLate?: boolean;
}

/** A span of wall-clock times, either end of which may be open. */
export interface TimeSpan {
  from?: string;
  to?: string;
}

/** A person, with what they handed in. */
export interface Submission extends Person, HandInTime {
  /** The download's id for the work. For a team it is not the person's. */
  workId?: string;
  /** This student's deadline in Moodle, by an extension or an override, as a wall-clock time. */
  dueInSystem?: string;
  /** Moodle shows no work and no due date for them, and does not say that their work is overdue. */
  isNotOverdue?: boolean;
  /** The roster says that it was never submitted for grading. */
  draft?: boolean;
  /** Known only from the roster. */
  absent?: boolean;
  /** The time on the student's row. For an absent student it may be that of their group's work. */
  rosterTime?: string;
  /** Known only from the download, although there is a roster. */
  unmatched?: boolean;
  /** The rows that unmatched work fits, where there are several. */
  mayBe?: string[];
  /** Why what was read may not be this student's work, so that it earns no mark. */
  doubt?: string;
  /** The ids of all members, when a group handed it in. Each member has a Submission. */
  group?: string[];
  /** The name of a group whose other members the download does not give. */
  groupName?: string;
  feedback?: FeedbackPlace;
  /** When each attempt was made, newest first, where there are several. */
  attemptTimes?: (string | null)[];
  /**
   * Reads the files when they are needed, so that a large class is never in memory at once.
   * `skip` leaves out that many of the newest attempts.
   */
  read(skip?: number): Promise<Reading>;
  /** Equal stamps mean equal readings, and cost far less. Undefined where there is no short cut. */
  stamp?(): Promise<string | undefined>;
}

/** A submission as plain data, without the means to read its files. */
export type Student = Omit<Submission, "read" | "stamp">;

export type Reading =
  | ({
      status: "read";
      /** How many of the newest attempts had no part in it. */
      skipped?: number;
    } & Collected)
  | { status: "missing" | "unreadable"; reason: string; notes: string[] };

export interface ClassIntake {
  layout: "folders" | "canvas" | "moodle" | "blackboard" | "brightspace" | "gradescope" | "site";
  /** Sorted by id. Students on the roster who handed in nothing read as "missing". */
  submissions: Submission[];
  /** Files that belong to nobody. */
  strays: string[];
  /** Those of them that may be somebody's work. */
  strayWork: string[];
  notes: string[];
  /** A hash of the times in the roster, by which a later edit is noticed. */
  rosterTimes?: string;
  /** Where a Moodle worksheet puts the deadline of most students, in the worksheet's own zone. */
  worksheetDue?: TimeSpan;
  close(): Promise<void>;
}
