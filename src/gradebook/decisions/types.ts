import type { Person } from "../../intake/people/person.js";

/** What was decided. A null value takes back what it replaces. */
export type Ruling =
  | { kind: "mark" | "daysLate"; value: number | null }
  | { kind: "part"; part: string; value: number | null }
  | { kind: "excuse"; value: true | null }
  | {
      kind: "rubric";
      item: string;
      value: number | null;
      file: string;
      /** The mark is the item's full marks less what comments take off, as both are at any time. */
      lessComments?: true;
      /** The ids of the comments on this item that its marker had before them. */
      sawComments?: string[];
      /** With `lessComments`, the `copy` of its step. */
      copy?: string;
      /** What comments took off when these points were set in their place. */
      overComments?: number;
    }
  | { kind: "comment"; value: string | null; file: string };

/** One entry in a history that only grows, so that two copies merge by putting them together. */
export type Decision = Ruling & {
  id: string;
  /** Every id that they had at the time, by any of which they are found again. */
  person: Person;
  /** Who and when, in ISO 8601. Release 1 kept neither. */
  by?: string;
  at?: string;
  why?: string;
  /** The hash of the files that it was decided on. */
  files?: string;
  /** What the mark, part or item was worth when its points were decided. */
  outOf?: number;
  /** The deadline that days late were counted from, or null where there was none. */
  deadline?: DeadlineEnds | null;
  /** The ids of the decisions that it takes the place of. */
  replaces: string[];
  /** The other marker's copy that it came from. */
  mergedFrom?: string;
  /** Its marker took it back with undo, so what it replaced holds again. Never stored. */
  undone?: true;
};

/** When work became late, after any grace: for most of the class, and for one student. */
export interface DeadlineEnds {
  usual: string;
  own: string;
}

export interface Signature {
  by: string;
  at: string;
}

/** Who decided, and on what basis. */
export type Grounds = Signature & Pick<Decision, "why" | "files" | "outOf" | "deadline">;
