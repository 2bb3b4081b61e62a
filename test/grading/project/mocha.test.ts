// Mocha loads all files into one process, so the isolate must too. Each class is also graded by mocha alone.
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { hasBubblewrap } from "../../support/bubblewrap.js";
import { gradebox, gradeboxJson } from "../../support/cli.js";
import { writeFiles } from "../../support/folders.js";
import { adopt, gradeClass, installedCourse, manifest } from "../../support/projects.js";
import { spinFor } from "../../support/spin.js";
import { classOf, inside } from "../../support/stack-project.js";

const tests = (module, ...lines) =>
  [`const { equal } = require("node:assert"), f = require("../${module}");`, ...lines].join("\n");
const STUCK_TESTS = 7;
const CODE = {
  "cart.js": "exports.reset = () => {};\nexports.cart = () => [];\n",
  "ids.js": "let last = 0;\nexports.next = () => ++last;\n",
  "last.js": "exports.last = (all) => all.at(-1);\n",
  "sum.js": "exports.sum = (all) => all.reduce((a, b) => a + b, 0);\nexports.work = () => {};\n",
};
const PROJECT = {
  ...{ ...CODE, ...manifest("mocha", ["mocha"]) },
  "test/0-hooks.js": 'beforeEach(() => require("../cart").reset());',
  "test/1-hooks.js": 'const ids = require("../ids"); afterEach(() => ids.next.name);',
  "test/a.js": tests("cart", 'it("adds", () => equal(f.cart().push(1), 1));'),
  "test/a0.js": tests("ids", 'it("starts at 1", () => equal(f.next(), 1));'),
  "test/b.js": tests("cart", 'it("starts empty", () => equal(f.cart().length, 0));'),
  "test/c.js": tests("last", 'it("ends", () => equal(f.last([1, 2]), 2));'),
  "test/d.js": tests(
    "sum",
    `for (let n = 1; n <= ${STUCK_TESTS}; n++) it("sums " + n, () => equal(f.sum([n, n]), 2 * n));`,
    'it("is quick", function () { this.timeout(100); f.work("quick"); });',
    'it("may be slow", function () { this.timeout(5000); f.work("slow"); });',
  ),
  "test/e.js": tests("ids", 'it("goes on", () => equal(f.next(), 2));'),
  "test/prints.js": 'console.log(require("../last"));',
};
const workFor = (kind, ms) =>
  `exports.work = (kind) => { if (kind === "${kind}") { ${spinFor(ms)} } };`;
const SUMS = Array.from({ length: STUCK_TESTS }, (_, at) => `sums ${at + 1}`);
const ALL = [
  "adds",
  "starts at 1",
  "starts empty",
  "ends",
  ...SUMS,
  "is quick",
  "may be slow",
  "goes on",
];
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
  "one-missing-file": [{ "last.js": undefined }, ["ends"]],
  "one-test-exits": [{ "last.js": "exports.last = () => process.exit(0);" }, ["ends"]],
  "adds-to-arrays": [
    {
      "last.js":
        "Array.prototype.last = function () { return this.at(-1); }; exports.last = (all) => all.last();",
      "sum.js": `${CODE["sum.js"]}exports.sum = (all) => { let sum = 0; for (const at in all) sum += all[at]; return sum; };`,
    },
    SUMS,
  ],
  "breaks-the-hooks": [{ "ids.js": "exports.next = (" }, ALL],
  "has-a-slip-elsewhere": [
    {
      "last.js": "exports.last = () => {};",
      "sum.js": `${CODE["sum.js"]}exports.odd = (n) => { if (n = 1) return 1; };`,
    },
    ["ends"],
  ],
  "over-a-short-timeout": [{ "sum.js": CODE["sum.js"] + workFor("quick", 400) }, ["is quick"]],
};

describe.skipIf(!hasBubblewrap)("a mocha project", () => {
  let cwd;
  const failedBy = ({ checks }) =>
    checks.filter(({ status }) => status !== "passed").map(({ title }) => title);
  beforeAll(async () => {
    const handedIn = (own) => Object.entries({ ...CODE, ...own }).filter(([, text]) => text);
    const works = Object.entries(STUDENTS).map(([id, [own]]) => [
      id,
      Object.fromEntries(handedIn(own)),
    ]);
    cwd = installedCourse({ ...inside("project", PROJECT), ...classOf(Object.fromEntries(works)) });
    expect(await adopt(cwd)).toMatch(/In the isolate +6 test files/);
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
    // Advice is about the files that the test imports.
    const { checks } = students.find(({ id }) => id === "has-a-slip-elsewhere");
    expect(checks.find(({ title }) => title === "ends").message).not.toContain("sum.js");
  });

  it("says that hidden tests cannot lean on public ones", async () => {
    cpSync(join(cwd, "hw"), join(cwd, "split"), { recursive: true, verbatimSymlinks: true });
    const grader = readFileSync(join(cwd, "hw/grader.ts"), "utf8");
    writeFiles(cwd, {
      "split/grader.ts": grader.replace(/,\s*"test\/e\.js"/, ""),
      "split/hidden.ts":
        'import { suite } from "gradebox"; export default { more: suite("test/e.js") };',
    });
    const { stderr } = await gradebox(["grade", "split", "class"], { cwd });
    expect(stderr).toMatch(/fails these:[^]*goes on[^]*Hidden tests run apart/);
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
