import { plural } from "../../base/text/plural.js";
import { label, type Person } from "../../intake/people/person.js";
import { DOUBT_KINDS } from "../marks/doubt-kinds.js";
import type { BookEntry } from "../types.js";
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
      return found.length > 0 ? `${one.name}: ${some(found)}` : [];
    }),
  });
  const whose = (own: TermSeat[], test: (entry: BookEntry) => boolean): TermPerson[] =>
    own.filter(({ entry }) => test(entry)).map(({ person }) => person);
  return [
    ...Object.entries(DOUBT_KINDS).map(([kind, { cause, cure }]) => ({
      ...tell(`No final mark, because ${cause}`, (_, own) =>
        whose(own, ({ doubts }) => doubts.some((doubt) => doubt.kind === kind)),
      ),
      cure,
    })),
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

/** Faults in each assignment's course file and roster, which `term` may be the first to read. */
export function findRuleFaults(assignments: readonly TermAssignment[]): TermResults["attention"] {
  const byTitle = new Map<string, string[]>();
  for (const { name, book, rules } of assignments) {
    const labels = new Map(book.stored.students.map((student) => [student.id, label(student)]));
    for (const { title, items } of [...(book.stored.groupAttention ?? []), ...rules.attention]) {
      const lines = items.map(({ id, text }) =>
        [name, id && labels.get(id), text].filter(Boolean).join(": "),
      );
      byTitle.set(title, [...(byTitle.get(title) ?? []), ...lines]);
    }
  }
  return [...byTitle].map(([title, lines]) => ({ title, lines }));
}

function some(people: readonly Pick<Person, "id" | "name">[]): string {
  const more = people.length - MOST_NAMED;
  const named = people.slice(0, MOST_NAMED).map(label).join(", ");
  return more > 0 ? `${named} and ${plural(more, "other")}` : named;
}
