import { beforeAll, expect, it } from "vitest";
import { gradeboxJson } from "../support/cli.js";
import { scratchFolder } from "../support/folders.js";
import { checksById } from "../support/graders.js";

const GRADER = `import { assignment, exported, program } from "gradebox";
const is = (name, args, returns, options) => exported("lib", name, options).example("is right", { points: 1, args, returns });
const one = is("one", [], 1);
export default assignment({ title: "Test", checks: {
  one,
  two: is("two", [], 2),
  three: exported("more", "three", { leansOn: [one.subject] }).example("is right", { points: 1, args: [], returns: 3 }),
  runs: program("lib", { part: "one" }).example("ends well", { points: 1, exitCode: 0 }),
} });`;
const ONE = "export function one() { return 1; }\n";
const TWO = "export const two = () => 2;\n";
const MORE = 'import { one } from "./lib";\nexport const three = () => one() + 2;\n';
const TODO = 'export function two() { throw new Error("to do"); }\n';
const ALL = ["one", "two", "three"];

/** Each has its lib.ts, the checks that it passes, and the lines that its notes name. */
const CASES = {
  after: [`${ONE}${TODO}console.log(two());`, ["one", "three"], ["lib.ts:3"]],
  before: [`console.log(two());\n${ONE}${TWO}`, ALL, ["lib.ts:1"]],
  between: [
    `${ONE}throw 7;\nfor (var i = 0; ; i++) nothing(i);\n${TWO}`,
    ALL,
    ["lib.ts:2", "lib.ts:3"],
  ],
  unusedValue: [
    `const { a } = prompt("?");\nconsole.log(a);\n${ONE}${TWO}`,
    ALL,
    ["lib.ts:1", "lib.ts:2"],
  ],
  usedValue: [
    `${ONE}const n = null.n;\nexport const two = () => n ?? 2;`,
    ["one", "three"],
    ["lib.ts:2"],
  ],
  tooEarly: [
    `${ONE}export const two = later;\nconst later = () => 2;`,
    ["one", "three"],
    ["lib.ts:2"],
  ],
  brokenClass: [
    `class A { static b = c; }\n${ONE}export const two = () => (new A(), 2);`,
    ["one", "three"],
    ["lib.ts:1"],
  ],
  deep: [`const dig = (n) => dig(n + 1) + 1;\ndig(0);\n${ONE}${TWO}`, ALL, ["lib.ts:2"]],
  awaited: [`await Promise.reject(new Error("no"));\n${ONE}${TWO}`, ALL, ["lib.ts:1"]],
  rejected: [
    `async function main() { await 0; oops(); }\nmain();\n${ONE}${TWO}`,
    ALL,
    ["lib.ts:2"],
  ],
  exits: [`${ONE}process.exit(1);\n${TWO}`, ALL, ["lib.ts:2"]],
  commonJs: ["exports.one = () => 1;\nexports.two();\nexports.two = () => 2;", ALL, ["lib.ts:2"]],
  inHelper: [
    `import { n } from "./helper";\n${ONE}export const two = () => n;`,
    ALL,
    ["helper.ts:1"],
  ],
  stillWrong: [`export const one = () => 0;\n${TWO}oops();`, ["two", "three"], ["lib.ts:3"]],
  wouldHaveSet: [
    `let n = 0;\nn = oops();\n${ONE}export const two = () => n;`,
    ["one", "three"],
    ["lib.ts:2"],
  ],
};

let students;
beforeAll(async () => {
  const work = Object.entries(CASES).flatMap(([id, [text]]) => [
    [`class/${id}/lib.ts`, text],
    [`class/${id}/more.ts`, MORE],
  ]);
  const cwd = scratchFolder({
    "task/grader.ts": GRADER,
    "task/solution/lib.ts": ONE + TWO,
    "task/solution/more.ts": MORE,
    "class/inHelper/helper.ts": "oops();\nexport const n = 2;",
    ...Object.fromEntries(work),
  });
  const graded = await gradeboxJson(["grade", "task", "class", "--jobs", "1"], { cwd });
  students = Object.fromEntries(graded.students.map((student) => [student.id, student]));
});

it.each(Object.entries(CASES))(
  "judges what is finished, and no more: %s",
  (id, [, passes, lines]) => {
    const { checks, notes } = students[id];
    expect(checks.filter(({ status }) => status === "passed").map(({ id }) => id)).toEqual(passes);
    expect(notes.map((note) => note.split(" ")[0])).toEqual(lines);
  },
);

it("says what the line threw, in the note and where its value is needed", () => {
  expect(students.after.notes[0]).toMatch(/Error: to do.*console\.log\(two\(\)\);$/);
  expect(checksById(students.usedValue).two.failure.location.line).toBe(2);
});
