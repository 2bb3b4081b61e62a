// One slip costs its own points and no more, and its message names the cause or the line.
import { beforeAll, describe, expect, it } from "vitest";
import { gradeboxJson } from "../support/cli.js";
import { scratchFolder } from "../support/folders.js";
import { filesIn } from "./2048/work.js";
import { SLIPS } from "./slips.js";

describe.each(Object.entries(SLIPS))("%s", (assignment, { only, alone, slips }) => {
  const solution = filesIn(`graders/${assignment}/solution`);
  const cases = Object.entries(slips).map(([name, slip], index) => [name, `s${index}`, ...slip]);
  let students;

  beforeAll(async () => {
    const files = cases.flatMap(([name, id, file, from, to]) => {
      const slipped = solution[file].replace(from, to);
      if (slipped === solution[file]) throw new Error(`The edit for "${name}" does not apply.`);
      const handedIn = { ...(alone ? {} : solution), [file]: slipped };
      return Object.entries(handedIn).map(([path, text]) => [`${id}/${path}`, text]);
    });
    const source = scratchFolder(Object.fromEntries(files));
    const flags = ["--out", scratchFolder(), "--seed", "1", ...(only ? ["--only", only] : [])];
    const graded = await gradeboxJson(["grade", assignment, source, ...flags]);
    students = Object.fromEntries(graded.students.map((student) => [student.id, student]));
  }, 300_000);

  it.each(cases)("%s", (_name, id, file, _from, _to, cost, says) => {
    const { notes } = students[id];
    const checks = students[id].checks.filter(({ part }) => !alone || file === `${part}.ts`);
    const lost = checks.reduce((sum, { points, maxPoints }) => sum + maxPoints - points, 0);
    const failures = checks.filter(({ status }) => status === "failed");
    const account = [...failures.map(({ message }) => message), ...notes].join("\n");
    expect(lost, account).toBe(cost);
    expect(failures.length, account).toBe(cost > 0 ? 1 : 0);
    if (says) expect(account).toMatch(says);
  });
});
