import { hashOf } from "../base/hash.js";
import { sumPoints } from "../base/text/points.js";
import type { Book, BookEntry } from "../gradebook/book-types.js";
import { marksOn } from "../gradebook/comments/points.js";
import type { MarkingStatus, Progress } from "../gradebook/comments/types.js";
import { unreplaced } from "../gradebook/decisions/history.js";
import { markerKey, type Marking } from "../gradebook/decisions/marking.js";
import type { DoubtKind } from "../gradebook/marks/doubt-kinds.js";
import { workOf } from "../gradebook/rubric/sheet.js";

/** The doubts that a marker settles on the marking page. */
const ANOTHER_LOOK: DoubtKind[] = [
  "another-look",
  "rubric-conflict",
  "lost-comment",
  "decision-conflict",
  "outdated-override",
];

export function statusOf({ result, mark, doubts, marking }: BookEntry): MarkingStatus {
  if (doubts.some(({ kind }) => ANOTHER_LOOK.includes(kind))) return "again";
  if (result.status === "missing" || mark.status === "excused") return "none";
  const { comments, done } = marking;
  const needsLook =
    done?.isCurrent === false || comments.some((one) => one.needsLook || one.rivals.length > 0);
  if (needsLook) return "again";
  const hasAllPoints = mark.rubric.every(({ points, maxPoints }) => points !== null || !maxPoints);
  const hasPoints = mark.rubric.some(({ points }) => points !== null);
  if (hasAllPoints && (done || hasPoints)) return "done";
  return done || hasPoints || comments.length > 0 ? "started" : "unmarked";
}

/** Whose share each student is in, by id. Empty unless the class has been dealt out. */
export function sharesOf({ entries }: Book, marking: Marking): Map<string, string> {
  const { markers = [], dealt = [] } = unreplaced(marking.versions("shares")).at(-1)?.value ?? {};
  if (markers.length === 0) return new Map();
  const known = new Map(dealt);
  // A latecomer goes to the same marker on every copy, and moves nobody else.
  const drawn = (work: string): string =>
    markers[parseInt(hashOf(work).slice(0, 8), 16) % markers.length]!;
  return new Map(
    entries.map((entry) => [entry.student.id, known.get(workOf(entry)) ?? drawn(workOf(entry))]),
  );
}

export function progressOf(book: Book, marking: Marking): Progress {
  const works = new Map<string, { entry: BookEntry; isDone: boolean }>();
  for (const entry of book.entries) {
    const status = statusOf(entry);
    if (status === "none") continue;
    const isDone = status === "done" && (works.get(workOf(entry))?.isDone ?? true);
    works.set(workOf(entry), { entry, isDone });
  }
  type Tally = { name: string; finished: BookEntry[]; share?: { total: number; done: number } };
  const tallies = new Map<string, Tally>();
  const tallyOf = (name: string): Tally => {
    if (!tallies.has(markerKey(name))) tallies.set(markerKey(name), { name, finished: [] });
    return tallies.get(markerKey(name))!;
  };
  const shares = sharesOf(book, marking);
  for (const { entry, isDone } of works.values()) {
    if (isDone) tallyOf(markerOf(entry)).finished.push(entry);
    if (!shares.has(entry.student.id)) continue;
    const share = (tallyOf(shares.get(entry.student.id)!).share ??= { total: 0, done: 0 });
    share.total++;
    if (isDone) share.done++;
  }
  const markers = [...tallies.values()].map(({ name, finished, share }) => {
    const items = book.rubric.map(({ id }, at) => ({
      item: id,
      mean: meanOf(finished.map(({ mark }) => mark.rubric[at]!.points ?? 0)),
    }));
    const hasMean = items.length > 0 && finished.length > 0;
    const mean = hasMean ? sumPoints(items.map((one) => one.mean!)) : null;
    const done = finished.length;
    return { name, done, fraction: done / works.size, mean, items, share };
  });
  return {
    total: works.size,
    done: markers.reduce((sum, { done }) => sum + done, 0),
    markers: markers.sort((a, b) => a.name.localeCompare(b.name, "en")),
  };
}

/** The ids of the students who have each saved comment, by its id. */
export function holdersOf({ entries }: Book): Map<string, string[]> {
  const holders = new Map<string, string[]>();
  for (const { student, marking } of entries) {
    for (const { saved } of marking.comments) {
      if (saved === undefined) continue;
      if (!holders.has(saved)) holders.set(saved, []);
      if (holders.get(saved)!.at(-1) !== student.id) holders.get(saved)!.push(student.id);
    }
  }
  return holders;
}

export function markerOf({ marking, history }: BookEntry): string {
  if (marking.done) return marking.done.by;
  return (
    marking.items.flatMap(({ item }) => marksOn(history, item)).at(-1)?.by ?? "Unsigned sheets"
  );
}

function meanOf(points: readonly number[]): number | null {
  return points.length > 0 ? sumPoints(points) / points.length : null;
}
