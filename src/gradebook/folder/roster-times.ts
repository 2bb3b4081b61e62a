// Only `grade` takes times from the roster, so other commands must notice when they have changed.
import { UserError } from "../../base/errors.js";
import { pairUp } from "../../intake/people/pair.js";
import { hashOfTimes, readRoster } from "../../intake/roster/roster.js";
import { hashOfFile } from "./records.js";
import { ungroup } from "./regroup.js";
import { findRemembered } from "./remembered.js";
import type { StoredClass } from "./stored-class.js";

/** The ids of the students, and their groups, whose time or deadline is not what was graded with. */
export async function findRetimed(folder: string, stored: StoredClass): Promise<Set<string>> {
  const { roster, rosterTimes } = stored;
  // Marks do not need the roster, and a marker's copy of the folder has none.
  const path = roster && findRemembered(folder, roster);
  if (!path || rosterTimes === undefined || roster.seen?.text === hashOfFile(path))
    return new Set();
  const own = ungroup(stored);
  // A roster that can no longer be read says nothing of any time, and `grade` will refuse it.
  const now = await readRoster(path, own).catch((error: unknown) => {
    if (!(error instanceof UserError)) throw error;
  });
  if (!now || hashOfTimes(now) === rosterTimes) return new Set();
  const changed = new Set<string>();
  for (const [row, { seeker }] of pairUp(own, now.rows).pairs) {
    const isSame =
      (row.submittedAt ?? row.submittedOn) === (seeker.rosterTime ?? seeker.submittedAt) &&
      row.dueInSystem === seeker.dueInSystem;
    if (!isSame) changed.add(seeker.id);
  }
  const reached = stored.students.filter(({ id, group = [id] }) =>
    group.some((one) => changed.has(one)),
  );
  return new Set(reached.map(({ id }) => id));
}
