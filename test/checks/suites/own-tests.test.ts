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

const ROWS = own(`import { readFileSync } from "node:fs";
const [older, newer] = readFileSync("test/rows.bin");
it("pops", () => expect(of(older, newer).pop()).toBe(255));`);
const snapshotOf = (title, text) =>
  `// Vitest Snapshot v1\n\nexports[\`${title} 1\`] = \`${text}\`;\n`;
const SNAPS = own('it("pops", () => expect(of(1, 2).pop()).toMatchSnapshot());');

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
  "result-in-title": [
    2,
    own('it.each([[of(1, 2).pop(), 2], [0, 1]])("%i is %i", (a, b) => expect(a).toBe(b));'),
  ],
  "result-in-subtest": [
    2,
    {
      "test/own.test.ts": `import assert from "node:assert"; import test from "node:test";
import { Stack } from "../src/stack.js";
test("stack", async (t) => {
  const stack = new Stack(); stack.push(1); stack.push(2);
  const top = stack.pop();
  await t.test("is mistaken", () => assert.fail());
  await t.test("pops " + top, () => assert.equal(top, 2));
});`,
    },
  ],
  "more-rows-with-a-fault": [
    2,
    own('for (let n = 2; n >= of(1, 2).pop(); n--) it("row " + n, () => expect(n).toBe(2));'),
  ],
  "wrong-under-any-title": [
    0,
    own(`it("is idle", () => {});
for (let n = 2; n >= of(1, 2).pop(); n--) it("is " + n, () => expect(n).toBe(7));
for (const n of [1, 2].slice(2 - of(1, 2).pop())) it("row " + n, () => expect(n).toBe(1));`),
  ],
  "tosses-by-title": [
    0,
    own(`for (let n = 0; n < 300; n++)
  it(n + " " + of(1, 2).pop(), () => expect(Math["ran".concat("dom")]() < 0.5).toBe(true));`),
  ],
  data: [2, { ...ROWS, "test/rows.bin": Buffer.from([128, 255]) }],
  "flat-data": [
    2,
    {
      "own.test.ts": ROWS["test/own.test.ts"],
      "stack.ts": STACK,
      "rows.bin": Buffer.from([128, 255]),
    },
  ],
  "vast-data": [0, { ...ROWS, "test/rows.bin": Buffer.alloc(3e6, 255) }],
  snapshot: [2, { ...SNAPS, "test/__snapshots__/own.test.ts.snap": snapshotOf("pops", 2) }],
  "file-snapshot": [
    2,
    {
      ...own('it("pops", () => expect(`${of(1, 2).pop()}`).toMatchFileSnapshot("./top.txt"));'),
      "test/top.txt": "2",
    },
  ],
  "no-snapshot": [0, SNAPS],
  "idle-snapshot": [
    0,
    {
      ...own('it("top " + of(1, 2).pop(), () => expect(0).toMatchSnapshot());'),
      "test/__snapshots__/own.test.ts.snap": snapshotOf("top 2", 0),
    },
  ],
  "needs-zlib": [
    2,
    own(`import zlib from "zlib";\nit("packs", () => zlib.gzipSync(""));\n${ORDER}`),
  ],
  "needs-a-package": [0, own(`import "jsdom";\n${ORDER}`)],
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

  it("say plainly what a test needs that is not there", () => {
    expect(students["needs-zlib"].notes).toEqual([
      expect.stringMatching(
        /^Your test "packs" .* cannot be run, so it was set aside\. It needs node:zlib, which the sandbox/,
      ),
    ]);
    expect(students["needs-a-package"].checks[0].message).toMatch(/cannot be run\. It needs jsdom/);
    expect(students["no-snapshot"].notes[0]).toContain('It needs the stored snapshot "pops 1"');
    expect(students["vast-data"].notes[0]).toMatch(/^test\/rows\.bin was left out/);
  });

  it("name a test by the title that it has on the right solution", () => {
    expect(students["result-in-title"].checks[0].message).toBe('Caught by "2 is 2".');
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

it.each([
  ["document", own('it("draws", () => { document.title = of().size(); });')],
  ["node:http", own('import http from "http"; it("serves", () => http.createServer(of));')],
  ["supertest", own('import request from "supertest"; it("asks", () => request(of));')],
  ["JSX", { "test/own.test.js": testFile('it("draws", () => <p>{of().size()}</p>);') }],
  ["JSX", { "test/own.test.tsx": testFile(ORDER) }],
  ["JSX", { ...own('import { View } from "../src/view.tsx"; it("a", View);'), "src/view.tsx": "" }],
])("stops packing where the instructor's tests need %s", async (need, files) => {
  const others = assignment("{}");
  delete others["hw/solution/test/own.test.ts"];
  const cwd = scratchFolder({ ...others, ...inside("hw/solution", files) });
  const { code, stderr } = await gradebox(["check", "hw", "hw/solution"], { cwd });
  expect(code).toBe(2);
  expect(stderr.replace(/\s+/g, " ")).toMatch(
    new RegExp(`ownTests cannot run solution/\\S+: it needs ${need}, .* no DOM, server or JSX`),
  );
});
