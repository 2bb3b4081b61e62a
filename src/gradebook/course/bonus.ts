import { dirname, isAbsolute, join } from "node:path";
import { firstFormat, isListOf, readStored } from "../../base/storage/stored.js";
import { Directory, soleOf } from "../../intake/people/directory.js";
import { teamKey } from "../../intake/people/names.js";
import type { Student } from "../../intake/types.js";
import type { Attention } from "../types.js";
import type { Setting } from "./setting.js";

export interface Bonus {
  path: string;
  ranks: { from: number; to: number; points: number }[];
  /** Absent until the tournament has been played. */
  standings?: { id: string; name?: string; rank: number }[];
}

// A file without standings is of another kind, which has its own message.
const STANDINGS = firstFormat<Pick<Bonus, "standings">>(
  ({ standings }) =>
    !Array.isArray(standings) || isListOf(standings, ({ id }) => typeof id === "string"),
);

/** `copy` is the standings to read in the place of those that the course file names. */
export function readBonus(setting: Setting, coursePath: string, copy?: string): Bonus {
  const fields = setting.fields(["standings", "ranks"]);
  const file = fields.get("standings") ?? setting.fail("bonus needs the path of standings.json.");
  const table = fields.get("ranks") ?? setting.fail('bonus needs ranks, such as "1-3: 5".');
  const ranks: Bonus["ranks"] = [];
  for (const entry of table.entries()) {
    const [, first, last = first] = /^(\d+)(?:\s*[-–]\s*(\d+))?$/.exec(entry.name) ?? [];
    const [from, to] = [Number(first), Number(last)];
    if (!(from >= 1 && to >= from)) entry.fail(`"${entry.name}" is not a rank like 1 or 2-5.`);
    if (ranks.some((other) => from <= other.to && to >= other.from)) {
      entry.fail(`${entry.name} overlaps the ranks above it.`);
    }
    ranks.push({ from, to, points: entry.points() });
  }
  const named = isAbsolute(file.text()) ? file.text() : join(dirname(coursePath), file.text());
  const path = copy ?? named;
  const stored = readStored(path, STANDINGS);
  if (stored && !Array.isArray(stored.standings)) file.reject("a tournament's standings.json");
  return { path, ranks, standings: stored?.standings };
}

export function awardBonus(
  { ranks, standings = [] }: Bonus,
  students: readonly Student[],
): { bonus: Map<string, number>; attention: Attention } {
  const bonus = new Map<string, number>();
  const directory = new Directory(students);
  const items: Attention["items"] = [];
  for (const { id, name = "", rank } of standings) {
    const points = ranks.find(({ from, to }) => rank >= from && rank <= to)?.points;
    if (!points) continue;
    // A Moodle team that entered without a roster goes by its group's number, which is nobody's id.
    const inTeam = students.find(
      ({ workId, team }) => workId === id && team && teamKey(team) === teamKey(name),
    );
    const student = inTeam ?? soleOf(directory.lookUp(id));
    if (!student) {
      items.push({ text: `Rank ${rank} is "${id}", who is not one student of this class.` });
      continue;
    }
    // A group enters once, and each of its members has earned the best of their ranks.
    for (const member of student.group ?? [student.id]) {
      bonus.set(member, Math.max(points, bonus.get(member) ?? 0));
    }
  }
  return { bonus, attention: { title: "Tournament bonus not given", items } };
}
