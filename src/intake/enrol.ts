import { plural } from "../text/plural.js";
import { headingKey } from "../text/sheet.js";
import { foldName } from "./file-names.js";
import type { RosterRow } from "./roster.js";
import type { Submission } from "./types.js";

const MOST_NAMED = 10;

/** A way to pair submissions with rows: they pair when they, and only they, share a key. */
interface Pairing {
  ofRow(row: RosterRow): string[];
  ofSubmission(submission: Submission): string[];
}

/** "Doe, Jo", "Jo Doe" and Canvas's "doejo" all share a key. */
function nameKeys(name: string): string[] {
  const words = name
    .split(/[\s,_-]+/)
    .slice(0, 12)
    .map(headingKey);
  return words.map((_, at) => [...words.slice(at), ...words.slice(0, at)].join(""));
}

function looseId(id: string): string {
  return foldName(id).replace(/^0+(?=\d+$)|@.*/, "");
}

function idsOf({ id, aliases }: Submission): string[] {
  return [id, ...aliases];
}

function groupBy<Value>(
  values: Iterable<Value>,
  keysOf: (value: Value) => string[],
): Map<string, Set<Value>> {
  const groups = new Map<string, Set<Value>>();
  for (const value of values) {
    for (const key of keysOf(value).filter(Boolean))
      groups.set(key, (groups.get(key) ?? new Set<Value>()).add(value));
  }
  return groups;
}

function pairUp(
  submissions: Submission[],
  rows: RosterRow[],
  pairings: Pairing[],
): Map<Submission, RosterRow> {
  const pairs = new Map<Submission, RosterRow>();
  const free = new Set(rows);
  for (const { ofRow, ofSubmission } of pairings) {
    const rowsByKey = groupBy(free, ofRow);
    for (const [key, [submission, rival]] of groupBy(
      submissions.filter((each) => !pairs.has(each)),
      ofSubmission,
    )) {
      const [row, otherRow] = rowsByKey.get(key) ?? [];
      if (row && !rival && !otherRow && !pairs.has(submission!) && free.delete(row))
        pairs.set(submission!, row);
    }
  }
  return pairs;
}

/** The roster's identifier columns, starting with the one that the download's ids come from. */
function columnsByUse(submissions: Submission[], rows: RosterRow[]): number[] {
  const ids = new Set(submissions.map(({ id }) => looseId(id)));
  return rows[0]!.ids
    .map((_, column) => ({
      column,
      uses: rows.filter((row) => ids.has(looseId(row.ids[column]!))).length,
    }))
    .sort((a, b) => b.uses - a.uses)
    .map(({ column }) => column);
}

/** Gives submissions their names and identifiers from a roster, and adds who handed in nothing. */
export function enrol(
  submissions: Submission[],
  rows: RosterRow[],
): { submissions: Submission[]; notes: string[] } {
  const columns = columnsByUse(submissions, rows);
  const byId = [foldName, looseId].flatMap((key) =>
    columns.map((column): Pairing => ({
      ofRow: (row) => [key(row.ids[column]!)],
      ofSubmission: (each) => idsOf(each).map(key),
    })),
  );
  const byName: Pairing = {
    ofRow: (row) => nameKeys(row.name),
    ofSubmission: (each) => [headingKey(each.name)],
  };
  const pairs = pairUp(submissions, rows, [...byId, byName]);
  const teams = teamsOf(pairs);
  const enrolled = submissions.map((submission) => {
    const row = pairs.get(submission);
    return row ? withRow(submission, row, teams.get(submission)) : submission;
  });

  const paired = new Set(pairs.values());
  const taken = new Set(submissions.map(({ id }) => id));
  for (const row of rows.filter((each) => !paired.has(each) && !each.isDummy)) {
    const choices = [
      ...columns.map((column) => row.ids[column]!),
      row.name,
      `roster line ${row.line}`,
    ];
    const id = choices.find((choice) => choice && !taken.has(choice))!;
    taken.add(id);
    enrolled.push(absentee(id, row));
  }

  const strangers = submissions
    .filter((each) => !pairs.has(each))
    .map(({ id, name }) => (id === name ? id : `${name} (${id})`));
  const guessed = [...pairs].filter(
    ([each, row]) => !row.ids.some((id) => idsOf(each).map(looseId).includes(looseId(id))),
  );
  const unclear = [...pairs.values()]
    .filter((row) => row.unclearTime)
    .map((row) => `"${row.unclearTime}" on line ${row.line}`);
  const notes = [
    listNote("No single row of the roster fits", "submission", strangers),
    listNote(
      "Only the name, and no id, links the roster to",
      "submission",
      guessed.map(([{ name }]) => name),
    ),
    listNote("Left unread, since day and month are unclear, are the roster's", "time", unclear),
  ];
  return { submissions: enrolled, notes: notes.flat() };
}

function listNote(opening: string, noun: string, things: string[]): string[] {
  const more = things.length > MOST_NAMED ? ", …" : ".";
  return things.length > 0
    ? [
        `${opening} ${plural(things.length, noun)}: ${things.slice(0, MOST_NAMED).join(", ")}${more}`,
      ]
    : [];
}

/** Moodle gives each member of a team a copy of its work, under "Team-Member". */
function teamsOf(pairs: Map<Submission, RosterRow>): Map<Submission, string[]> {
  const teams = groupBy(pairs, ([{ name }, { team }]) =>
    team && name.startsWith(`${team}-`) ? [team] : [],
  );
  return new Map(
    [...teams.values()]
      .filter((members) => members.size > 1)
      .flatMap((members) => {
        const submissions = [...members].map(([submission]) => submission);
        return submissions.map((member) => [member, submissions.map(({ id }) => id)] as const);
      }),
  );
}

function withRow(submission: Submission, row: RosterRow, team: string[] | undefined): Submission {
  return {
    ...submission,
    name: row.name || submission.name,
    aliases: [...new Set([...submission.aliases, ...row.ids])].filter(
      (id) => id && id !== submission.id,
    ),
    submittedAt: submission.submittedAt ?? row.submittedAt,
    markedLate: submission.markedLate || row.markedLate || undefined,
    group: submission.group ?? team,
  };
}

function absentee(id: string, row: RosterRow): Submission {
  return {
    id,
    name: row.name || id,
    aliases: [...new Set(row.ids)].filter((alias) => alias && alias !== id),
    feedbackName: id.replace(/[/\\:]|^\./g, "_"),
    absent: true,
    read: async () => ({
      status: "missing",
      reason: "On the roster, but nothing was handed in.",
      notes: [],
    }),
  };
}
