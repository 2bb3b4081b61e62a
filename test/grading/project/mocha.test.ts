// Mocha loads all files into one process, so the isolate must too. Each class is also graded by mocha alone.
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { hasBubblewrap } from "../../support/bubblewrap.js";
import { gradeboxJson } from "../../support/cli.js";
import { writeFiles } from "../../support/folders.js";
import { adopt, gradeClass, installedCourse, manifest } from "../../support/projects.js";
import { spinFor } from "../../support/spin.js";
import { classOf, inside } from "../../support/stack-project.js";

const tests = (module, ...lines) =>
  [`const { equal } = require("node:assert"), f = require("../${module}");`, ...lines].join("\n");
const STUCK_TESTS = 7;
const CODE = {
  "cart.js": "exports.reset = () => {};\nexports.cart = () => [];\n",
  "last.js": "exports.last = (all) => all.at(-1);\n",
  "sum.js": "exports.sum = (all) => all.reduce((a, b) => a + b, 0);\nexports.work = () => {};\n",
};
const PROJECT = {
  ...{ ...CODE, ...manifest("mocha", ["mocha"]) },
  "test/0-hooks.js": 'beforeEach(() => require("../cart").reset());',
  "test/a.js": tests("cart", 'it("adds", () => equal(f.cart().push(1), 1));'),
  "test/b.js": tests("cart", 'it("starts empty", () => equal(f.cart().length, 0));'),
  "test/c.js": tests("last", 'it("ends", () => equal(f.last([1, 2]), 2));'),
  "test/d.js": tests(
    "sum",
    `for (let n = 1; n <= ${STUCK_TESTS}; n++) it("sums " + n, () => equal(f.sum([n, n]), 2 * n));`,
    'it("is quick", function () { this.timeout(100); f.work("quick"); });',
    'it("may be slow", function () { this.timeout(5000); f.work("slow"); });',
  ),
};
const workFor = (kind, ms) =>
  `exports.work = (kind) => { if (kind === "${kind}") { ${spinFor(ms)} } };`;
/** Each student's own files, and the tests that they fail. */
const STUDENTS = {
  right: [{}, []],
  "needs-the-hook": [
    {
      "cart.js": "let items; exports.reset = () => void (items = []); exports.cart = () => items;",
    },
    [],
  ],
  "keeps-state": [
    { "cart.js": "const items = []; exports.reset = () => {}; exports.cart = () => items;" },
    ["starts empty"],
  ],
  "needs-a-later-file": [
    {
      "last.js": "exports.last = (all) => lastOf(all);",
      "sum.js": `${CODE["sum.js"]}globalThis.lastOf = (all) => all.at(-1);`,
    },
    [],
  ],
  "one-broken-file": [{ "last.js": "exports.last = (" }, ["ends"]],
  "one-file-exits": [{ "last.js": "process.exit(0);" }, ["ends"]],
  "adds-to-arrays": [
    {
      "last.js":
        "Array.prototype.last = function () { return this.at(-1); }; exports.last = (all) => all.last();",
      "sum.js": `${CODE["sum.js"]}exports.sum = (all) => { let sum = 0; for (const at in all) sum += all[at]; return sum; };`,
    },
    Array.from({ length: STUCK_TESTS }, (_, at) => `sums ${at + 1}`),
  ],
  "over-a-short-timeout": [{ "sum.js": CODE["sum.js"] + workFor("quick", 400) }, ["is quick"]],
};

describe.skipIf(!hasBubblewrap)("a mocha project", () => {
  let cwd;
  const failedBy = ({ checks }) =>
    checks.filter(({ status }) => status !== "passed").map(({ title }) => title);
  beforeAll(async () => {
    const works = Object.entries(STUDENTS).map(([id, [own]]) => [id, { ...CODE, ...own }]);
    cwd = installedCourse({ ...inside("project", PROJECT), ...classOf(Object.fromEntries(works)) });
    expect(await adopt(cwd)).toMatch(/In the isolate +4 test files/);
  });

  it.each([
    ["the isolate", ""],
    ["mocha itself, which one file's need brings for all", 'engine: { node: ["test/c.js"] }, '],
  ])("gets mocha's verdicts under %s", async (_, option) => {
    const id = option ? "jailed" : "plain";
    cpSync(join(cwd, "hw"), join(cwd, id), { recursive: true, verbatimSymlinks: true });
    const grader = readFileSync(join(cwd, "hw/grader.ts"), "utf8");
    writeFiles(cwd, { [`${id}/grader.ts`]: grader.replace("command:", `${option}command:`) });
    const { students } = await gradeboxJson(["grade", id, "class"], { cwd });
    expect(Object.fromEntries(students.map((each) => [each.id, failedBy(each)]))).toEqual(
      Object.fromEntries(Object.entries(STUDENTS).map(([id, [, failed]]) => [id, failed])),
    );
  });

  it("does not count stuck loops against a slow test that goes to the runner", async () => {
    const sum = `exports.sum = (all) => { let at = 0; while (at < all.length); };
      exports.unused = function (n) { while (n = 1) n++; };${workFor("slow", 2200)}`;
    writeFiles(cwd, classOf({ stuck: { ...CODE, "sum.js": sum } }));
    const { stuck } = await gradeClass(cwd);
    const failed = stuck.checks.filter(({ status }) => status !== "passed");
    expect(failed.map(({ failure }) => failure.cause.kind)).toEqual(
      Array(STUCK_TESTS).fill("endless-loop"),
    );
    expect(failed[0].message).toContain("has a `;` straight after the `)`");
    expect(failed[0].message).not.toContain("has `=` in a condition");
  });
});
