// A site takes work before it grades it, so other commands must notice work that still waits.
import { listAttempts } from "../../intake/layouts/site.js";
import { partnersIn, type CourseGroup } from "../../intake/people/groups.js";
import { ungroup } from "./regroup.js";
import type { StoredClass } from "./stored-class.js";

/** The ids of the students, and their groups, with an attempt that the class does not hold yet. */
export function findWaiting(
  folder: string,
  stored: StoredClass,
  groups: readonly CourseGroup[],
): Set<string> {
  const latest = new Map(listAttempts(folder).map(({ by, at }) => [by, at]));
  if (latest.size === 0) return new Set();
  const own = ungroup(stored);
  const seen = new Set(own.map(({ submittedAt }) => submittedAt));
  const groupOf = partnersIn(groups, own);
  return new Set([...latest].flatMap(([by, at]) => (seen.has(at) ? [] : groupOf(by))));
}
