import { loadAssignment } from "../../assignment/load.js";
import { courseIds, packagedId, packagedIds } from "../../assignment/locate.js";
import type { Outline } from "../../assignment/types.js";
import { UserError } from "../../errors.js";
import { formatPoints, sumPoints } from "../../text/points.js";
import { formatTable } from "../../text/table.js";
import { printJson, warn } from "../output.js";

interface Listed {
  id: string;
  title: string;
  points: number;
  parts: { name: string; points: number }[];
  rubric: Outline["rubric"];
}

function summarise(id: string, { title, parts, checks, rubric }: Outline): Listed {
  const pointsOf = (part: string): number =>
    sumPoints(checks.filter((check) => check.part === part).map(({ points }) => points));
  const points = sumPoints(parts.map(pointsOf));
  return {
    id,
    title,
    points,
    parts: parts.map((name) => ({ name, points: pointsOf(name) })),
    rubric,
  };
}

export async function list(flags: { json?: boolean }): Promise<void> {
  const assignments: Listed[] = [];
  const ownIds = courseIds().map((id) => (packagedId(id) ? `./${id}` : id));
  for (const id of [...packagedIds(), ...ownIds]) {
    try {
      assignments.push(summarise(id, (await loadAssignment(id)).outline));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      warn(`${id}: ${error.message}`);
    }
  }
  if (flags.json) return printJson({ formatVersion: 1, assignments });
  const rows = assignments.flatMap(({ id, title, points, parts, rubric }) => [
    [id, title, formatPoints(points)],
    ...parts.map((part) => ["", `  ${part.name}`, formatPoints(part.points)]),
    ...rubric.map((item) => [
      "",
      `  ${item.title} (marked by a person)`,
      `+${formatPoints(item.points)}`,
    ]),
  ]);
  console.log(formatTable([["Id", "Assignment", "Points"], ...rows], [2]));
}
