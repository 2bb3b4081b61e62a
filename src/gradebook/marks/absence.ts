import { firstFew } from "../../base/text/first-few.js";
import { label } from "../../intake/people/person.js";
import type { StoredClass, StoredStudent } from "../folder/stored-class.js";

const MOST_NAMED = 3;

/** "Handed in nothing" is only known once all the work in the download has found its owners. */
export function doubtOverAbsence(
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
