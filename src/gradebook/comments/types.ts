// What markers have done, as it holds today. How it is stored is in steps.ts.

/** Lines of one file, counted from 1, with both ends included. */
export interface Lines {
  file: string;
  from: number;
  to: number;
}

/** What a comment says, and what it takes off a rubric item. */
export interface CommentContent {
  text: string;
  item?: string;
  /** Points off the item's full marks. Never negative. */
  deduction?: number;
}

/** One of the versions that stand side by side after two people changed a thing at once. */
export interface Rival extends CommentContent {
  by: string;
  at: string;
  removed?: true;
  retired?: true;
  lines?: Lines;
  /** For a use of a saved comment, the marker's own note, which `text` ends with. */
  note?: string;
}

interface Versioned {
  id: string;
  /** Who made it, and when, in ISO 8601. */
  by: string;
  at: string;
  /** The ids of the changes that it stands on. An edit gives them back as `basedOn`. */
  versions: string[];
  /** Empty unless it is in conflict, which any edit settles. */
  rivals: Rival[];
}

export interface SavedComment extends CommentContent, Versioned {
  /** It is not offered, but stays with those who have it. */
  retired: boolean;
}

/** A comment on one piece of work. With `saved`, the remark is that saved comment's. */
export interface Comment extends CommentContent, Versioned {
  saved?: string;
  /** Stands for the copy of the folder in which it was made. */
  copy?: string;
  /** What the marker added to a saved comment for this student. */
  note?: string;
  /** Where it is in the present files. Absent for the whole work, and where its lines are gone. */
  lines?: Lines;
  /** The lines that it was made on, where a resubmission has changed them. */
  earlier?: Lines & { code: string[] };
  /** It was made on earlier files, and no marker has said since that it still applies. */
  needsLook: boolean;
  /** Whether its deduction is in the mark. A saved comment counts once, however often it is used. */
  counts: boolean;
}

/** How one rubric item of one student stands. The mark itself is in `Mark.rubric`. */
export interface ItemMarking {
  item: string;
  /** What comments take off. */
  deducted: number;
  /** Full marks less `deducted`: what marking the student as done gives, unless points are set. */
  fromComments: number;
  /** "set" is on the marking page. Null while the item is unmarked. */
  source: "comments" | "set" | "sheet" | null;
  /** Points were set, and comments take off something other than they did then. */
  hasNewerComments: boolean;
}

export interface StudentMarking {
  /** In the order in which they were made. */
  comments: Comment[];
  items: ItemMarking[];
  /** Who marked the student as done. `isCurrent` is false after a resubmission. */
  done?: { by: string; at: string; isCurrent: boolean };
}

/** "again" needs another look, and "none" has nothing to mark: no work, or excused. */
export type MarkingStatus = "unmarked" | "started" | "done" | "again" | "none";

export interface Progress {
  /** Pieces of work, so that a group counts once. */
  total: number;
  done: number;
  markers: {
    name: string;
    /** How many they have finished, and that as a fraction of `total`. */
    done: number;
    fraction: number;
    /** The mean of the rubric's total, and of each item, over what they have finished. */
    mean: number | null;
    items: { item: string; mean: number | null }[];
    /** Where the class was dealt out: how many are theirs, and how many of those are done. */
    share?: { total: number; done: number };
  }[];
}

/** A comment as its student sees it, with no marker's name. */
export interface ShownComment {
  text: string;
  lines?: Lines;
  earlier?: Comment["earlier"];
  /** Such as "Style -1". Absent where it costs nothing. */
  cost?: string;
}

/** A student, and perhaps lines, to comment on. */
export interface CommentTarget {
  student: string;
  lines?: Lines;
  /** `StoredStudent.files` as the marker saw it. If it has changed since, the action is refused. */
  files?: string;
}

/** Somebody else to whom a comment may apply. One member stands for a group. */
export interface Offer extends CommentTarget {
  files: string;
  /** The code around `lines`, whose first line has the number `from`. */
  preview?: { from: number; code: string[] };
  /** The comments that they have already. */
  comments: Comment[];
}

export interface Offers {
  kind: "function" | "mistake" | "finding";
  /** What they have in common, such as "The same getMove, apart from names". */
  title: string;
  /** They share only some of the chosen code, which may not be what the comment is about. */
  isPartial?: boolean;
  students: Offer[];
}
