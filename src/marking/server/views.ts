import { hashOf } from "../../base/hash.js";
import type { Sources } from "../../base/sources.js";
import { firstFew } from "../../base/text/first-few.js";
import { formatPoints } from "../../base/text/points.js";
import type { ShowTime } from "../../base/text/time.js";
import type { BookEntry } from "../../gradebook/book-types.js";
import { isSameMarker } from "../../gradebook/decisions/marking.js";
import { termsOf } from "../../gradebook/marks/explanation.js";
import { opinionsOn } from "../../gradebook/marks/mark.js";
import { partFiles } from "../../gradebook/reports/student/part-files.js";
import { listProject } from "../../gradebook/reports/student/shown-files.js";
import { workOf } from "../../gradebook/rubric/sheet.js";
import {
  describeDecisions,
  describeHistory,
  describeSigned,
  remarksOn,
  staffNotes,
} from "../../gradebook/wording.js";
import type { MarkingDesk } from "../desk.js";
import { statusOf } from "../progress.js";
import type { ClassRow, ClassView, Conflict, StudentView } from "../protocol.js";

/** In characters, for one file of a whole project and for all of them. */
const LONGEST_SENT = 300_000;
const MOST_SENT = 3_000_000;
const MOST_NAMED = 5;

/** Stands for a student in the page's address. */
export function studentKey(assignment: string, id: string): string {
  return hashOf([assignment, id]).slice(0, 12);
}

export function classView(desk: MarkingDesk, revision: string, marker = desk.marker): ClassView {
  const { stored, rubric, entries } = desk.book;
  const [shares, progress] = [desk.shares(), desk.progress()];
  const spelt = (name: string): string =>
    progress.markers.find((one) => isSameMarker(one.name, name))?.name ?? name;
  const rows = entries.map((entry): ClassRow => {
    const { id, name, ids, team } = entry.student;
    const key = studentKey(stored.assignment, id);
    const share = shares.has(id) ? spelt(shares.get(id)!) : undefined;
    const identifiers = [...new Set([id, name, team ?? "", ...ids.map(({ value }) => value)])];
    return {
      ...{ id, name, key, share },
      work: workOf(entry),
      identifiers: identifiers.filter(Boolean),
      status: statusOf(entry),
      isWithheld: entry.doubts.length > 0,
      mark: entry.mark.soFar,
    };
  });
  return {
    ...{ revision, rubric, rows, progress },
    title: stored.outline.title,
    marker: spelt(marker),
    saved: desk.savedComments(),
    undo: desk.nextUndo(marker),
  };
}

export function studentView(desk: MarkingDesk, id: string, revision: string): StudentView {
  const entry = desk.entry(id);
  const { student, result, mark } = entry;
  const sources = desk.sourcesOf(id);
  const { code, unsent } = codeOf(sources, desk.book.stored.starter);
  const { showTime } = desk.book.course;
  const { status, score, maxScore } = result;
  // The page names the partner itself, as it knows whether names are hidden.
  const { sharedFrom, ...unshared } = student;
  const latest = entry.latest === student ? unshared : entry.latest;
  const conflicts = conflictsOf(entry, showTime);
  // That doubt's cure is to set the points, which would leave the comment in conflict.
  const doubts = entry.doubts.filter(
    ({ kind }) => kind !== "rubric-conflict" || conflicts.every(({ on }) => on !== "comment"),
  );
  return {
    ...{ revision, id, mark, sharedFrom, conflicts, ...entry.marking },
    files: student.files,
    code,
    partFiles: partFiles(desk.book.stored.outline.checks, result, sources),
    result: { status, score, maxScore, checks: result.checks },
    terms: termsOf(desk.book, entry),
    remarks: remarksOn({ ...entry, student: unshared, latest }),
    notes: [...staffNotes({ ...entry, doubts }), ...result.notes, unsent].filter(
      (note): note is string => !!note,
    ),
    decisions: describeDecisions(entry),
    history: describeHistory(entry.history, showTime),
    versions: [...entry.history, ...entry.marking.comments].map((one) => one.id),
  };
}

/** In the same order for every student, so that the marker knows where to look. */
function codeOf(
  sources: Sources | undefined,
  starter: Record<string, string> | undefined,
): { code: StudentView["code"]; unsent?: string } {
  const files = sources?.files ?? {};
  if (!sources?.isProject)
    return {
      code: Object.keys(files)
        .sort()
        .map((path) => ({ path, text: files[path]! })),
    };
  const code: StudentView["code"] = [];
  const left = Object.keys(sources.binaries ?? {});
  let room = MOST_SENT;
  for (const file of listProject(sources, starter)) {
    if (file.text.length > Math.min(room, LONGEST_SENT)) {
      left.push(file.path);
    } else {
      code.push(file);
      room -= file.text.length;
    }
  }
  const unsent = `Not shown, as too large or not text: ${firstFew(left, MOST_NAMED)}.`;
  return { code, unsent: left.length > 0 ? unsent : undefined };
}

function conflictsOf({ decisions, mark }: BookEntry, showTime: ShowTime): Conflict[] {
  const onItems = mark.rubric.flatMap(({ id: item, title }): Conflict[] => {
    const opinions = opinionsOn(decisions, item);
    if (new Set(opinions.map(({ points }) => points)).size < 2) return [];
    const sides = opinions.map(({ points, source }) => `${formatPoints(points)} from ${source}`);
    const on = opinions.some(({ isOfVersion }) => isOfVersion) ? "comment" : "points";
    return [{ on, title: `Markers disagree on ${title}`, sides: [...new Set(sides)] }];
  });
  const onDecisions = decisions.conflicts.map((rivals): Conflict => ({
    on: "decision",
    title: "Markers decided differently",
    sides: rivals.map((one) => describeSigned(one, showTime)),
  }));
  return [...onItems, ...onDecisions];
}
