import { Directory } from "../../intake/people/directory.js";
import type { Person } from "../../intake/people/person.js";
import { findAgain } from "../decisions/history.js";
import type { StoredClass, StoredStudent } from "./stored-class.js";

export interface Continuity {
  /** Who each person was in the last run, or before they left, by their present id. */
  earlier: Map<string, StoredStudent>;
  /** Those of the last run who are not in this one. */
  left: StoredStudent[];
  /** Everybody who ever left with work, in case a later roster shows that they are in the class. */
  departed: StoredStudent[];
}

/** Follows people from one run to the next, as their decisions do. */
export function followPeople(before: StoredClass | undefined, now: readonly Person[]): Continuity {
  const { students = [], departed = [] } = before ?? {};
  const directory = new Directory(now);
  const earlier = new Map<string, StoredStudent>();
  const gone = new Set<StoredStudent>();
  for (const old of [...students, ...departed]) {
    const people = findAgain(old, directory);
    if (people.length === 0) gone.add(old);
    for (const { id } of people) {
      // Somebody may have been there twice: absent under one id, and with work under another.
      if (!earlier.has(id) || (earlier.get(id)!.absent && !old.absent)) earlier.set(id, old);
    }
  }
  return {
    earlier,
    left: students.filter((old) => gone.has(old)),
    departed: [...gone].filter(({ absent }) => !absent),
  };
}
