import { UserError } from "../../base/errors.js";
import { sumPoints } from "../../base/text/points.js";
import { courseIds, packagedId, packagedIds } from "../../grading/assignment/locate.js";
import type { Outline } from "../../grading/assignment/types.js";
import { loadAssignment } from "../../grading/load-assignment.js";

export interface ListedAssignmentSummary {
  id: string;
  title: string;
  points: number;
  parts: { name: string; points: number }[];
  rubric: Outline["rubric"];
}

function summarise(id: string, { title, parts, checks, rubric }: Outline): ListedAssignmentSummary {
  const pointsOf = (part: string): number =>
    sumPoints(checks.filter((check) => check.part === part).map(({ points }) => points));
  const totals = parts.map((name) => ({ name, points: pointsOf(name) }));
  return { id, title, points: sumPoints(parts.map(pointsOf)), parts: totals, rubric };
}

/** The built-in assignments, and those in this folder. `onNote` hears of any that does not load. */
export async function list(onNote: (note: string) => void): Promise<ListedAssignmentSummary[]> {
  const assignments: ListedAssignmentSummary[] = [];
  const ownIds = courseIds().map((id) => (packagedId(id) ? `./${id}` : id));
  for (const id of [...packagedIds(), ...ownIds]) {
    try {
      assignments.push(summarise(id, (await loadAssignment(id)).outline));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      onNote(`${id}: ${error.message}`);
    }
  }
  return assignments;
}
