// A course folder on which the real commands run with no sandbox, so that hundreds of regrades take
// seconds. Work is a number up to 15, whose bits say which checks it passes.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { vi } from "vitest";
import { gradeClass } from "../../src/cli/commands/grade-class.js";
import { assembleBook } from "../../src/gradebook/book.js";
import { readGradedFolder } from "../../src/gradebook/folder/open.js";
import { attentionOf } from "./book.js";
import { scratchFolder, writeFiles } from "./folders.js";

vi.mock("../../src/grading/load-assignment.js", () => ({
  async loadAssignment(text) {
    const { parts, scale } = JSON.parse(text);
    const checks = [1, 2, 4, 8].map((bit, at) => {
      const part = parts[at < 2 ? 0 : 1];
      return { id: `${part} ${bit}`, part, title: `bit ${bit}`, points: bit * scale, bit };
    });
    const outline = { title: "Sum", parts, checks, rubric: [], files: ["sum"], provided: [] };
    return {
      id: "sum",
      outline,
      fingerprint: text,
      players: [],
      starter: {},
      prepared: {},
      materials: {},
    };
  },
}));

vi.mock("../../src/cli/commands/executor.js", async (original) => ({
  ...(await original()),
  openExecutor: async ({ outline }) => ({
    capacity: 4,
    close() {},
    async run({ sources }) {
      const bits = parseInt(sources.files[sources.entries.sum]) || 0;
      const checks = outline.checks.map(({ points, bit, ...check }) => {
        const outcome = bits & bit ? { status: "passed", points } : { status: "failed", points: 0 };
        return { ...check, ...outcome, maxPoints: points, message: `Not ${bit}, in ${bits}.` };
      });
      return { checks, notes: [] };
    },
  }),
}));

/** The parts are worth 3 and 12, times `scale`. */
export const GRADER = { parts: ["Push", "Pop"], scale: 1 };

/** Due on 5 October 2026 at 20:00 in New York, with a point off for each day late. */
export const RULES =
  "due: 2026-10-05 20:00\ntimeZone: America/New_York\nlate: { penalty: 1 point }\n";

/** A Blackboard download's name for an attempt on that day of October. */
export function attemptOn(who, day, second = 0) {
  const [dd, ss] = [day, second].map((number) => String(number).padStart(2, "0"));
  return `HW_${who}_attempt_2026-10-${dd}-19-00-${ss}_sum.ts`;
}

export async function look(folder) {
  const book = assembleBook(await readGradedFolder(folder));
  const each = (read) => Object.fromEntries(book.entries.map((one) => [one.student.id, read(one)]));
  return {
    book,
    marks: each(({ mark }) => mark.final),
    doubts: each(({ doubts }) => doubts.map(({ kind }) => kind).join()),
    said: attentionOf(book),
  };
}

/** `course.yml` and `roster.csv` are given to `grade` if they are among the first files. */
export function quickCourse(files = {}) {
  const cwd = scratchFolder(files);
  const at = (path) => join(cwd, path);
  const out = at("out");
  async function grade(download, grader = GRADER) {
    rmSync(at("download"), { recursive: true, force: true });
    writeFiles(at("download"), download);
    const [course, roster] = ["course.yml", "roster.csv"].map((name) => files[name] && at(name));
    const assignment = JSON.stringify(grader);
    await gradeClass({ assignment, source: at("download"), out, course, roster, seed: 1 });
    return look(out);
  }
  function change(more) {
    writeFiles(cwd, more);
    return look(out);
  }
  return { at, out, grade, change, write: (more) => writeFiles(cwd, more) };
}
