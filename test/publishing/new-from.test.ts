import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { contentsOf } from "../../src/base/storage/folders.js";
import { gradebox } from "../support/cli.js";
import { scratchFolder, writeFiles } from "../support/folders.js";
import {
  adopt,
  DOUBLE,
  DOUBLING,
  installedCourse,
  manifest,
  nodeTests,
  OF_2,
  OF_3,
  scores,
  SQUARE,
  tryAdopting,
} from "../support/projects.js";
import { classOf, inside } from "../support/stack-project.js";

const STUB = "exports.double = () => 4;\n";
const read = (cwd, path) => readFileSync(join(cwd, path), "utf8");

const packageOf = (name, version, main, dependencies) => ({
  "package.json": JSON.stringify({ name, version, dependencies }),
  "index.js": main,
});

it("takes a project's packages, data and starter, and then needs the project no more", async () => {
  const greet = `const { readFileSync } = require("node:fs");
const shout = require("shout");
const { comma } = require("./marks.js");
exports.greet = (name) => shout(readFileSync("data/word.txt", "utf8") + comma + name);`;
  const given = {
    ...manifest("node --test", ["shout"]),
    "src/marks.js": 'exports.comma = ", ";',
    "src/greet.test.js": nodeTests(
      "./greet.js",
      'it("greets", () => equal(f.greet("a"), "HI, A!"));',
      'it("is there", () => equal(typeof f.greet, "function"));',
      'it("has a comma", () => equal(require("./marks.js").comma, ", "));',
    ),
    "data/word.txt": "hi",
  };
  const shout = 'module.exports = (text) => text.toUpperCase() + require("bang");';
  const cwd = scratchFolder({
    ...inside("project", {
      ...given,
      "src/greet.js": greet,
      "src/more.test.js": nodeTests("./greet.js", 'it("more", () => equal(f.greet(""), "HI, !"));'),
    }),
    ...inside("project/node_modules", {
      ...inside("shout", packageOf("shout", "1.0.0", shout, { bang: "2" })),
      ...inside("shout/node_modules/bang", packageOf("bang", "2.0.0", 'module.exports = "!";')),
      ...inside("bang", packageOf("bang", "1.0.0", 'module.exports = "?";')),
    }),
    ...inside("start", { ...given, "src/greet.js": "exports.greet = () => {};" }),
    ...classOf({
      right: { "src/greet.js": greet, "src/marks.js": 'exports.comma = "edited";' },
      quiet: { "src/greet.js": greet.replace("shout(", "(") },
    }),
  });
  const stdout = await adopt(cwd, "--starter", "start");
  for (const line of [
    /Command +node --test\n/,
    /Hidden tests +src\/more.test.js\n/,
    /Students' files +src\/greet.js\n/,
    /Provided +src\/marks.js\n/,
    /Data files +data\/word.txt\n/,
    /In the isolate +2 test files/,
    /An untouched starter already passes 2 tests:\n.*: is there\n.*: has a comma\n/,
  ])
    expect(stdout).toMatch(line);
  expect(read(cwd, "hw/grader.ts")).not.toContain("more.test");
  rmSync(join(cwd, "project"), { recursive: true });
  expect(await scores(cwd)).toEqual({ right: "4/4", quiet: "2/4" });
});

it("follows a config that only jest can work out, and runs it on a copy", async () => {
  const count = 'exports.count = () => require("@/db").all().length;';
  const cwd = installedCourse({
    ...inside("project", {
      ...manifest("eslint . && jest --watch", ["jest"]),
      "jest.config.js": `require("fs").writeFileSync(__dirname + "/ran", "");
module.exports = {
  setupFilesAfterEnv: [["<rootDir>", "matchers.js"].join("/")],
  moduleNameMapper: { "^@/(.*)": "<rootDir>/src/$1" },
};`,
      "matchers.js": "expect.extend({ toBeOne: (n) => ({ pass: n === 1, message: () => 'no' }) });",
      "src/db.js": 'const pool = new (require("pg").Pool)(); exports.all = () => pool.query("");',
      "src/count.js": count,
      "src/count.test.js": `jest.mock("./db", () => ({ all: () => [1] }));
it("counts", () => expect(require("./count").count()).toBeOne());`,
    }),
    ...classOf({
      right: { "src/count.js": count, "src/db.js": "" },
      wrong: { "src/count.js": `${count}\nexports.count = () => 0;`, "src/db.js": "" },
    }),
  });
  const before = contentsOf(join(cwd, "project"));
  expect(await adopt(cwd)).toMatch(/Command +jest\n.*In a jail +1 test file.*moduleNameMapper/s);
  expect(contentsOf(join(cwd, "project"))).toEqual(before);
  expect(await scores(cwd)).toEqual({ right: "1/1", wrong: "0/1" });
});

it("takes a CommonJS project for mocha, and calls a JavaScript file by its name", async () => {
  const cwd = installedCourse({
    ...inside("project", {
      ...manifest("mocha", ["mocha"]),
      "lib/index.js": 'exports.double = require("./double-test");',
      "lib/double-test.js": "module.exports = (n) => 2 * n;",
      "test/cases.json": "[1, 2]",
      "test/doubling.js": `const assert = require("assert");
const { double } = require("../lib");
describe("double", function () {
  for (const n of require("./cases.json")) it("of " + n, () => assert.strictEqual(double(n), n + n));
});`,
    }),
    ...classOf({ squares: { "lib/index.js": SQUARE } }),
    "work/notes.js": "",
  });
  expect(await adopt(cwd)).toMatch(
    /Command +mocha\n.*\n.*files +lib\/double-test.js, lib\/index.js/,
  );
  expect(await scores(cwd)).toEqual({ squares: "1/2" });
  const { stdout, stderr } = await gradebox(["check", "hw", "work"], { cwd });
  expect(stdout + stderr).toContain("index.js was not handed in.");
  await gradebox(["init", "hw", "kit"], { cwd });
  expect(JSON.parse(read(cwd, "kit/package.json")).type ?? "commonjs").toBe("commonjs");
});

it("takes any command that writes JUnit XML", async () => {
  const cwd = scratchFolder({
    ...inside("project", {
      ...manifest("sh run.sh"),
      "double.js": DOUBLE,
      "test/run.js": `const { double } = require("../double.js");
const cases = [2, 3].map((n) =>
  \`<testcase name="of \${n}" file="test/run.js">\${double(n) === n + n ? "" : "<failure/>"}</testcase>\`);
require("fs").writeFileSync("out.xml", \`<testsuite>\${cases.join("")}</testsuite>\`);`,
    }),
    ...classOf({ squares: { "double.js": SQUARE } }),
  });
  await adopt(cwd, "--command", "node test/run.js", "--junit", "out.xml");
  expect(await scores(cwd)).toEqual({ squares: "1/2" });
});

it("provides a script that the command starts, if the starter has it whole", async () => {
  const writing = (n) => `require("fs").writeFileSync("wanted.txt", "${n}");`;
  const given = {
    ...manifest("node prepare.js && node --test", ["express"]),
    "prepare.js": `require("express");\n${writing(6)}`,
    "double.test.js": nodeTests(
      "./double.js",
      'it("of 3", () => equal(f.double(3), require("fs").readFileSync("wanted.txt", "utf8")));',
    ),
  };
  const cwd = installedCourse({
    ...inside("project", { ...given, "double.js": DOUBLE }),
    ...inside("start", { ...given, "double.js": STUB }),
    ...classOf({
      right: { "double.js": DOUBLE },
      edits: { "double.js": SQUARE, "prepare.js": writing(9) },
    }),
  });
  expect(await adopt(cwd, "--starter", "start")).toMatch(/Provided +prepare.js\n/);
  expect(await scores(cwd)).toEqual({ right: "1/1", edits: "0/1" });
});

it("gives the runner a test that needs more memory than the isolate has", async () => {
  // A few huge arrays could come and go between two of V8's looks at the limit.
  const table = "exports.table = (n) => Array.from({ length: n }, () => new Array(1e4).fill(0.5));";
  const cwd = scratchFolder({
    ...inside("project", {
      "table.js": table,
      "table.test.js": nodeTests(
        "./table.js",
        'it("is long", () => equal(f.table(1e4).length, 1e4));',
      ),
    }),
    "class/right/table.js": table,
  });
  expect(await adopt(cwd)).toMatch(/In a jail +1 test file, because of the limit/);
  expect(await scores(cwd)).toEqual({ right: "1/1" });

  writeFiles(cwd, { "hw/grader.ts": read(cwd, "hw/grader.ts").replace(/command: .*/, "") });
  const { stderr } = await gradebox(["check", "hw", "class/right"], { cwd });
  expect(stderr).toMatch(/is long.*Raise the assignment's "limits"/s);
});

it("gives the runner a test that reads a function's text, which has no comments in the isolate", async () => {
  const bare = 'it("has no comment", () => equal(String(f.double).includes("//"), false));';
  const cwd = scratchFolder({
    ...inside("project", { ...DOUBLING, "double.test.js": nodeTests("./double.js", OF_3, bare) }),
    ...classOf({
      comments: { "double.js": "exports.double = (n) => {\n// Twice\nreturn 2 * n; };" },
    }),
  });
  expect(await adopt(cwd)).toContain("because of tests that read a function's text");
  expect(await scores(cwd)).toEqual({ comments: "1/2" });
});

describe("answers that lie apart from the stubs", () => {
  const exercise = (name, stub) =>
    inside(`project/exercises/${name}`, {
      [`${name}.js`]: stub,
      ".meta/proof.ci.js": DOUBLE,
      [`${name}.test.js`]: nodeTests(`./${name}.js`, OF_2, OF_3.replace("it(", "it.skip(")),
    });

  it("make a part of each exercise of a practice track, whose skipped tests count", async () => {
    const cwd = scratchFolder({
      ...inside("project", manifest("node --test")),
      ...exercise("twice", STUB),
      ...exercise("twofold", "exports.double = () => {};\n"),
      ...classOf({ half: { "twice/twice.js": DOUBLE, "twofold/twofold.js": SQUARE } }),
    });
    const made = await gradebox(["new", "hw", "--from", "project/exercises"], { cwd });
    expect(made.stdout, made.stderr).toContain("The tests that are marked as skipped count too.");
    expect(made.stdout).toContain("An untouched starter already passes 1 test:\n  twice: of 2\n");
    expect(read(cwd, "hw/starter/exercises/twice/twice.js")).toBe(STUB);
    const { stdout } = await gradebox(["grade", "hw", "class", "--without-jail"], { cwd });
    expect(stdout).toMatch(/^Student +twice +twofold +Checks\/4.*\nhalf +2 +1 +3 /);
  });

  it("give way to a solution in the stub's place, which students do not get", async () => {
    const own = "exports.double = (n) => n + n;\n";
    const cwd = scratchFolder({
      ...inside("project", manifest("node --test")),
      ...exercise("twice", own),
    });
    await adopt(cwd);
    expect(read(cwd, "hw/solution/exercises/twice/twice.js")).toBe(own);
    expect(Object.keys(contentsOf(join(cwd, "hw/starter")))).toEqual(["README.md"]);
  });

  it("are named with --solution, and stay out of the starter", async () => {
    const cwd = scratchFolder({
      ...inside("project", { ...DOUBLING, "double.js": STUB, "staff/double.js": DOUBLE }),
      ...classOf({ untouched: { "double.js": STUB }, right: { "double.js": DOUBLE } }),
    });
    expect((await tryAdopting(cwd)).stderr).toContain("name them with --solution");
    await adopt(cwd, "--solution", "project/staff");
    expect(Object.keys(contentsOf(join(cwd, "hw/starter")))).toEqual(["README.md", "double.js"]);
    expect(await scores(cwd)).toEqual({ untouched: "1/2", right: "2/2" });
  });

  it("find a stub that lies deeper, and bring their own files along", async () => {
    const cwd = scratchFolder(
      inside("project", {
        ...manifest("node --test"),
        "double.test.js": nodeTests("./src/double.js", OF_2, OF_3),
        "src/double.js": STUB,
        "solution/double.js": 'module.exports = require("./core.js");',
        "solution/core.js": DOUBLE,
      }),
    );
    await adopt(cwd);
    expect(read(cwd, "hw/solution/src/core.js")).toBe(DOUBLE);
  });
});

it("refuses a solution that fails a test, until that test is left out by name", async () => {
  const cwd = scratchFolder({
    ...inside("project", { ...DOUBLING, "double.js": SQUARE }),
    ...classOf({ squares: { "double.js": SQUARE } }),
  });
  const { code, stderr } = await tryAdopting(cwd);
  expect([code, stderr]).toEqual([2, expect.stringMatching(/test.js > of 3\n.*--leave-out/s)]);
  expect(await adopt(cwd, "--leave-out", "of 3")).toMatch(/Left out +of 3\n/);
  expect(await scores(cwd)).toEqual({ squares: "1/1" });
});

const withTest = (line) => ({
  ...DOUBLING,
  "double.test.js": nodeTests("./double.js", OF_2, line),
});

it.each([
  ["no test script", { "double.js": DOUBLE }, 'has no package.json with a "test" script'],
  ["no tests", { ...manifest("node --test"), "double.js": DOUBLE }, "reported no tests"],
  [
    "a runner that is not installed",
    { ...DOUBLING, ...manifest("jest", ["jest"]) },
    'needs jest, which is not installed. Run "npm install" in',
  ],
  [
    "titles that change",
    withTest("it(`of ${Math.random()}`, () => {});"),
    "does not pass the same tests on every run",
  ],
  [
    "a name to leave out that fits nothing",
    { ...DOUBLING, "double.js": SQUARE },
    '--leave-out names "of 4"',
    ["--leave-out", "of 4"],
  ],
  [
    "a solution for a starter",
    DOUBLING,
    "Students would have nothing to write",
    ["--starter", "project"],
  ],
  [
    "a broken tsconfig.json",
    { ...DOUBLING, "tsconfig.json": "{ compilerOptions: " },
    "tsconfig.json is not valid JSON",
  ],
])(
  "refuses a project with %s, and leaves nothing behind",
  async (_, files, message, flags = []) => {
    const cwd = scratchFolder(inside("project", files));
    const { code, stderr } = await tryAdopting(cwd, ...flags);
    expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
    expect(stderr).not.toContain(".gradebox-new-");
    expect([existsSync(join(cwd, "hw")), readdirSync(cwd)]).toEqual([false, ["project"]]);
  },
);

it("asks for an install where a project has only some of its packages, and the course the rest", async () => {
  const cwd = installedCourse(
    inside("project", {
      ...DOUBLING,
      ...manifest("node --test", ["lodash", "two"]),
      ...inside("node_modules/two", packageOf("two", "1.0.0", "module.exports = 2;")),
      "double.js": 'exports.double = (n) => require("two") * n;',
    }),
  );
  expect((await tryAdopting(cwd)).stderr).toContain("needs lodash, which is not installed");
});
