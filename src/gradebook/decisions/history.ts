import { hashOf } from "../../base/hash.js";
import { Directory, soleOf } from "../../intake/people/directory.js";
import { nameKey } from "../../intake/people/names.js";
import { personOf, type Person } from "../../intake/people/person.js";
import type { StoredStudent } from "../folder/stored-class.js";
import type { Decisions, Override } from "../types.js";
import type { Decision, Grounds, Ruling } from "./types.js";

export function newDecision(
  student: StoredStudent,
  ruling: Ruling,
  replaced: readonly Decision[],
  grounds: Grounds,
): Decision {
  const replaces = replaced.map(({ id }) => id);
  const { files } = student;
  const decision = { person: personOf(student), ...ruling, files, ...grounds, replaces };
  return { id: hashOf(decision), ...decision };
}

/** Decisions on one subject replace or contradict each other. */
export function subjectOf(ruling: Ruling): string {
  if (ruling.kind === "part") return `part ${ruling.part}`;
  return ruling.kind === "rubric" ? `rubric ${ruling.item}` : ruling.kind;
}

/** A student's decisions that still hold. With `ruling`, only those on the same subject. */
export function standing(history: readonly Decision[], ruling?: Ruling): Decision[] {
  return unreplaced(history).filter((one) => !ruling || subjectOf(one) === subjectOf(ruling));
}

/**
 * The changes that still hold. Undoing a change brings back what it replaced, unless a later change
 * has in turn replaced the undone one.
 */
export function unreplaced<Change extends Pick<Decision, "id" | "replaces" | "undone">>(
  changes: readonly Change[],
): Change[] {
  if (changes.length === 1) return changes[0]!.undone ? [] : [changes[0]!];
  const live = changes.filter(({ undone }) => !undone);
  const undone = new Map(changes.filter((one) => one.undone).map((one) => [one.id, one.replaces]));
  const replaced = new Set(live.flatMap(({ replaces }) => replaces));
  for (const id of replaced) for (const earlier of undone.get(id) ?? []) replaced.add(earlier);
  return live.filter(({ id }) => !replaced.has(id));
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

/** A student's decisions, other than rubric marks. Those that disagree go to `conflicts` alone. */
export function decisionsIn(history: readonly Decision[]): Omit<Decisions, "rubric"> {
  const decided: Omit<Decisions, "rubric"> = { parts: [], comments: [], conflicts: [] };
  const current = standing(history);
  for (const decision of current) {
    const { why: reason = "", files, outOf, deadline } = decision;
    if (decision.kind === "rubric") continue;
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
      const override: Override = { value: decision.value, reason, files, outOf, deadline };
      if (decision.kind === "part") decided.parts.push({ part: decision.part, ...override });
      else decided[decision.kind] = override;
    }
  }
  return decided;
}
