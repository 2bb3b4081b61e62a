import { UserError } from "../../base/errors.js";
import type { TermFile } from "../../gradebook/term/file.js";
import { personOf, type Person } from "../../intake/people/person.js";
import { readRoster } from "../../intake/roster/roster.js";

/** Somebody with a link to the site. */
export interface Member extends Person {
  role: "student" | "staff";
  /** Their deadline in the roster, where that is a Moodle worksheet. */
  dueInSystem?: string;
}

export async function readMembers({ path, roster, staff }: TermFile): Promise<Member[]> {
  if (roster === undefined)
    throw new UserError(`A site needs to know its students. Add "roster: roster.csv" to ${path}.`);
  const rows = (await readRoster(roster, [])).rows.filter(({ isDummy }) => !isDummy);
  const lines = new Map<string, number>();
  for (const { id, line } of rows) {
    if (lines.has(id)) {
      throw new UserError(
        `${roster} gives the id ${id} to two students, on lines ${lines.get(id)} and ${line}. They would share one link, so give each an id of their own.`,
      );
    }
    lines.set(id, line);
  }
  return [
    ...rows.map((row): Member => {
      const { id, name, dueInSystem } = row;
      return { ...personOf(row), name: name || id, dueInSystem, role: "student" };
    }),
    ...staff.map((id): Member => ({ id, name: id, ids: [], role: "staff" })),
  ];
}
