import type { Lines, CommentContent } from "../../../gradebook/comments/types.js";
import type { Action } from "../../actions/actions.js";

/** A comment while it is written. It is kept in the browser until the server has stored it. */
export interface Draft {
  id: string;
  text: string;
  item: string;
  /** As typed. */
  points: string;
  /** For an edit, the three fields above as they were at first. */
  began?: string;
  subject: NewComment | CommentEdit | SavedEdit;
  /** Why the server would not take it. */
  problem?: string;
}

export interface NewComment {
  kind: "new";
  student: string;
  /** The hash of the work that `lines` are in. */
  files: string;
  lines?: Lines;
  /** The text of those lines, which is all that is left of them after a regrade. */
  code: string[];
  isReusable: boolean;
}

interface CommentEdit {
  kind: "comment";
  student: string;
  comment: string;
  basedOn: string[];
  /** The comment is a saved one, and the text is the note on it for this student. */
  isNote: boolean;
}

interface SavedEdit {
  kind: "saved";
  /** Absent for a new one. */
  saved?: string;
  basedOn?: string[];
}

export function newDraft(subject: Draft["subject"], from?: CommentContent): Draft {
  const { text = "", item = "", deduction } = from ?? {};
  const points = String(deduction ?? "");
  const began = from && JSON.stringify([text, item, points]);
  return { id: crypto.randomUUID(), text, item, points, began, subject };
}

/** Whether nothing has been typed into it. */
export function isBlank({ text, item, points, began }: Draft): boolean {
  return began ? began === JSON.stringify([text, item, points]) : !text.trim() && !points.trim();
}

/** "1,5" and "1.5" are the same. Null for an empty field, and NaN for one with no number. */
export function pointsIn(typed: string): number | null {
  const text = typed.trim().replace(",", ".");
  if (text === "") return null;
  return /^(\d+\.?\d*|\.\d+)$/.test(text) ? Number(text) : NaN;
}

/** Points off are points off, whether or not they are typed with a minus. */
export function remarkOf({ text, item, points }: Draft): CommentContent {
  const deduction = pointsIn(points.replace(/^\s*[-−]/, "")) ?? undefined;
  return { text, item: item || undefined, deduction };
}

export function actionFor(draft: Draft): Action {
  const { subject } = draft;
  const remark = remarkOf(draft);
  if (subject.kind === "comment") {
    const { student, comment, basedOn } = subject;
    return { kind: "edit-comment", student, comment, basedOn, ...remark };
  }
  if (subject.kind === "saved") {
    const { saved, basedOn } = subject;
    if (saved === undefined) return { kind: "create-saved", ...remark };
    return { kind: "edit-saved", saved, basedOn, ...remark };
  }
  const { student, files, lines } = subject;
  return subject.isReusable
    ? { kind: "create-saved", ...remark, targets: [{ student, files, lines }] }
    : { kind: "comment", ...remark, student, files, lines };
}
