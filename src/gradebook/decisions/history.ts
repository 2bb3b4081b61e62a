import { Directory, soleOf } from "../../intake/people/directory.js";
import { nameKey } from "../../intake/people/names.js";
import { personOf, type Person } from "../../intake/people/person.js";
import { contentHash } from "../records.js";
import type { Decisions, Override, StoredStudent } from "../types.js";
import type { Decision, Ruling, Signature } from "./types.js";

export function newDecision(
  student: StoredStudent,
  ruling: Ruling,
  replaced: readonly Decision[],
  grounds: Signature & Pick<Decision, "why" | "files">,
): Decision {
  const replaces = replaced.map(({ id }) => id);
  const { files } = student;
  const decision = { person: personOf(student), ...ruling, files, ...grounds, replaces };
  return { id: contentHash(decision), ...decision };
}

/** Decisions on one subject replace or contradict each other. */
export function subjectOf(ruling: Ruling): string {
  if (ruling.kind === "part") return `part ${ruling.part}`;
  return ruling.kind === "rubric" ? `rubric ${ruling.item}` : ruling.kind;
}

/** Those of one student's decisions that none has replaced: all, or on the subject of `ruling`. */
export function standing(history: readonly Decision[], ruling?: Ruling): Decision[] {
  const replaced = new Set(history.flatMap(({ replaces }) => replaces));
  return history.filter(
    (one) => !replaced.has(one.id) && (!ruling || subjectOf(one) === subjectOf(ruling)),
  );
}

/** Each student's decisions, and those about people who are not in the class. */
export function attachHistory(
  history: readonly Decision[],
  students: readonly StoredStudent[],
): { histories: Map<StoredStudent, Decision[]>; unattached: Decision[] } {
  const histories = new Map(students.map((student) => [student, [] as Decision[]]));
  const unattached: Decision[] = [];
  const directory = new Directory(students);
  for (const decision of history) {
    const owners = findAgain(decision.person, directory);
    if (owners.length === 0) unattached.push(decision);
    for (const owner of owners) histories.get(owner)!.push(decision);
  }
  return { histories, unattached };
}

/** Who somebody from an earlier run is now. A name alone is not enough, as namesakes come and go. */
export function findAgain<Member extends Person>(
  person: Person,
  directory: Directory<Member>,
): Member[] {
  const unchanged = directory.findUnchanged(person);
  if (unchanged) return [unchanged];
  const found = directory.find(person);
  if (!found || found.by === "name") return [];
  if (found.by === "team") return found.people;
  const member = soleOf(found) ?? found.people.find(({ id }) => id === person.id);
  const isSure = found.by !== "similar id" || nameKey(member?.name ?? "") === nameKey(person.name);
  return member && isSure ? [member] : [];
}

/** What holds for one student. An override that two markers disagree on holds for neither. */
export function decisionsIn(history: readonly Decision[]): Decisions {
  const decided: Decisions = { parts: [], rubric: [], comments: [], conflicts: [] };
  const current = standing(history);
  for (const decision of current) {
    const { why: reason = "", files } = decision;
    if (decision.kind === "rubric") {
      const { item, value: points, file, by } = decision;
      const source = decision.mergedFrom && by ? `${by}'s ${file}` : file;
      if (points !== null) decided.rubric.push({ item, points, source, files });
      continue;
    }
    if (decision.kind === "comment") {
      if (decision.value !== null) decided.comments.push(decision.value);
      continue;
    }
    const rivals = current.filter((one) => subjectOf(one) === subjectOf(decision));
    if (decision !== rivals.at(-1)) continue;
    if (rivals.some(({ value }) => value !== decision.value)) decided.conflicts.push(rivals);
    else if (decision.value === null) continue;
    else if (decision.kind === "excuse") decided.excused = { reason };
    else {
      const override: Override = { value: decision.value, reason, files };
      if (decision.kind === "part") decided.parts.push({ part: decision.part, ...override });
      else decided[decision.kind] = override;
    }
  }
  return decided;
}

/** The decisions in `theirs` that `ours` lacks. */
export function newIn(
  theirs: readonly Decision[],
  ours: readonly Decision[],
  mergedFrom: string,
): Decision[] {
  const known = new Set(ours.map(({ id }) => id));
  return theirs.filter(({ id }) => !known.has(id)).map((one) => ({ ...one, mergedFrom }));
}
