import { UserError } from "../../base/errors.js";
import { isLater } from "../roster/times.js";
import type { Student } from "../types.js";
import { Directory, soleOf, whyNotFound } from "./directory.js";
import { label, type Person } from "./person.js";

/** A group as a course file gives it. `place` is the file and line. */
export interface CourseGroup {
  name?: string;
  members: { text: string; place: string }[];
}

/** A group as it stands in one class. */
export interface Team<Member> {
  members: Member[];
  /** Members whom only the course file names, in a class that has no roster. */
  newcomers: Person[];
  /** Work that was handed in under the group's own name. */
  folder?: Member;
  /** Whether the course file names somebody for it who was not found. */
  isShort: boolean;
}

export function inTwoGroups(who: string, place: string, earlier: string): UserError {
  return new UserError(
    `${place}: ${who} is in a group already, at ${earlier}. Remove one of them.`,
  );
}

/** Finds each group's members. `unknown` says of each name that fits nobody why not. */
export function findTeams<Member extends Student>(
  groups: readonly CourseGroup[],
  students: readonly Member[],
  hasRoster: boolean,
): { teams: Team<Member>[]; unknown: string[] } {
  const directory = new Directory(students);
  const places = new Map<Member, string>();
  const unknown: string[] = [];
  const found = groups.map(({ name, members }) => {
    const sought = members.map((one) => ({ ...one, fit: directory.lookUp(one.text, one.text) }));
    for (const { fit, place } of sought) {
      const member = soleOf(fit);
      if (member && places.has(member))
        throw inTwoGroups(label(member), place, places.get(member)!);
      if (member) places.set(member, place);
    }
    return { name, sought };
  });

  const teams = found.map(({ name, sought }): Team<Member> => {
    const members = sought.flatMap(({ fit }) => soleOf(fit) ?? []);
    const named = name === undefined ? undefined : soleOf(directory.lookUp(name, name));
    const folder = named && !places.has(named) && isGroupsOwn(named, hasRoster) ? named : undefined;
    const lost = sought.filter(({ fit }) => !soleOf(fit));
    // Without a roster, a partner who handed in nothing is known only from the course file.
    const isOpen = !hasRoster && (members.length > 0 || folder !== undefined);
    const added = lost.filter(({ fit }) => isOpen && !fit);
    const missed = lost.filter((one) => !added.includes(one));
    unknown.push(...missed.map(({ text, place, fit }) => `${place}: ${whyNotFound(text, fit)}.`));
    const newcomers = added.map(({ text }): Person => {
      return { id: text, name: text, ids: [{ kind: "plain", value: text }] };
    });
    return { members, newcomers, folder, isShort: missed.length > 0 };
  });
  return { teams, unknown };
}

/** Gives the ids of all members of a student's group. A student with no group is its only member. */
export function partnersIn(
  groups: readonly CourseGroup[],
  students: readonly Student[],
): (id: string) => string[] {
  const teams = findTeams(groups, students, true).teams.map(({ members }) =>
    members.map(({ id }) => id),
  );
  const byMember = new Map(teams.flatMap((ids) => ids.map((id) => [id, ids])));
  return (id) => byMember.get(id) ?? [id];
}

/** A group called "1" must not take the work of the student whose id that is. */
function isGroupsOwn({ unmatched, ids }: Student, hasRoster: boolean): boolean {
  if (hasRoster) return unmatched === true;
  return ids.every(({ kind }) => kind === "plain" || kind === "moodle-folder");
}

/**
 * Whose hand-in is the group's. Of copies of the same files the first counts, and of different
 * files the latest, as with one student's attempts. `chosen` is absent where no time tells.
 */
export function chooseWork<Member extends Student>(
  handedIn: readonly Member[],
  filesOf: (member: Member) => string,
): { chosen?: Member; versions: Member[] } {
  const firstCopies = new Map<string, Member>();
  for (const member of handedIn) {
    const first = firstCopies.get(filesOf(member));
    if (!first || isSooner(member, first)) firstCopies.set(filesOf(member), member);
  }
  const versions = [...firstCopies.values()];
  const chosen = versions.find((one) =>
    versions.every((other) => other === one || isAfter(one, other)),
  );
  return { chosen, versions };
}

/** When a group's work came in, where only its members' rows of the roster say: the latest. */
export function timeFromRows(members: readonly Student[]): string | undefined {
  const times = members
    .flatMap(({ submittedAt, rosterTime }) => submittedAt ?? rosterTime ?? [])
    .filter((time) => time.includes("T"));
  return times.find((time) => times.every((other) => other === time || isLater(time, other)));
}

function isAfter({ submittedAt: time }: Student, { submittedAt: other }: Student): boolean {
  return time !== undefined && other !== undefined && isLater(time, other);
}

function isSooner(one: Student, other: Student): boolean {
  if (one.submittedAt && other.submittedAt) return isAfter(other, one);
  return one.submittedAt !== undefined || (other.markedLate === true && !one.markedLate);
}
