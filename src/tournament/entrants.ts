import { UserError } from "../base/errors.js";
import { groupBy } from "../base/group-by.js";
import { deriveSeed } from "../base/seeds.js";
import type { Pack } from "../grading/assignment/types.js";
import { mapInFlight } from "../grading/workers/in-flight.js";
import type { Executor } from "../grading/workers/jobs.js";
import type { Submission } from "../intake/types.js";
import type { Absentee, Competitor } from "./types.js";

export interface Field {
  entrants: Competitor[];
  absentees: Absentee[];
}

/** Each group's members together, and everyone else alone. */
function teamsOf(submissions: readonly Submission[]): Submission[][] {
  const teams = groupBy(submissions, ({ id, group = [id] }) => JSON.stringify(group.toSorted()));
  return [...teams.values()];
}

async function admit(team: Submission[], executor: Executor): Promise<Competitor | Absentee> {
  const who = { id: team[0]!.id, name: team.map(({ name }) => name).join(" & ") };
  const reading = await team[0]!.read();
  if (reading.status !== "read") return { ...who, reason: reading.reason };
  const { sources } = reading;
  const { problem } = await executor.run({ kind: "admit", sources });
  if (problem !== null) return { ...who, reason: problem };
  return { ...who, ...(team.length > 1 && { members: team.map(({ id }) => id) }), sources };
}

/** Tries to load every entry. A group enters once. */
export async function admitClass(
  submissions: readonly Submission[],
  executor: Executor,
): Promise<Field> {
  const teams = teamsOf(submissions);
  const all = await mapInFlight(teams, executor.capacity, (team) => admit(team, executor));
  return {
    entrants: all.filter((entry) => "sources" in entry),
    absentees: all.filter((entry) => "reason" in entry),
  };
}

export function landmarksOf({ id, players }: Pack): Competitor[] {
  if (players.length === 0) {
    throw new UserError(`${id} has no players of its own. Leave out --landmarks.`);
  }
  // No folder's name holds a slash, so these ids cannot be a student's.
  return players.map(({ name, sources }) => {
    return { id: `landmark/${name}`, name, landmark: true, sources };
  });
}

export function requireTwo(field: Field, { players }: Pack, anonymous = false): Field {
  const { entrants, absentees } = field;
  if (entrants.length >= 2 && entrants.some(({ landmark }) => !landmark)) return field;
  const ready = entrants.filter(({ landmark }) => !landmark).length;
  const cure = ready === 1 && players.length > 0 ? "Add another, or add --landmarks." : "";
  const problem = `A tournament needs two entries that load, and found ${ready}. ${cure}`;
  const causes =
    anonymous && absentees.length > 0
      ? ["To see whose did not, and why, leave out --anonymous."]
      : absentees.slice(0, 10).map(({ name, reason }) => `  ${name}: ${reason}`);
  throw new UserError([problem.trimEnd(), ...causes].join("\n"));
}

/** Draws lots, so that neither the schedule nor the order of a tie follows the alphabet. */
export function drawOrder<Who extends { id: string }>(field: readonly Who[], seed: number): Who[] {
  return field
    .map((who) => ({ who, lot: deriveSeed(seed, "tournament", "order", who.id) }))
    .sort((a, b) => a.lot - b.lot)
    .map(({ who }) => who);
}
