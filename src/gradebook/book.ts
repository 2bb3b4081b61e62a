import { hashOf } from "../base/hash.js";
import { firstFew } from "../base/text/first-few.js";
import { label } from "../intake/people/person.js";
import { findAttention } from "./attention/attention.js";
import type { BookSources, Book, BookEntry } from "./book-types.js";
import { withPartnersMarks } from "./comments/points.js";
import { shownComments } from "./comments/shown.js";
import type { Allowance } from "./course/rules.js";
import { attachHistory, decisionsIn } from "./decisions/history.js";
import type { StoredClass, StoredStudent } from "./folder/stored-class.js";
import { makeEntry } from "./marks/entry.js";
import { courseTerms, termsOf } from "./marks/explanation.js";
import { termAttention } from "./term/allowances.js";
import type { Attention } from "./types.js";

const MOST_NAMED = 3;

/** Works out every mark. Entries in `unchanged`, by id, are taken as they are. */
export function assembleBook(
  sources: BookSources,
  unchanged?: ReadonlyMap<string, BookEntry>,
): Book {
  const { folder, stored, rules, marking } = sources;
  const { histories, unattached } = attachHistory(marking.decisions(), stored.students);
  const isExcused = (student: StoredStudent): boolean =>
    !!decisionsIn(histories.get(student)!).excused;
  const ofAbsence = doubtOverAbsence(stored, isExcused);
  const expectsTime = hasTimes(stored);

  function entryWith(student: StoredStudent, allowance: Allowance | undefined): BookEntry {
    const [own, ...partners] = marking.groupOf(student).map((one) => histories.get(one)!);
    const history = withPartnersMarks(student, own!, partners);
    const unknownWork = student.doubt ?? (student.absent ? ofAbsence : undefined);
    return makeEntry(student, { history, unknownWork, expectsTime, allowance }, sources);
  }

  const entries = stored.students.map(
    (student) => unchanged?.get(student.id) ?? entryWith(student, rules.lateDays?.get(student.id)),
  );
  const course = courseTerms(rules);
  let attention: Attention[] | undefined;
  return {
    ...{ folder, stored, entries, entryWith, course },
    term: rules.term,
    rubric: rules.rubric,
    deadlines: rules.deadlines,
    // Found on first use, since a command that changes the book never reads that of the old one.
    get attention() {
      return (attention ??= [
        ...termAttention(folder, rules.term, entries),
        outOfDate({ stored, course, entries }),
        ...findAttention(sources, entries, unattached),
      ].filter(({ items }) => items.length > 0));
    },
  };
}

/** "Handed in nothing" is only known once all the work in the download has found its owners. */
function doubtOverAbsence(
  { students, strayWork }: StoredClass,
  isExcused: (student: StoredStudent) => boolean,
): string | undefined {
  const unmatched = students.filter((one) => one.unmatched && !isExcused(one)).map(label);
  const ownerless = [...unmatched, ...strayWork];
  if (ownerless.length > 0)
    return `Work that fits nobody may be theirs: ${firstFew(ownerless, MOST_NAMED)}.`;
  const groups = students.flatMap(({ groupName }) => groupName ?? []);
  return groups.length > 0
    ? `They may be in a group, of which Canvas names only one member: ${firstFew(groups, MOST_NAMED)}.`
    : undefined;
}

/** Whether all work should have a time. A hand-made roster may give times only for late work. */
function hasTimes({ layout, students }: StoredClass): boolean {
  const present = students.filter(({ absent }) => !absent);
  const timed = present.filter(({ submittedAt, submittedOn }) => submittedAt ?? submittedOn).length;
  return layout !== "canvas" && timed > (layout === "folders" ? present.length / 2 : 0);
}

type Marked = Pick<Book, "stored" | "course" | "entries">;

/** Which of the files that `report` last wrote would now be written otherwise. */
export function staleFiles(book: Marked): { feedback: boolean; gradebook: boolean } {
  const { feedback, terms, gradebook } = book.stored.written ?? {};
  const marks = feedback === undefined ? undefined : marksHash(book.entries);
  return {
    feedback: feedback !== marks || (terms !== undefined && terms !== termsHash(book)),
    gradebook: gradebook !== undefined && gradebook !== marks,
  };
}

function outOfDate(book: Marked): Attention {
  const { feedback, gradebook } = staleFiles(book);
  const items = [
    feedback && "The feedback: run gradebox report again.",
    gradebook && "The filled-in gradebook: run gradebox report --gradebook again.",
  ].flatMap((text) => (text ? { text } : []));
  return { topic: "feedback", title: "Now out of date, so not to be uploaded", items };
}

/** Changes with what the feedback says of the rules, as when an extension leaves a mark as it was. */
export function termsHash(book: Marked): string {
  return hashOf(book.entries.map((entry) => termsOf(book, entry)));
}

/** Changes whenever anybody's results, mark or comments do. */
export function marksHash(entries: readonly BookEntry[]): string {
  return hashOf(
    entries.map((entry) =>
      hashOf([entry.student.id, entry.student.records, entry.mark, ...shownComments(entry)]),
    ),
  );
}

/** The checks' score, or null where that would be the sum of only some of them, or in doubt. */
export function wholeScore({ stored }: Book, { result, unknownWork }: BookEntry): number | null {
  return !unknownWork && result.checks.length === stored.outline.checks.length
    ? result.score
    : null;
}
