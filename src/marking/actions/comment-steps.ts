import { UserError } from "../../base/errors.js";
import { linesOf } from "../../base/text/lines.js";
import { plural } from "../../base/text/plural.js";
import type { BookEntry } from "../../gradebook/book-types.js";
import { anchorAt, type Anchor } from "../../gradebook/comments/anchors.js";
import { hasSameWords } from "../../gradebook/comments/sameness.js";
import type {
  Lines,
  CommentContent,
  SavedComment,
  CommentTarget,
} from "../../gradebook/comments/types.js";
import { unreplaced } from "../../gradebook/decisions/history.js";
import { byThing } from "../../gradebook/decisions/marking.js";
import { editId, type CommentValue, type StepEdit } from "../../gradebook/decisions/steps.js";
import { personOf, type Person } from "../../intake/people/person.js";
import type { ActionOf } from "./actions.js";
import { entryFor, itemFor, type StepBody, type StepContext } from "./step-context.js";

export function addComment(action: ActionOf<"comment">, context: StepContext): StepBody {
  const edit = newComment(action, remarkIn(action, context), context);
  return { summary: "Added a comment", edits: [edit] };
}

export function changeComment(
  action: ActionOf<"edit-comment" | "keep-comment" | "remove-comment">,
  context: StepContext,
): StepBody {
  const entry = entryFor(action, context);
  const { files } = entry.student;
  const { old, versionWith } = openComment(action, context);
  const body = (summary: string, value: CommentValue | null): StepBody => ({
    summary,
    edits: [versionWith(value)],
  });

  if (action.kind === "remove-comment") return body("Removed a comment", null);
  if (action.kind === "edit-comment") {
    const remark = old.saved ? { text: action.text } : remarkIn(action, context);
    return body("Edited a comment", { ...old, ...remark });
  }
  if (action.lines === undefined) {
    return body("Kept a comment", { ...old, files, madeOn: old.madeOn ?? old.files });
  }
  const anchor = action.lines ? anchorIn(entry, action.lines, context) : undefined;
  return body("Moved a comment", { ...old, anchor, files, madeOn: undefined });
}

export function createSaved(action: ActionOf<"create-saved">, context: StepContext): StepBody {
  const { from, targets = [] } = action;
  const source = from && openComment(from, context);
  // An earlier action has saved it, and a second saved comment would take its points off again.
  if (source?.old.saved) {
    return applySaved({ kind: "apply-saved", saved: source.old.saved, targets }, context);
  }
  const value = remarkIn(action, context);
  const saved: StepEdit = { kind: "saved", replaces: [], value };
  const id = editId(context.id, 0);
  const uses = usesOf({ id, ...value }, targets, "", context);
  if (source) {
    const { old, versionWith } = source;
    const { anchor, files, madeOn } = old;
    uses.push(versionWith({ text: "", saved: id, anchor, files, madeOn }));
  }
  const where = uses.length > 1 ? ` and applied it in ${plural(uses.length, "place")}` : "";
  return { summary: `Saved a comment${where}`, edits: [saved, ...uses] };
}

export function changeSaved(
  action: ActionOf<"edit-saved" | "retire-saved">,
  context: StepContext,
): StepBody {
  const old = savedFor(action.saved, context);
  const isEdit = action.kind === "edit-saved";
  const { text, item, deduction } = isEdit ? remarkIn(action, context) : old;
  const retired = (isEdit ? old.retired : action.retired) || undefined;
  const value = { text, item, deduction, retired };
  const all = byThing(context.marking.versions("saved")).get(old.id)!;
  const replaces = all
    .map(({ id }) => id)
    .filter((id) => (action.basedOn ?? old.versions).includes(id));
  return {
    summary: `${isEdit ? "Edited" : retired ? "Retired" : "Brought back"} a saved comment`,
    edits: [{ kind: "saved", of: old.id, replaces, value }],
  };
}

export function applySaved(action: ActionOf<"apply-saved">, context: StepContext): StepBody {
  const saved = savedFor(action.saved, context);
  if (saved.retired) throw new UserError("That saved comment is retired. Bring it back to use it.");
  const edits = usesOf(saved, action.targets, action.note ?? "", context);
  const where = edits.length > 1 ? ` in ${plural(edits.length, "place")}` : "";
  return { summary: `Applied a saved comment${where}`, edits };
}

/** A comment as the marker saw it, and the way to make its next version. */
function openComment(
  { student, comment, basedOn }: { student: string; comment: string; basedOn?: string[] },
  context: StepContext,
): { old: CommentValue; versionWith: (value: CommentValue | null) => StepEdit } {
  const people = peopleOf(entryFor({ student }, context), context);
  const all = byThing(context.marking.versions("comment", student)).get(comment) ?? [];
  // Another tab may have removed it, and an edit then brings it back as a conflict.
  const seen = all.filter((one) => basedOn?.includes(one.id));
  const old = [...all, ...unreplaced(all), ...seen].findLast(({ value }) => value)?.value;
  if (!old) throw new UserError("This student has no such comment.");
  const replaces = (basedOn ? seen : unreplaced(all)).map((one) => one.id);
  return {
    old,
    versionWith: (value) => ({ kind: "comment", of: comment, people, replaces, value }),
  };
}

/**
 * A group gets it once. Those who have it at those lines already are passed over, and so are those
 * who lose points to another comment in the same words.
 */
function usesOf(
  { id: saved, ...content }: CommentContent & { id: string },
  targets: readonly CommentTarget[],
  text: string,
  context: StepContext,
): StepEdit[] {
  const given = new Set<string>();
  const keyOf = (id: string, lines?: Lines): string =>
    JSON.stringify([id, lines?.file, lines?.from, lines?.to]);
  const uncharged = targets.filter((target) =>
    entryFor(target, context).marking.comments.every(
      (one) =>
        one.saved === saved || !one.deduction || !content.deduction || !hasSameWords(one, content),
    ),
  );
  if (uncharged.length === 0 && targets.length > 0) {
    throw new UserError("A comment in the same words takes points off already.");
  }
  return uncharged.flatMap((target) => {
    const { student, marking } = entryFor(target, context);
    const key = keyOf(student.id, target.lines);
    const isThere = marking.comments.some(
      (one) =>
        one.saved === saved &&
        !one.earlier &&
        keyOf(student.id, one.lines) === key &&
        (!text || one.note === text),
    );
    if (isThere || given.has(key)) return [];
    for (const { id } of context.marking.groupOf(student)) given.add(keyOf(id, target.lines));
    return [newComment(target, { text, saved }, context)];
  });
}

function newComment(
  target: CommentTarget,
  remark: CommentContent & { saved?: string },
  context: StepContext,
): StepEdit {
  const entry = entryFor(target, context);
  const anchor = target.lines && anchorIn(entry, target.lines, context);
  const value = { ...remark, anchor, files: entry.student.files };
  return { kind: "comment", people: peopleOf(entry, context), replaces: [], value };
}

function peopleOf({ student }: BookEntry, { marking }: StepContext): Person[] {
  return marking.groupOf(student).map(personOf);
}

function anchorIn({ student }: BookEntry, lines: Lines, { records }: StepContext): Anchor {
  const { file, from, to } = lines;
  const files = records.sourcesOf(student.records[0]!)?.files ?? {};
  if (!Object.hasOwn(files, file)) throw new UserError(`This student has no file ${file}.`);
  const count = linesOf(files[file]!).length;
  if (from <= to && to <= count) return anchorAt(files, lines);
  throw new UserError(`${file} has ${plural(count, "line")}, and no lines ${from} to ${to}.`);
}

function remarkIn({ text, item, deduction }: CommentContent, context: StepContext): CommentContent {
  if (text === "") throw new UserError("Write the comment first.");
  if (item === undefined && deduction) {
    throw new UserError("Choose the rubric item that the points come off.");
  }
  if (item !== undefined) itemFor(item, deduction ?? 0, context);
  return { text, item, deduction: deduction || undefined };
}

function savedFor(id: string, { marking }: StepContext): SavedComment {
  const saved = marking.saved.get(id);
  if (saved) return saved;
  throw new UserError("There is no such saved comment.");
}
