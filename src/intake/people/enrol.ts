import { countEach } from "../../base/count-each.js";
import { groupBy } from "../../base/group-by.js";
import { firstFew } from "../../base/text/first-few.js";
import { plural } from "../../base/text/plural.js";
import type { RosterRow } from "../roster/roster.js";
import { handInTime } from "../roster/times.js";
import type { Submission } from "../types.js";
import { hasName, isSameName, teamKey } from "./names.js";
import { pairUp, type PersonMatch } from "./pair.js";
import { idOfKind, label, type IdKind, type Person, type PersonId } from "./person.js";

const MOST_NAMED = 10;

/** Puts a download's work together with a roster's rows, and adds who has no work in it. */
export function enrol(
  works: readonly Submission[],
  rows: readonly RosterRow[],
): { submissions: Submission[]; notes: string[] } {
  const { pairs, unpaired } = pairUp(works, rows);
  const enrolled = [...pairs].map(([row, pair]) => withRow(row, pair));
  joinTeams(enrolled, [...pairs]);

  // A team's number may be a participant's too, and the participant has the better right to it.
  const participants = new Set(rows.map((row) => idOfKind(row, "moodle-participant")));
  for (const member of enrolled) {
    // Older Moodles would give the team's feedback to that participant, and every Moodle ignores
    // a team's folder that has no number.
    const isSafe = /^\d+$/.test(member.workId ?? "") && !participants.has(member.workId);
    if (member.feedback?.team !== undefined && !isSafe) member.feedback = undefined;
  }
  const strangers = [...unpaired].map(([work, fits]): Submission => ({
    ...work,
    id: participants.has(work.id) ? `${work.name}_${work.id}` : work.id,
    unmatched: true,
    mayBe: fits.length > 0 ? fits.map(label) : undefined,
  }));

  const taken = new Set([...enrolled, ...strangers].map(({ id }) => id));
  const usual = usualKind(pairs);
  const absentees = rows
    .filter((row) => !pairs.has(row) && !row.isDummy)
    .map((row) => {
      const values = row.ids.map(({ value }) => value);
      const choices = [usual && idOfKind(row, usual), ...values, row.name, `line ${row.line}`];
      const id = choices.find((choice) => choice && !taken.has(choice))!;
      taken.add(id);
      return absentee(id, row);
    });

  const byName = [...pairs.values()].flatMap(({ by, seeker }) =>
    by === "name" ? seeker.name : [],
  );
  const notes = listNote("Only the name, and no id, links the roster to", byName);
  return { submissions: [...enrolled, ...strangers, ...absentees], notes };
}

type Listed = Person & Pick<Submission, "unmatched" | "mayBe">;

/** This note is not stored, since a course file's groups may yet claim some of the unmatched work. */
export function unmatchedNote(students: readonly Listed[]): string[] {
  const described = students
    .filter(({ unmatched }) => unmatched)
    .map((work) => label(work) + (work.mayBe ? ` (it fits ${work.mayBe.join(" and ")})` : ""));
  return listNote("No single row of the roster fits", described);
}

function withRow(
  row: RosterRow,
  { seeker: work, by, rivals }: PersonMatch<Submission>,
): Submission {
  const isTeam = by === "team";
  // A Canvas group's files carry the group's name, and the id of one member.
  const isGroup = by === "system id" && idOfKind(work, "canvas") && hasName(work) && hasName(row);
  return {
    ...work,
    id: isTeam ? (idOfKind(row, "moodle-participant") ?? row.id) : work.id,
    name: row.name || (isTeam ? row.id : work.name),
    ids: isTeam ? row.ids : withoutRepeats([...work.ids, ...row.ids]),
    team: row.team,
    ...(work.submittedAt === undefined && handInTime(row)),
    markedLate: work.markedLate ?? row.markedLate,
    rosterTime: row.submittedAt ?? row.submittedOn,
    dueInSystem: row.dueInSystem,
    draft: row.status?.state === "draft" || undefined,
    feedback: isTeam ? work.feedback && { ...work.feedback, team: work.name } : work.feedback,
    groupName: isGroup && !isSameName(work.name, row.name) ? work.name : undefined,
    doubt:
      rivals.length > 0
        ? `Work arrived under ${[work, ...rivals].map(({ id }) => id).join(" and under ")}. Keep one of them, and grade again.`
        : work.doubt,
  };
}

function withoutRepeats(ids: PersonId[]): PersonId[] {
  return [...new Map(ids.map((id) => [`${id.kind} ${id.value}`, id])).values()];
}

/** Moodle gives a team one folder or, in older versions, each member a copy under "Team-Member". */
function joinTeams(enrolled: Submission[], pairs: [RosterRow, PersonMatch<Submission>][]): void {
  const inTeams = enrolled.filter(({ team }, index) => {
    const { seeker, by } = pairs[index]![1];
    return team && (by === "team" || teamKey(seeker.name).startsWith(`${teamKey(team)}-`));
  });
  for (const members of groupBy(inTeams, ({ team }) => team).values()) {
    const group = members.map(({ id }) => id);
    if (group.length > 1) for (const member of members) member.group = group;
  }
}

/** The kind of id that the download goes by, so that those who are not in it are named alike. */
function usualKind(pairs: Map<RosterRow, PersonMatch<Submission>>): IdKind | undefined {
  const kinds = [...pairs].flatMap(([{ ids }, { seeker, by }]) => {
    const own = ids.find(({ value }) => value.toLowerCase() === seeker.id.toLowerCase());
    return own && by !== "team" ? own.kind : [];
  });
  return [...countEach(kinds)].sort((a, b) => b[1] - a[1])[0]?.[0];
}

function absentee(id: string, row: RosterRow): Submission {
  const { name, ids, team, dueInSystem } = row;
  return {
    ...{ id, name: name || id, ids, team, dueInSystem },
    absent: true,
    isNotOverdue:
      (row.status?.state === "nothing" && row.status.isBare && !dueInSystem) || undefined,
    rosterTime: row.submittedAt ?? row.submittedOn,
    doubt: whyAbsenceIsNoZero(row),
    read: async () => ({
      status: "missing",
      reason: "On the roster, but nothing was handed in.",
      notes: [],
    }),
  };
}

function whyAbsenceIsNoZero({ status, hindrance, showsWork }: RosterRow): string | undefined {
  if (hindrance) return `Moodle did not let them hand in: ${hindrance}`;
  if (status?.state === "reopened") {
    return "Moodle reopened their attempt, which takes their earlier work out of the download.";
  }
  const shown = status?.state === "draft" ? "a draft" : "a submission";
  return showsWork ? `The roster shows ${shown}, which is not in the download.` : undefined;
}

function listNote(opening: string, works: string[]): string[] {
  if (works.length === 0) return [];
  return [`${opening} ${plural(works.length, "submission")}: ${firstFew(works, MOST_NAMED)}.`];
}
