// Commands that change a student's comments and marks.
import { hasSameWords } from "../../gradebook/comments/sameness.js";
import type {
  Comment,
  Offer,
  Offers,
  CommentTarget,
  Rival,
} from "../../gradebook/comments/types.js";
import { printableLines } from "../../ui/highlight.js";
import type { SavedInUse, StudentView } from "../protocol.js";
import { openNextUnmarked } from "./moving.js";
import {
  actionFor,
  isBlank,
  newDraft,
  remarkOf,
  type Draft,
  type NewComment,
} from "./state/drafts.js";
import type { Page } from "./state/page.js";

/** The saved comments that are not retired. */
export function offeredSaved({ view }: Page): SavedInUse[] {
  return view.saved.filter(({ retired }) => !retired);
}

/** Whether a draft was begun on lines that a regrade has since replaced. */
export function isAdrift({ subject }: Draft, student: StudentView | undefined): boolean {
  return (
    subject.kind === "new" && subject.student === student?.id && subject.files !== student.files
  );
}

function placeNow(page: Page, student: StudentView): Omit<NewComment, "isReusable"> {
  const { lines } = page;
  const text = student.code.find(({ path }) => path === lines?.file)?.text ?? "";
  const code = lines ? printableLines(text).slice(lines.from - 1, lines.to) : [];
  return { kind: "new", student: student.id, files: student.files, lines, code };
}

export function edit(page: Page, draft: Draft): void {
  page.session.drafts.set(draft.id, draft);
  page.set({ editing: draft.id, pane: "code" });
  // The editor may be open already, with the focus elsewhere.
  queueMicrotask(() => document.querySelector<HTMLElement>(".editor textarea")?.focus());
}

/** Opens the editor at the chosen lines, on the draft that waits there or has lost its own lines. */
export function writeComment(page: Page): void {
  const { student } = page;
  if (!student) return;
  const place = placeNow(page, student);
  const { drafts } = page.session;
  const adrift = drafts.find((draft) => isAdrift(draft, student));
  if (adrift) return placeDraft(page, adrift);
  const waiting = drafts.find(
    ({ subject }) =>
      subject.kind === "new" &&
      subject.student === student.id &&
      JSON.stringify(subject.lines) === JSON.stringify(place.lines),
  );
  edit(page, waiting ?? newDraft({ ...place, isReusable: false }));
}

export function placeDraft(page: Page, draft: Draft): void {
  const subject = { ...(draft.subject as NewComment), ...placeNow(page, page.student!) };
  edit(page, { ...draft, subject, problem: undefined });
}

export function editComment(page: Page, comment: Comment): void {
  const { id, versions: basedOn, saved, note = "" } = comment;
  const subject = { student: page.student!.id, comment: id, basedOn, isNote: !!saved };
  const fresh = newDraft({ kind: "comment", ...subject }, saved ? { text: note } : comment);
  const isWaiting = (draft: Draft): boolean =>
    draft.subject.kind === "comment" && draft.subject.comment === id && !isBlank(draft);
  edit(page, page.session.drafts.find(isWaiting) ?? fresh);
}

export function editSaved(page: Page, saved?: SavedInUse): void {
  const fresh = newDraft({ kind: "saved", saved: saved?.id, basedOn: saved?.versions }, saved);
  const isWaiting = (draft: Draft): boolean =>
    draft.subject.kind === "saved" && draft.subject.saved === saved?.id && !isBlank(draft);
  edit(page, page.session.drafts.find(isWaiting) ?? fresh);
  page.set({ dialog: "saved" });
}

export function submit(page: Page, draft: Draft): void {
  const problem = problemWith(page, draft);
  if (problem) return page.session.drafts.set(draft.id, { ...draft, problem });
  page.act(actionFor(draft), draft);
  discard(page, draft);
}

function problemWith(page: Page, draft: Draft): string | undefined {
  const { text, item, deduction = 0 } = remarkOf(draft);
  const worth = page.view.rubric.find(({ id }) => id === item);
  const isNote = draft.subject.kind === "comment" && draft.subject.isNote;
  if (isAdrift(draft, page.student)) return "Say where it belongs in the new code first.";
  if (!text.trim() && !isNote) return "Write the comment first.";
  if (Number.isNaN(deduction)) return "Give the points off as a number, such as 0.5.";
  if (deduction > 0 && !worth) return "Choose the rubric item that the points come off.";
  return worth && deduction > worth.points ? `${worth.title} is worth ${worth.points}.` : undefined;
}

export function discard(page: Page, { id }: Draft): void {
  page.session.drafts.delete(id);
  if (page.editing === id) page.set({ editing: undefined });
}

/** Puts a saved comment on the chosen lines, unless another place is given. */
export function applySaved(page: Page, saved: SavedInUse, place?: CommentTarget): void {
  if (!page.student) return;
  if (!place && page.hasLostChoice) {
    page.choose(undefined);
    return page.say("The code has changed. Choose the lines again");
  }
  const { student, files, lines } = place ?? placeNow(page, page.student);
  page.act({ kind: "apply-saved", saved: saved.id, targets: [{ student, files, lines }] });
}

export function removeComment(page: Page, { id: comment, versions: basedOn }: Comment): void {
  page.act({ kind: "remove-comment", student: page.student!.id, comment, basedOn });
}

/** Confirms a comment that was made on earlier files. `move` puts it on the chosen lines. */
export function keepComment(page: Page, { id, versions: basedOn }: Comment, move = false): void {
  const { id: student, files } = page.student!;
  const lines = move ? page.lines : undefined;
  page.act({ kind: "keep-comment", student, files, comment: id, basedOn, lines });
}

/** Settles a saved comment's conflict, for everybody who has it. */
export function keepVersion(
  page: Page,
  { id: saved, versions: basedOn, retired }: SavedInUse,
  rival: Rival,
): void {
  const { text, item, deduction } = rival;
  page.act({ kind: "edit-saved", saved, text, item, deduction, basedOn });
  if (!!rival.retired !== retired)
    page.act({ kind: "retire-saved", saved, retired: !retired, basedOn });
}

/** The others to whom a comment may apply, less those who have it. Undefined while they are sought. */
export function offersFor(page: Page, comment: Comment): Offers[] | undefined {
  const holders = new Set(page.view.saved.find(({ id }) => id === comment.saved)?.students);
  const lacksIt = ({ student, comments }: Offer): boolean =>
    !holders.has(student) && !comments.some((one) => hasSameWords(one, comment));
  return page.lookups
    .offers(page.student!, comment)
    ?.map((one) => ({ ...one, students: one.students.filter(lacksIt) }))
    .filter(({ students }) => students.length > 0);
}

export function openOffers(page: Page, { id }: Comment): void {
  page.lookups.forgetOffers();
  page.set({ dialog: "offers", offered: id });
}

export function setDone(page: Page, done: boolean): void {
  if (!page.student) return;
  const { id: student, files, versions: basedOn } = page.student;
  page.act({ kind: "done", student, files, done, basedOn });
}

export function finishStudent(page: Page): void {
  const { student } = page;
  if (!student) return;
  const { drafts, typed } = page.session;
  const isTheirs = (one: object): boolean => "student" in one && one.student === student.id;
  const unsent = typed.find(isTheirs);
  if (unsent?.kind === "points") {
    page.set({ pane: "marks" });
    return page.say("The typed points are not saved yet");
  }
  if (unsent || drafts.find((draft) => isTheirs(draft.subject) && !isBlank(draft))) {
    return page.say("Save or discard this student's draft first");
  }
  if (student.comments.some(({ needsLook, rivals }) => needsLook || rivals.length > 0)) {
    return page.say("Some comments need another look first");
  }
  setDone(page, true);
  openNextUnmarked(page);
  // A narrow screen would show the next student's Done button, and none of their code.
  if (page.row?.id !== student.id) page.set({ pane: "code" });
}

export function undo(page: Page): void {
  if (page.session.trouble) page.say("Undo needs the server");
  else page.act({ kind: "undo" });
}
