import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { contentsOf } from "../../../src/base/storage/folders.js";
import { gradebox, gradeboxJson } from "../../support/cli.js";
import { scratchFolder } from "../../support/folders.js";
import * as sample from "../../support/stack-project.js";

const { classOf, COUNTS, FIRST_IN, graderWith, inside, ORDER, REFUSES, STACK, testFile } = sample;

const READS = `import { readFileSync } from "node:fs";
const read = (name) => readFileSync(new URL("./fixtures/" + name, import.meta.url), "utf8");\n`;
const cwd = scratchFolder({
  "hw/grader.ts": `import { assignment, exportedClass, suite } from "gradebox";
const given = suite("test/*.test.ts", { points: 10, pointsFor: { basics: 4 }, parts: "group",
  leaveOut: ["is wrong itself"] });
const after = exportedClass("src/stack", "Stack").scenario("starts empty", {
  points: 1, needs: [given], run: ({ subject, expect }) => expect(new subject().size(), 0) });
export default assignment({ title: "Stack", checks: { unit: { given }, after } });`,
  "hw/hidden.ts": `import { suite } from "gradebox";
export default { more: suite("test/more.test.ts", { points: 3 }) };`,
  ...inside("hw/solution", {
    "src/stack.ts": `import "./helper.js";\n${STACK}`,
    "src/helper.ts": "export {};",
    "test/stack.test.ts": testFile(`${READS}
describe("basics", () => { ${ORDER} ${COUNTS.replace("it(", "it.only(")} });
describe("edges", () => {
  ${REFUSES}
  it("holds the sample", () => expect(of(+read("open.txt")).pop()).toBe(7));
  it("is wrong itself", () => expect(of(1).pop()).toBe(9));
  it.skip("is not yet written", () => {});
});`),
    "test/more.test.ts": testFile(`${READS}import { deep } from "./deep.js";
it("SECRET title", () => expect(of(1, +read("closed.txt"), deep).pop()).toBe(deep));`),
    "test/deep.ts": "export const deep = 3; // SECRET helper",
    "test/fixtures/open.txt": "7",
  }),
  "hw/starter/test/fixtures/closed.txt": "SECRET data",
  "hw/wrong/Stack/first-in/src/stack.ts": FIRST_IN["src/stack.ts"],
  ...classOf({
    "no-helper": { "src/stack.ts": STACK },
    "other-helper": { "stack.ts": 'export * from "./core.js";', "core.ts": STACK },
    "first-in": { ...FIRST_IN, "test/stack.test.ts": testFile('it("passes", () => {});') },
    broken: { "src/stack.ts": "export class {" },
    peeks: {
      "src/stack.ts": `import { readFileSync } from "node:fs";
export class Stack { push() { throw new Error(readFileSync("test/fixtures/closed.txt", "utf8")); } }`,
    },
  }),
});

describe("a suite", () => {
  let students, stderr;
  beforeAll(async () => {
    const run = await gradebox(["grade", "hw", "class", "--out", "out", "--json"], { cwd });
    stderr = run.stderr;
    students = Object.fromEntries(JSON.parse(run.stdout).students.map((one) => [one.id, one]));
  });

  it("makes a check of each test that the solution passes", () => {
    expect(students["no-helper"].checks.map((one) => [one.id, one.part, one.maxPoints])).toEqual([
      ["unit.given.basics > pops the newest", "basics", 2],
      ["unit.given.basics > counts", "basics", 2],
      ["unit.given.edges > refuses", "edges", 3],
      ["unit.given.edges > holds the sample", "edges", 3],
      ["after", "Stack", 1],
      ["more.SECRET title", "more", 3],
    ]);
  });

  it("marks by the grader's copy of the tests, however the work is split", () => {
    const scores = Object.values(students).map(({ id, score }) => [id, score]);
    expect(Object.fromEntries(scores)).toEqual({
      ...{ "no-helper": 14, "other-helper": 14, "first-in": 8, broken: 0, peeks: 3 },
    });
    expect(students["no-helper"].notes).toEqual([]);
    expect(students["first-in"].checks[4].status).toBe("skipped");
  });

  it("warns of a stray .only, and of a skipped test", () => {
    expect(stderr).toMatch(/"basics > counts" \(test\/stack.test.ts:\d+\) is marked .only/);
    expect(stderr).toMatch(/Skipped tests earn nothing.*"edges > is not yet written"/);
  });

  it("keeps hidden tests out of feedback", async () => {
    expect((await gradebox(["report", "out"], { cwd })).code).toBe(0);
    const feedback = Object.values(contentsOf(join(cwd, "out", "feedback"))).join();
    expect(feedback).toContain("hidden test 1");
    expect(feedback).not.toContain("SECRET");
  });

  it("gives a kit the public tests, and nothing of the hidden ones", async () => {
    expect((await gradebox(["init", "hw", "kit"], { cwd })).code).toBe(0);
    const kit = contentsOf(join(cwd, "kit"));
    expect(
      Object.keys(kit)
        .filter((path) => /^(test|src)\//.test(path))
        .sort(),
    ).toEqual(["test/fixtures/open.txt", "test/stack.test.ts"]);
    const pack = readFileSync(join(cwd, "kit/.gradebox/dist/assignments/hw.json"), "utf8");
    expect(pack).not.toMatch(/SECRET|#items|closed\.txt/);
  });

  it("runs one part in check", async () => {
    const args = ["check", "hw", "class/first-in", "--only", "basics"];
    const { checks } = (await gradeboxJson(args, { cwd })).students[0];
    expect(checks.map(({ status }) => status)).toEqual(["failed", "passed"]);
    expect(checks[0].failure).toMatchObject({ expected: "2", actual: "1" });
  });

  it("has verify try mutants of the code alone", async () => {
    const { findings, mutants } = await gradeboxJson(["verify", "hw", "--seeds", "1"], { cwd });
    expect(findings.find(({ claim }) => claim.includes("known-wrong")).problems).toEqual([]);
    expect(mutants.killed).toBeGreaterThan(5);
    expect(mutants.survivors.filter(({ file }) => file !== "src/stack.ts")).toEqual([]);
  });
});

it.each([
  ['suite("tests/*.ts")', "names tests/*.ts, but there is no such file"],
  ['suite("test/*.ts", { parts: "test" })', 'needs "parts" to be "file" or "folder" or "group"'],
  ['suite("test/*.ts")', "give the suite runSkipped: true"],
])("refuses %s", async (checks, message) => {
  const folder = scratchFolder({
    "hw/grader.ts": graderWith(`given: ${checks}`),
    "hw/solution/src/stack.ts": STACK,
    "hw/solution/test/stack.test.ts": testFile(ORDER.replace("it(", "it.skip(")),
  });
  const { code, stderr } = await gradebox(["check", "hw", "hw/solution"], { cwd: folder });
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
});

it.each(["grade hw class", "export hw"])(
  "stops %s at a test that the solution fails",
  async (line) => {
    const folder = scratchFolder({
      "hw/grader.ts": graderWith('given: suite("test/*.ts")'),
      "hw/solution/src/stack.ts": FIRST_IN["src/stack.ts"],
      "hw/solution/test/stack.test.ts": testFile(`${ORDER} ${COUNTS}`),
      ...classOf({ s1: { "src/stack.ts": STACK } }),
    });
    const { code, stderr } = await gradebox(line.split(" "), { cwd: folder });
    expect([code, stderr]).toEqual([2, expect.stringMatching(/pops the newest.*leaveOut/s)]);
  },
);
