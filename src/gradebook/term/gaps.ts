import { label, type Person } from "../../intake/people/person.js";
import { plural } from "../../text/plural.js";
import type { BookEntry } from "../types.js";
import type { TermPerson } from "./people.js";
import type { Seat, TermAssignment } from "./seats.js";
import type { TermMark, TermResults, TermStudent } from "./types.js";

const MOST_NAMED = 8;

/** What keeps marks unknown, or may yet change how late days are spent. */
export function findGaps(
  students: readonly TermStudent[],
  seats: Map<TermAssignment, Seat[]>,
): TermResults["attention"] {
  const tell = (
    title: string,
    pick: (assignment: TermAssignment, own: Seat[]) => readonly Pick<Person, "id" | "name">[],
  ): TermResults["attention"][number] => ({
    title,
    lines: [...seats].flatMap(([one, own]) => {
      const found = pick(one, own);
      return found.length > 0 ? `${one.name}: ${some(found)}` : [];
    }),
  });
  const withStatus = (status: TermMark["status"]) => (one: TermAssignment) =>
    students.filter(({ marks }) => marks[one.name]!.status === status);
  const whose = (own: Seat[], test: (entry: BookEntry) => boolean): TermPerson[] =>
    own.filter(({ entry }) => test(entry)).map(({ person }) => person);
  return [
    tell("No mark yet. The assignment's report.html says why", withStatus("incomplete")),
    tell("No final mark until the rubric is marked", withStatus("unmarked")),
    tell(
      "Not in the assignment, so given no mark. Grade it with a --roster to count a 0",
      withStatus("unlisted"),
    ),
    tell(
      "No time of handing in, so no late day or penalty until gradebox override --days-late",
      (one, own) => whose(own, (entry) => lacksTime(one, entry)),
    ),
    tell("Late days went on a later attempt, though one that was on time earns as much", (_, own) =>
      whose(own, ({ mark, onTime }) => {
        return !!mark.lateDays?.used && (onTime?.mark ?? -1) >= (mark.soFar ?? Infinity);
      }),
    ),
  ];
}

/** Whether the work may be late, but nothing says by how much. */
export function lacksTime(
  { rules, book }: TermAssignment,
  { student, result, mark, decisions }: BookEntry,
): boolean {
  // Canvas gives no times, but says which work was late.
  const mayBeLate = book.stored.layout !== "canvas" || student.markedLate === true;
  const isOpen = !decisions.daysLate && !mark.overridden && mark.status !== "excused";
  const isUntimed = student.submittedAt === undefined && result.status !== "missing";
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
