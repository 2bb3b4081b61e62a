import { UserError } from "../../base/errors.js";
import { hasWork } from "../../base/has-work.js";
import type { BookEntry } from "../../gradebook/book-types.js";
import { marksOn, PAGE } from "../../gradebook/comments/points.js";
import { newDecision, unreplaced } from "../../gradebook/decisions/history.js";
import { isSameMarker, markerKey } from "../../gradebook/decisions/marking.js";
import type { Decision, Ruling } from "../../gradebook/decisions/types.js";
import { shareOut, workOf } from "../../gradebook/rubric/sheet.js";
import type { RubricItem } from "../../grading/assignment/types.js";
import { personOf } from "../../intake/people/person.js";
import { markerOf, statusOf } from "../progress.js";
import type { ActionOf } from "./actions.js";
import { asSeen, entryFor, itemFor, type StepBody, type StepContext } from "./step-context.js";

type Points = Omit<Extract<Ruling, { kind: "rubric" }>, "kind" | "item" | "file">;

export function setPoints(action: ActionOf<"set-points">, context: StepContext): StepBody {
  const { points } = action;
  const item = itemFor(action.item, points ?? 0, context);
  const decisions = membersOf(action, context).map((entry) => {
    const unset = entry.marking.done ? followComments(entry, item, context) : { value: null };
    const mark = points === null ? unset : fixedAt(points, entry, item);
    return decide(entry, item, mark, marksOn(entry.history, item.id), context);
  });
  const summary = points === null ? `Cleared ${item.title}` : `Set ${item.title} to ${points}`;
  return { summary, decisions };
}

/** Comments become rubric marks only once a student is done, so that unread work gets no mark. */
export function markDone(action: ActionOf<"done">, context: StepContext): StepBody {
  const members = membersOf(action, context);
  const isAnothers = (entry: BookEntry): boolean =>
    entry.history.length === context.entries.get(entry.student.id)!.history.length &&
    statusOf(entry) === "done" &&
    !isSameMarker(markerOf(entry), context.signature.by);
  // A student whom this marker saw finished by another stays in that marker's count and mean.
  if (action.done && members.every(isAnothers)) return { summary: "Done already" };
  const { id, files } = members[0]!.student;
  const replaces = unreplaced(context.marking.versions("done", id)).map((one) => one.id);
  const people = members.map(({ student }) => personOf(student));
  const decide = action.done ? finishItem : reopenItem;
  return {
    summary: action.done ? "Marked as done" : "Marked as not done",
    edits: [{ kind: "done", people, replaces, value: action.done ? { files } : null }],
    decisions: members.flatMap((entry) =>
      context.book.rubric.flatMap((item) => decide(entry, item, context)),
    ),
  };
}

export function dealOut(
  { markers }: ActionOf<"share-out">,
  { book, marking }: StepContext,
): StepBody {
  if (new Set(markers.map(markerKey)).size < markers.length) {
    throw new UserError("Give each marker a different name.");
  }
  const current = unreplaced(marking.versions("shares"));
  const summary = markers.length > 0 ? "Dealt the class out" : "Ended the shares";
  const sorted = (names: readonly string[]): string[] => names.map(markerKey).sort();
  const isSame = String(sorted(current.at(-1)?.value.markers ?? [])) === String(sorted(markers));
  if (isSame) return { summary };
  // Sorted, so that markers who deal on their own copies need not agree on an order.
  const names = markers.toSorted((a, b) => (markerKey(a) < markerKey(b) ? -1 : 1));
  const dealt = (names.length > 0 ? shareOut(book, names.length) : []).flatMap((share, at) =>
    share.map((entry): [string, string] => [workOf(entry), names[at]!]),
  );
  const replaces = current.map(({ id }) => id);
  return { summary, edits: [{ kind: "shares", replaces, value: { markers: names, dealt } }] };
}

function finishItem(entry: BookEntry, item: RubricItem, context: StepContext): Decision[] {
  const all = marksOn(entry.history, item.id);
  const set = all.filter(({ value, lessComments }) => value !== null && !lessComments);
  if (set.length === 0) {
    const mark = followComments(entry, item, context);
    return mark.value === null ? [] : [decide(entry, item, mark, all, context)];
  }
  // Points that were set stay. Done confirms them, but does not choose between two that differ.
  const points = entry.mark.rubric.find(({ id }) => id === item.id)!.points;
  const { hasNewerComments } = entry.marking.items.find((one) => one.item === item.id)!;
  const isCurrent = !hasNewerComments && set.some(({ files }) => files === entry.student.files);
  if (points === null || isCurrent) return [];
  return [decide(entry, item, fixedAt(points, entry, item), all, context)];
}

function reopenItem(entry: BookEntry, item: RubricItem, context: StepContext): Decision[] {
  const following = marksOn(entry.history, item.id).filter(({ lessComments }) => lessComments);
  return following.length > 0 ? [decide(entry, item, { value: null }, following, context)] : [];
}

/** Where there is no code to read, having no comments is no reason for full marks. */
function followComments(
  { result, marking }: BookEntry,
  item: RubricItem,
  { copy }: StepContext,
): Points {
  if (!hasWork(result)) return { value: null };
  const sawComments = marking.comments.filter((one) => one.item === item.id).map(({ id }) => id);
  return { value: item.points, lessComments: true, sawComments, copy };
}

function fixedAt(value: number, { marking }: BookEntry, { id }: RubricItem): Points {
  return { value, overComments: marking.items.find(({ item }) => item === id)!.deducted };
}

function decide(
  { student }: BookEntry,
  { id: item, points: outOf }: RubricItem,
  points: Points,
  replaced: readonly Decision[],
  { signature }: StepContext,
): Decision {
  const ruling: Ruling = { kind: "rubric", item, file: PAGE, ...points };
  return newDecision(student, ruling, replaced, { ...signature, outOf });
}

/** Those who share the work, each as the marker saw them. */
function membersOf(work: ActionOf<"set-points" | "done">, context: StepContext): BookEntry[] {
  const { student } = entryFor(work, context);
  const members = context.marking.groupOf(student).map(({ id }) => context.entries.get(id)!);
  // An extension may make another of the group's attempts count for one member.
  return members
    .filter((member) => member.student.files === student.files)
    .map((member) => asSeen(member, work, context));
}
