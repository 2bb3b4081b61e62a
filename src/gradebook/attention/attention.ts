import { countEach } from "../../base/count-each.js";
import { groupBy } from "../../base/group-by.js";
import { plural } from "../../base/text/plural.js";
import { unmatchedNote } from "../../intake/people/enrol.js";
import { label } from "../../intake/people/person.js";
import type { BookSources, BookEntry } from "../book-types.js";
import type { Rules } from "../course/rules.js";
import type { Decision } from "../decisions/types.js";
import type { StoredClass } from "../folder/stored-class.js";
import { DOUBT_KINDS, wordingOf, type DoubtKind } from "../marks/doubt-kinds.js";
import { graderFault } from "../marks/doubts.js";
import type { Attention } from "../types.js";
import { describeLateness } from "../wording.js";
import { markingAttention } from "./comments.js";
import { decisionAttention } from "./decisions.js";
import { about, general } from "./lists.js";
import { workAttention } from "./work.js";

/** Where more students than this share one remark, they are counted and not named. */
const MOST_NAMED = 10;

/** What the results and decisions leave for the instructor to do, most pressing first. */
export function findAttention(
  { stored, rules, marking }: BookSources,
  entries: readonly BookEntry[],
  unattached: readonly Decision[],
): Attention[] {
  const open = entries.filter(({ mark }) => mark.status !== "excused" && !mark.overridden);
  const isEmpty = ({ result, unknownWork }: BookEntry): boolean =>
    result.status === "missing" && !unknownWork;
  const zeros = open.filter((entry) => isEmpty(entry) && entry.doubts.length === 0);
  const older = describeOlderParts(open);
  return [
    ...doubtAttention(entries),
    about(
      "The grader failed, although the mark does not depend on it",
      entries,
      (entry) =>
        entry.result.status === "grader-error" &&
        entry.doubts.every(({ kind }) => kind !== "grader-error") &&
        graderFault(entry),
    ),
    ...(stored.groupAttention ?? []),
    about(
      "No graded file was found, so the score is 0",
      zeros,
      ({ student, result }) => !student.absent && result.notes.join(" "),
    ),
    ...workAttention(stored, open, rules.showTime),
    general("Files that belong to nobody", stored.strays),
    general("Left from an earlier grader or seed, until grade runs without --only", older),
    ...decisionAttention(entries, unattached),
    ...markingAttention(entries, marking),
    ...rules.attention,
    ...latenessAttention(stored, open, rules),
    about("Handed in nothing", zeros, ({ student }) => student.absent),
    general("About the download", [...stored.notes, ...unmatchedNote(stored.students)]),
  ];
}

/** A list for each kind of doubt. A detail that several students share is given once. */
export function doubtAttention(entries: readonly BookEntry[]): Attention[] {
  return (Object.keys(DOUBT_KINDS) as DoubtKind[]).map((kind) => {
    const held = entries.flatMap(({ student: { id }, doubts }) =>
      doubts.flatMap((doubt) => (doubt.kind === kind ? { id, text: doubt.detail } : [])),
    );
    const items = [...groupBy(held, ({ text }) => text)].flatMap(([detail, same]) =>
      same.length > MOST_NAMED || kind === "unmarked"
        ? { text: [plural(same.length, "student"), detail].filter(Boolean).join(": ") }
        : same,
    );
    const { cause, cure, topic } = wordingOf(kind);
    return { topic, title: `No final mark, because ${cause}`, items, cure };
  });
}

function latenessAttention(
  { layout, students }: StoredClass,
  open: readonly BookEntry[],
  { deadlines }: Rules,
): Attention[] {
  const undecided = open.filter(
    ({ decisions, result, doubts }) =>
      !decisions.daysLate &&
      result.status !== "missing" &&
      doubts.every(({ kind }) => kind !== "time"),
  );
  if (!deadlines) {
    const title = "Marked late, but not penalised without a due date in a course file";
    return [about(title, undecided, ({ student }) => student.markedLate)];
  }
  // Canvas gives no times, but says which work was late.
  const untimed = undecided.filter(
    ({ student }) =>
      !student.submittedAt && !student.submittedOn && (layout !== "canvas" || student.markedLate),
  );
  const unjudged = about(
    "Lateness could not be judged",
    untimed,
    () => untimed.length <= MOST_NAMED,
  );
  if (untimed.length > 0) {
    const text = `The download has no times for ${plural(untimed.length, "student")}, so none is guessed.`;
    unjudged.items.unshift({ text });
    if (layout === "moodle") unjudged.cure = "Grade with a fresh grading worksheet as --roster.";
  }
  const { extensions, due } = deadlines.terms;
  const labels = new Map(students.map((student) => [student.id, label(student)]));
  const dueOf = (id: string): number => Date.parse(extensions.get(id) ?? due);
  return [
    about("Late groups in which only some members have an extension", open, ({ student, mark }) => {
      const favoured = (student.group ?? []).filter((id) => dueOf(id) > dueOf(student.id));
      const isUneven = mark.late !== null && favoured.length > 0;
      return (
        isUneven &&
        `${describeLateness(mark)}, but ${favoured.map((id) => labels.get(id)).join(", ")} has an extension.`
      );
    }),
    unjudged,
  ];
}

function describeOlderParts(entries: readonly BookEntry[]): string[] {
  const lists = entries.map(({ olderParts }) => olderParts.join(", ")).filter(Boolean);
  return [...countEach(lists)].map(
    ([parts, count]) => `${parts}: not regraded for ${plural(count, "student")}.`,
  );
}
