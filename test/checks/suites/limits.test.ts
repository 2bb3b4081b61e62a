// A suite's limits, through the command line, since only a worker has a watchdog.
import { beforeAll, expect, it } from "vitest";
import { gradebox, gradeboxJson, startGradebox } from "../../support/cli.js";
import { scratchFolder } from "../../support/folders.js";
import { spinFor } from "../../support/spin.js";

const LOOPS = [1, 2, 3, 4, 5, 6, 7];
const TESTS = `const assert = require("node:assert"), { work } = require("../lib");
let done = 0, built;
before(() => { built = work("hook"); });
it("waits for its own timeout", function () { this.timeout(30000); work("slow"); done++; });
it("holds a large array", function () { this.timeout(30000); work("large"); done++; });
${LOOPS.map((n) => `it("loop ${n}", () => { done += 100; work("loop"); done -= 100; });\nit("after ${n}", () => assert(built && done === 2));`).join("\n")}`;
const lib = (cases) => `exports.work = (kind) => {
${Object.entries(cases)
  .map(([kind, code]) => `if (kind === "${kind}") { ${code} }`)
  .join("\n")}
return true; };`;

let cwd;
let students;
beforeAll(async () => {
  cwd = scratchFolder({
    "task/grader.ts": `import { assignment, suite } from "gradebox";
      export default assignment({ title: "T", checks: { t: suite("test/*.js", { runner: "mocha", settings: { timeoutMs: 1000 } }) } });`,
    "task/solution/lib.js": lib({}),
    "task/solution/test/a.js": TESTS,
    "class/right/lib.js": lib({
      slow: spinFor(1_600),
      large: "new Array(2e7).fill(0.5);",
    }),
    "class/looping/lib.js": lib({
      loop: "while (Math.random() < 2);",
      hook: spinFor(120),
      slow: spinFor(400),
    }),
  });
  const graded = await gradeboxJson(["grade", "task", "class", "--out", "out"], { cwd });
  students = Object.fromEntries(graded.students.map((each) => [each.id, each]));
});

it("gives a test its own timeout and a suite's memory", () => {
  expect(students.right.checks.filter(({ status }) => status !== "passed")).toEqual([]);
});

it("shortens the time after five overruns, says so, and costs no other test its points", async () => {
  const failed = students.looping.checks.filter(({ status }) => status !== "passed");
  expect(failed.map(({ title }) => title)).toEqual(LOOPS.map((n) => `loop ${n}`));
  expect(failed[4].message).toMatch(/ran out of time \(the limit is 1 second\)[^]*lib\.js:2/);
  expect(failed[5].message).toMatch(/0\.05 seconds, a twentieth of the usual limit.* 5 times/);
  expect(students.looping.doubts).toEqual([]);
  const { stdout, stderr } = await gradebox(["grade", "task", "class", "--out", "out"], { cwd });
  expect(stdout + stderr).toMatch(/a twentieth of the time.*\n.*looping/);
});

it("shows the first failure in check before the later checks have run", async () => {
  const { child, output, finished } = startGradebox(["check", "task", "class/looping"], { cwd });
  await expect
    .poll(() => output.stdout, { timeout: 120_000 })
    .toMatch(/first failure[^]*loop 1[^]*lib\.js:2/);
  expect(output.stdout).not.toMatch(/loop 2|checks passed/);
  child.kill();
  await finished;
});

it("runs each of mocha's files alone in a suite that has no command", async () => {
  const test = (body) => `const { work } = require("../lib"); it("t", () => { ${body} });`;
  const cwd = scratchFolder({
    "task/grader.ts": `import { assignment, suite } from "gradebox";
      export default assignment({ title: "T", checks: { t: suite("test/*.js", { runner: "mocha" }) } });`,
    "task/solution/lib.js": lib({}),
    "task/solution/test/a.js": test('work("leak");'),
    "task/solution/test/b.js": test('work("clean"); work("count");'),
    "task/solution/test/c.js": test('work("count");'),
    "task/solution/test/d.js": test('work("wrong");'),
    "class/s/lib.js": lib({
      leak: "globalThis.leaked = 1;",
      clean: "if (globalThis.leaked) throw 1;",
      count: "if (exports.counted) throw 2; exports.counted = true;",
      wrong: "throw 3;",
    }),
  });
  const { students } = await gradeboxJson(["grade", "task", "class"], { cwd });
  expect(students[0].checks.map(({ points }) => points)).toEqual([1, 1, 1, 0]);
});
