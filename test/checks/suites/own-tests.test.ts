import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { gradebox, gradeboxJson, projectRoot, start } from "../../support/cli.js";
import { scratchFolder, writeFiles } from "../../support/folders.js";
import * as sample from "../../support/stack-project.js";

const { classOf, COUNTS, FIRST_IN, graderWith, inside, ORDER, REFUSES, STACK, testFile } = sample;

const own = (body) => ({ "test/own.test.ts": testFile(body) });
const assignment = (options) => ({
  "hw/grader.ts": graderWith(`own: ownTests("test/own.test.ts", ${options})`),
  ...inside("hw/solution", { "src/stack.ts": STACK, ...own(ORDER + REFUSES + COUNTS) }),
  ...inside("hw/wrong/Stack/first-in", { ...FIRST_IN, "hint.txt": "pop gives the oldest\n" }),
  ...inside("hw/wrong/Stack/never-refuses", sample.NEVER_REFUSES),
  // It draws a number more than the solution, so a test's later draws differ.
  ...inside(
    "hw/wrong/Stack/miscounts",
    sample.stack("return this.#items.length", "return Math.random()"),
  ),
});

const STUDENTS = {
  all: [6, own(ORDER + REFUSES + COUNTS)],
  "broken-own-code": [2, { ...own(ORDER), "src/stack.ts": "export class {" }],
  flat: [
    2,
    {
      "own.test.ts": testFile(ORDER).replace("../src/", "./"),
      "stack.ts": FIRST_IN["src/stack.ts"],
    },
  ],
  helper: [
    2,
    {
      ...own(
        'import { two } from "./numbers.js";\nit("pops", () => expect(of(1, two).pop()).toBe(two));',
      ),
      "test/numbers.ts": "export const two = 2;",
    },
  ],
  "one-wrong": [2, own(`it("is mistaken", () => expect(of(1, 2).pop()).toBe(1));\n${REFUSES}`)],
  "one-loops": [2, own(`it("loops", () => { for (;;); });\n${REFUSES}`)],
  "tosses-coins": [
    0,
    own(
      `for (let n = 0; n < 30; n++) it("toss " + n, () => { of().size(); expect(Math.random() < 0.5).toBe(true); });`,
    ),
  ],
  "leans-on-a-failure": [
    0,
    own(`let seen = false;
it("fails", () => { of().pop(); seen = true; expect(1).toBe(2); });
it("follows", () => expect(seen).toBe(false));`),
  ],
  "reads-source": [
    0,
    own('it("reads", () => expect(String(Stack)).not.toMatch(/shift|< 0|random/));'),
  ],
  "prints-source": [0, own('it("prints", () => expect(String(Stack.prototype.pop)).toBe(""));')],
  "no-tests": [0, own("")],
};

describe("students' own tests", () => {
  const cwd = scratchFolder({
    ...assignment("{ points: 6 }"),
    ...classOf(Object.fromEntries(Object.entries(STUDENTS).map(([id, [, files]]) => [id, files]))),
  });
  let students;
  beforeAll(async () => {
    const graded = await gradeboxJson(["grade", "hw", "class", "--seed", "1"], { cwd });
    students = Object.fromEntries(graded.students.map((one) => [one.id, one]));
  });

  it.each(Object.entries(STUDENTS))("%s", (id, [score]) => {
    expect(students[id].score).toBe(score);
  });

  it("show a test that was set aside", () => {
    expect(students["one-wrong"].notes).toEqual([
      'Your test "is mistaken" (test/own.test.ts:4) fails on a right solution, so it was set aside. It expects 1, and gets 2.',
    ]);
  });

  it("name each fault by its hint, and never show code of ours", () => {
    expect(students["no-tests"].checks.map(({ title }) => title)).toEqual([
      "catches a fault: pop gives the oldest",
      "catches a fault: miscounts",
      "catches a fault: never refuses",
    ]);
    expect(JSON.stringify(students)).not.toContain("#items");
  });

  it("run in a kit on the student's own code, and show the lines never reached", async () => {
    symlinkSync(join(projectRoot, "node_modules"), join(cwd, "node_modules"), "junction");
    expect((await gradebox(["init", "hw", "kit"], { cwd })).code).toBe(0);
    const kit = writeFiles(join(cwd, "kit"), { "src/stack.ts": STACK, ...own(ORDER) });
    const pack = readFileSync(join(kit, ".gradebox/dist/assignments/hw.json"), "utf8");
    expect(pack).not.toMatch(/#items|oldest/);
    const check = async () => {
      const args = [join(kit, ".gradebox/dist/cli.js"), "check", "--json"];
      return JSON.parse((await start(process.execPath, args, { cwd: kit }).finished).stdout)
        .students[0];
    };
    const { checks, notes } = await check();
    expect(checks.map(({ status }) => status)).toEqual(["passed"]);
    expect(notes.map((note) => /^Your tests never reach (\S+):/.exec(note)[1])).toEqual([
      "src/stack.ts:7",
      "src/stack.ts:11",
    ]);
    writeFiles(kit, FIRST_IN);
    expect((await check()).checks[0].failure).toMatchObject({ expected: "2", actual: "1" });
  });
});

it("adds mutants that the instructor's tests catch", async () => {
  const cwd = scratchFolder({
    ...assignment("{ mutants: 4 }"),
    ...classOf({
      all: own(COUNTS + REFUSES + ORDER),
      idle: own('it("makes one", () => { new Stack(); });'),
    }),
  });
  const { students } = await gradeboxJson(["grade", "hw", "class"], { cwd });
  expect(students.map(({ score, maxScore }) => [score, maxScore])).toEqual([
    [7, 7],
    [0, 7],
  ]);
});
