// The course file's groups are laid over stored results, so that an edit needs no regrading.
import { compareText } from "../../intake/file-names.js";
import {
  chooseWork,
  findTeams,
  timeFromRows,
  type CourseGroup,
  type Team,
} from "../../intake/people/groups.js";
import { label, personOf, type Person } from "../../intake/people/person.js";
import { general } from "../attention/lists.js";
import { attemptOf } from "../marks/attempts.js";
import type { Attention } from "../types.js";
import type { Records } from "./records.js";
import type { StoredClass, StoredStudent } from "./stored-class.js";

type Grouped = Pick<StoredClass, "students" | "ungrouped" | "groupAttention">;

/** The class as the download and the roster have it. */
export function ungroup({ students, ungrouped = [] }: Grouped): StoredStudent[] {
  return [...students.filter(({ regrouped }) => !regrouped), ...ungrouped];
}

/** Gives each member their group's work. `before` is the class as it was last reported. */
export function regroup(
  stored: Grouped & Pick<StoredClass, "roster" | "layout">,
  groups: readonly CourseGroup[],
  records: Records,
  before: readonly StoredStudent[] = stored.students,
): Grouped {
  if (groups.length === 0 && !stored.ungrouped && !before.some(({ regrouped }) => regrouped)) {
    return { students: stored.students };
  }
  const own = ungroup(stored);
  const { teams, unknown } = findTeams(groups, own, stored.roster !== undefined);
  const shares = teams.map((team) => share(team, records, stored.layout === "site"));
  const replaced = new Set(shares.flatMap(({ replaced }) => replaced));
  const made = shares.flatMap(({ made }) => made);

  function withhold(among: readonly StoredStudent[], doubt: string): void {
    for (const student of among.filter((one) => one.absent && !one.doubt && !replaced.has(one))) {
      replaced.add(student);
      made.push({ ...student, doubt, regrouped: true });
    }
  }
  const short = teams.filter(({ isShort }) => isShort);
  if (short.length > 0) {
    const grouped = new Set(teams.flatMap(({ members }) => members));
    withhold(
      own.filter((one) => !grouped.has(one)),
      "They may be the member of a group whose name in the course file fits nobody.",
    );
    withhold(
      short.flatMap(({ members }) => members),
      "Their group's work may be with the member whose name in the course file fits nobody.",
    );
  }

  const earlier = new Map(before.map((student) => [student.id, student]));
  const students = [...own.filter((one) => !replaced.has(one)), ...made].map((student) => {
    const old = earlier.get(student.id);
    if (!old || !(old.regrouped || student.regrouped)) return student;
    const { sheetFiles, sheetMarks, reported } = old;
    return { ...student, sheetFiles, sheetMarks, reported };
  });
  const attention: Attention[] = [
    general("Names in the course file's groups that fit nobody", unknown),
    general(
      "Groups in which several members handed in different work",
      shares.flatMap(({ note }) => note ?? []),
    ),
    general(
      "Known only from the course file's groups, so check the spelling or give a --roster",
      made.flatMap(({ id }) => (teams.some((team) => isNewIn(team, id)) ? [id] : [])),
    ),
  ].filter(({ items }) => items.length > 0);
  return {
    students: students.sort((a, b) => compareText(a.id, b.id)),
    ungrouped: replaced.size > 0 ? [...replaced] : undefined,
    groupAttention: attention.length > 0 ? attention : undefined,
  };
}

function isNewIn({ newcomers }: Team<StoredStudent>, id: string): boolean {
  return newcomers.some((newcomer) => newcomer.id === id);
}

interface Share {
  replaced: StoredStudent[];
  made: StoredStudent[];
  note?: string;
}

/** On a site the members take turns, so the latest attempt counts even where it repeats an older one. */
function share(
  { members, newcomers, folder }: Team<StoredStudent>,
  records: Records,
  takesTurns: boolean,
): Share {
  const everyone = folder ? [folder, ...members] : members;
  const handedIn = bestHandIns(everyone, records);
  if (handedIn.length === 0) return { replaced: [], made: [] };
  const { chosen, versions } = chooseWork(
    handedIn,
    ({ files, submittedAt }) => (takesTurns && submittedAt) || files,
  );
  const ids = [...members, ...newcomers].map(({ id }) => id);
  const group = ids.length > 1 ? ids : undefined;
  const names = versions.map(label).join(" and ");

  function give(work: StoredStudent, person: Person & Partial<StoredStudent>): StoredStudent {
    const sharedFrom = work.id === person.id ? undefined : work.id;
    // A course system takes feedback only on what a student handed in themselves.
    const isFolder = work.feedback?.path === (work.workId ?? work.id);
    const feedback = person.feedback ?? (isFolder ? { path: person.id } : undefined);
    const { unmatched, mayBe, dueInSystem } = person;
    const own = { ...personOf(person), unmatched, mayBe, dueInSystem, feedback };
    return { ...work, ...own, group, groupName: undefined, sharedFrom, regrouped: true };
  }

  if (chosen) {
    // Absent work has no time, even where the roster shows one.
    const submittedAt = chosen.absent ? undefined : (chosen.submittedAt ?? timeFromRows(members));
    // The other members' versions are earlier attempts of the group's.
    const earlier = versions
      .flatMap((one) => [...(one === chosen ? [] : [attemptOf(one)]), ...(one.earlier ?? [])])
      .sort((a, b) => compareText(b.submittedAt ?? "", a.submittedAt ?? ""));
    const work = {
      ...chosen,
      ...(submittedAt && { submittedOn: undefined, timeProblem: undefined }),
      submittedAt,
      earlier: earlier.length > 0 ? earlier : undefined,
    };
    const made = [...members, ...newcomers].map((person) => give(work, person));
    const note = `${names}. They are the group's attempts, of which ${label(chosen)} has the latest.`;
    return {
      replaced: everyone,
      made,
      note: versions.length > 1 && !takesTurns ? note : undefined,
    };
  }
  const doubt = `Their group's work arrived from ${names}, and no time says which counts.`;
  const made = [
    ...members.map((one) => ({ ...give(one, one), ...(!handedIn.includes(one) && { doubt }) })),
    ...newcomers.map((person) => ({ ...give(versions[0]!, person), doubt })),
  ];
  const note = `${names}. No time says which counts, so each keeps their own. Leave only one in the download, and grade again.`;
  return { replaced: everyone, made, note };
}

/** Code comes before an archive that cannot be read, and that before a mere note to the marker. */
function bestHandIns(members: readonly StoredStudent[], records: Records): StoredStudent[] {
  const rank = ({ records: [key], kept, doubt }: StoredStudent): number => {
    const { status } = records.get(key!).graded;
    if (status === "missing") return doubt ? 3 : 4;
    return status === "unreadable" ? 2 : Number(kept === true);
  };
  const present = members.filter(({ absent, doubt }) => !absent || doubt);
  const best = Math.min(...present.map(rank));
  const found = present.filter((member) => rank(member) === best);
  // With no code to choose between, one hand-in says as much as another.
  return best < 2 ? found : found.slice(0, 1);
}
