import { groupBy } from "../../base/group-by.js";
import { firstFew } from "../../base/text/first-few.js";
import { label, type Person } from "../../intake/people/person.js";
import { doubtAttention } from "../attention/attention.js";
import type { BookEntry } from "../book-types.js";
import type { TermPerson } from "./people.js";
import type { TermSeat, TermAssignment } from "./seats.js";
import type { TermResults, TermStudent } from "./types.js";

const MOST_NAMED = 8;

/** What keeps marks unknown, or may yet change how late days are spent. */
export function findGaps(
  students: readonly TermStudent[],
  seats: Map<TermAssignment, TermSeat[]>,
): TermResults["attention"] {
  const tell = (
    title: string,
    pick: (assignment: TermAssignment, own: TermSeat[]) => readonly Pick<Person, "id" | "name">[],
  ): TermResults["attention"][number] => ({
    title,
    lines: [...seats].flatMap(([one, own]) => {
      const found = pick(one, own);
      return found.length > 0 ? `${one.name}: ${firstFew(found.map(label), MOST_NAMED)}` : [];
    }),
  });
  const whose = (own: TermSeat[], test: (entry: BookEntry) => boolean): TermPerson[] =>
    own.filter(({ entry }) => test(entry)).map(({ person }) => person);
  return [
    tell("Not in the assignment, so given no mark. Grade it with a --roster to count a 0", (one) =>
      students.filter(({ marks }) => marks[one.name]!.status === "unlisted"),
    ),
    tell(
      "No time of handing in, so no late day or penalty until gradebox override --days-late",
      (one, own) => whose(own, (entry) => lacksTime(one, entry)),
    ),
  ];
}

/** Whether nothing says when the work came in, or that it was late. */
export function lacksTime(
  { rules, book }: TermAssignment,
  { student, result, mark, decisions, doubts }: BookEntry,
): boolean {
  // Canvas gives no times, but says which work was late.
  const mayBeLate = book.stored.layout !== "canvas" && doubts.every(({ kind }) => kind !== "time");
  const isOpen = !decisions.daysLate && !mark.overridden && mark.status !== "excused";
  const isUntimed = !student.submittedAt && !student.submittedOn && result.status !== "missing";
  return rules.late !== undefined && mayBeLate && isOpen && isUntimed;
}

/** Each assignment's doubts, and the faults in its course file, which `term` may be the first to read. */
export function findFaults(seats: Map<TermAssignment, TermSeat[]>): TermResults["attention"] {
  const lists = [...seats].flatMap(([{ name, book, rules }, own]) => {
    const labels = new Map(own.map(({ entry, person }) => [entry.student.id, label(person)]));
    const doubts = doubtAttention(own.map(({ entry }) => entry));
    return [...doubts, ...(book.stored.groupAttention ?? []), ...rules.attention].map((list) => ({
      ...list,
      lines: list.items.map(({ id, text }) =>
        [name, id && labels.get(id), text].filter(Boolean).join(": "),
      ),
    }));
  });
  return [...groupBy(lists, ({ title }) => title)].map(([title, same]) => ({
    title,
    lines: same.flatMap(({ lines }) => lines),
    cure: same[0]!.cure,
  }));
}
