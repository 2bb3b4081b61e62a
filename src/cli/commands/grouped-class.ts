import type { ExpectedFiles } from "../../base/sources.js";
import { loadGroups } from "../../gradebook/course/load-rules.js";
import { findClass } from "../../gradebook/folder/class-file.js";
import { chooseCourse, chooseRoster } from "../../gradebook/folder/remembered.js";
import { openClass } from "../../intake/class.js";
import { unmatchedNote } from "../../intake/people/enrol.js";
import { chooseWork, findTeams, type Team } from "../../intake/people/groups.js";
import { label, personOf, type Person } from "../../intake/people/person.js";
import { rosterInDownload } from "../../intake/roster/in-download.js";
import type { ClassIntake, Submission } from "../../intake/types.js";

/**
 * Opens a download in which each of a course file's groups has one piece of work. Where `out` is a
 * graded folder, its roster and course file are the defaults.
 */
export async function openGroupedClass(
  source: string,
  wanted: ExpectedFiles,
  { out, ...given }: { out?: string; roster?: string; course?: string },
): Promise<ClassIntake> {
  const stored = out === undefined ? undefined : findClass(out);
  const brought = stored?.roster ? undefined : rosterInDownload(source);
  const roster = chooseRoster(out ?? ".", given.roster ?? brought, stored)?.path;
  const groups = await loadGroups(chooseCourse(out ?? ".", given.course, stored)?.path);
  const intake = await openClass(source, wanted, { roster });
  try {
    const { teams, unknown } = findTeams(groups, intake.submissions, roster !== undefined);
    const notes = [...intake.notes, ...unknown];
    const replacements = new Map<Submission, Submission[]>();
    for (const team of teams) {
      const everyone = team.folder ? [team.folder, ...team.members] : team.members;
      const members = await shareWork(team, everyone, notes);
      if (members) everyone.forEach((one, at) => replacements.set(one, at === 0 ? members : []));
    }
    const submissions = intake.submissions.flatMap((one) => replacements.get(one) ?? one);
    return { ...intake, submissions, notes: [...notes, ...unmatchedNote(submissions)] };
  } catch (error) {
    await intake.close();
    throw error;
  }
}

/** Gives each member of a group the same piece of work, and notes it if they handed in several. */
async function shareWork(
  { members, newcomers }: Team<Submission>,
  everyone: readonly Submission[],
  notes: string[],
): Promise<Submission[] | undefined> {
  const files = new Map<Submission, string>();
  for (const member of everyone) {
    const reading = await member.read();
    if (reading.status === "read") files.set(member, JSON.stringify(reading.sources));
  }
  const { chosen, versions } = chooseWork([...files.keys()], (member) => files.get(member)!);
  const work = chosen ?? versions[0];
  if (!work) return undefined;
  if (versions.length > 1) {
    const names = versions.map(label).join(" and ");
    notes.push(`${names} handed in different work for one group. Used that of ${label(work)}.`);
  }
  const people: (Person & Partial<Submission>)[] = [...members, ...newcomers];
  const group = people.map(({ id }) => id);
  return people.map((person) => {
    const { unmatched, mayBe } = person;
    return { ...work, ...personOf(person), unmatched, mayBe, group };
  });
}
