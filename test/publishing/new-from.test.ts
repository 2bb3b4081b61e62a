import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { contentsOf } from "../../src/base/storage/folders.js";
import { gradebox, gradeboxJson } from "../support/cli.js";
import { scratchFolder } from "../support/folders.js";
import { classOf, inside, ORDER, STACK, testFile } from "../support/stack-project.js";

const adopt = (cwd, ...more) => gradebox(["new", "hw", "--from", "project", ...more], { cwd });

async function scores(cwd) {
  const { students } = await gradeboxJson(["grade", "hw", "class"], { cwd });
  return Object.fromEntries(
    students.map(({ id, score, maxScore }) => [id, `${score}/${maxScore}`]),
  );
}

const packageOf = (name, version, main, dependencies) => ({
  "package.json": JSON.stringify({ name, version, dependencies }),
  "index.js": main,
});

it("takes a project's packages, data, setup, aliases and starter, and runs none of its config", async () => {
  const greet = `import { readFileSync } from "node:fs";
import shout from "shout";
import { comma } from "@/marks";
export const greet = (name: string) => shout(readFileSync("data/word.txt", "utf8") + comma + name);`;
  const given = {
    "src/marks.ts": 'export const comma = ", ";',
    "src/greet.test.ts": `import { greet } from "@/greet";
it("greets", () => expect(greet("a")).toBeLoud("HI, A!"));
it("draws", () => { document.body.innerHTML = greet("a"); });`,
  };
  const cwd = scratchFolder({
    ...inside("project", {
      ...given,
      "package.json": JSON.stringify({ scripts: { test: "jest" }, dependencies: { shout: "1" } }),
      "jest.config.js": `require("fs").writeFileSync(__dirname + "/ran", "");
module.exports = {
  // clearMocks: true,
  setupFilesAfterEnv: ["<rootDir>/jest.setup.js"] };`,
      "jest.setup.js": `expect.extend({ toBeLoud: (a, b) => ({ pass: a === b, message: () => a }) });`,
      "tsconfig.json":
        '{ // Short names\n "compilerOptions": { "paths": { "@/*": ["./src/*"], } } }',
      "src/greet.ts": greet,
      "src/more.test.ts":
        'import { greet } from "./greet";\nit("more", () => expect(greet("")).toBe("HI, !"));',
      "src/server.ts": 'import express from "express";\nexport const app = express();',
      "test/server.test.ts":
        'import { app } from "../src/server";\nit("serves a page", () => app);',
      "data/word.txt": "hi",
      ...inside(
        "node_modules/shout",
        packageOf(
          "shout",
          "1.0.0",
          'module.exports = (text) => text.toUpperCase() + require("bang");',
          { bang: "2" },
        ),
      ),
      ...inside(
        "node_modules/shout/node_modules/bang",
        packageOf("bang", "2.0.0", 'module.exports = "!";'),
      ),
      ...inside("node_modules/bang", packageOf("bang", "1.0.0", 'module.exports = "?";')),
    }),
    ...inside("start", { ...given, "src/greet.ts": "export {};", "package.json": "{}" }),
    ...classOf({
      right: { "src/greet.ts": greet, "src/marks.ts": 'export const comma = "edited";' },
      quiet: { "src/greet.ts": greet.replace("shout(", "(") },
    }),
  });
  const before = contentsOf(join(cwd, "project"));
  const { code, stdout, stderr } = await adopt(cwd, "--starter", "start");
  expect([code, stderr]).toEqual([0, ""]);
  expect(contentsOf(join(cwd, "project"))).toEqual(before);
  for (const line of [
    /Runner +jest/,
    /Hidden tests +src\/more.test.ts\n/,
    /Setup files +jest.setup.js/,
    /Students' files +src\/greet.ts\n/,
    /Provided +src\/marks.ts/,
    /Packages +shout\n/,
    /Data files +data\/word.txt/,
    /needs a server for express:\n +"serves a page"/,
    /needs .*DOM.*\n +"draws" \(src\/greet.test.ts:3\)/,
  ])
    expect(stdout).toMatch(line);
  const grader = readFileSync(join(cwd, "hw", "grader.ts"), "utf8");
  expect(grader).toContain('"src/greet.test.ts > draws"');
  expect(grader).not.toContain("clearMocks");
  rmSync(join(cwd, "project"), { recursive: true });
  expect(await scores(cwd)).toEqual({ right: "2/2", quiet: "0/2" });
});

it("takes a CommonJS project for mocha", async () => {
  const cwd = scratchFolder({
    ...inside("project", {
      "package.json": JSON.stringify({ scripts: { test: "mocha" } }),
      "lib/index.js": 'exports.double = require("./double-test");',
      "lib/double-test.js": "module.exports = (n) => 2 * n;",
      "test/cases.json": "[1, 2]",
      "test/doubling.js": `const assert = require("assert");
const { double } = require("../lib");
describe("double", function () {
  for (const n of require("./cases.json")) it("of " + n, () => assert.strictEqual(double(n), n + n));
});`,
    }),
    ...classOf({ squares: { "lib/index.js": "exports.double = (n) => n * n;" } }),
  });
  expect((await adopt(cwd)).stdout).toMatch(
    /Runner +mocha\n.*\n.*files +lib\/double-test.js, lib\/index.js/,
  );
  expect(await scores(cwd)).toEqual({ squares: "1/2" });
});

it("keeps a test that mocks its database away, and calls a JavaScript file by its name", async () => {
  const cwd = scratchFolder({
    ...inside("project", {
      "package.json": JSON.stringify({ scripts: { test: "jest" }, dependencies: { pg: "8" } }),
      "db.js": 'const pool = new (require("pg").Pool)(); exports.all = () => pool.query("");',
      "count.js": 'exports.count = () => require("./db").all().length;',
      "count.test.js": `jest.mock("./db", () => ({ all: () => [1] }));
it("counts", () => expect(require("./count").count()).toBe(1));`,
    }),
    "work/notes.js": "",
  });
  expect((await adopt(cwd)).stdout).toMatch(/Checks +1\b/);
  const { stdout, stderr } = await gradebox(["check", "hw", "work"], { cwd });
  expect(stdout + stderr).toContain("count.js was not handed in.");
  await gradebox(["init", "hw", "kit"], { cwd });
  expect(JSON.parse(readFileSync(join(cwd, "kit/package.json"), "utf8")).type).toBe("commonjs");
});

describe("an exercise of a practice track", () => {
  const exercise = (first) => ({
    ...inside("project", {
      "twice.ts": "export const twice = (n: number) => 4;",
      ".meta/proof.ci.ts": "export const twice = (n: number) => 2 * n;",
      "twice.test.ts": `import { it, xit, expect } from "@jest/globals";
import { twice } from "./twice.ts";
${first}("of 2", () => expect(twice(2)).toBe(4));
xit("of 3", () => expect(twice(3)).toBe(6));`,
    }),
    ...classOf({ squares: { "twice.ts": "export const twice = (n: number) => n * n;" } }),
  });

  it("is graded by the tests that are on, and tells of the option", async () => {
    const cwd = scratchFolder(exercise("it"));
    expect((await adopt(cwd)).stdout).toMatch(/1 test is skipped.*runSkipped: true/);
    expect(readFileSync(join(cwd, "hw/starter/twice.ts"), "utf8")).toContain("=> 4");
    expect(await scores(cwd)).toEqual({ squares: "1/1" });
  });

  it("keeps a solution in the stub's place from students, and names a broken config", async () => {
    const cwd = scratchFolder({
      ...exercise("it"),
      "project/twice.ts": "export const twice = (n: number) => n + n; // Implemented.",
      "project/tsconfig.json": "{ compilerOptions: ",
    });
    expect((await adopt(cwd)).stdout).toContain("tsconfig.json has a syntax error");
    expect(readFileSync(join(cwd, "hw/solution/twice.ts"), "utf8")).toContain("n + n");
    expect(existsSync(join(cwd, "hw/starter/twice.ts"))).toBe(false);
  });

  it("gets the option if every test is skipped", async () => {
    const cwd = scratchFolder(exercise("xit"));
    expect((await adopt(cwd)).stdout).toContain("so the suite has runSkipped: true");
    expect(await scores(cwd)).toEqual({ squares: "1/2" });
  });
});

it("raises the limits for a test that the solution cannot pass within the usual ones", async () => {
  const table =
    "export const table = (n) => Array.from({ length: n }, (_, i) => ({ i, of: [i] }));";
  const cwd = scratchFolder({
    ...inside("project", {
      "table.js": table,
      "table.test.js": `import { table } from "./table.js";
it("is short", () => expect(table(2).length).toBe(2));
it("is long", () => expect(table(1.5e6).length).toBe(1.5e6));`,
    }),
    "class/right/table.js": table,
  });
  expect((await adopt(cwd)).stdout).toContain("grader.ts raises the limits");
  expect(await scores(cwd)).toEqual({ right: "2/2" });

  const grader = join(cwd, "hw", "grader.ts");
  writeFileSync(grader, readFileSync(grader, "utf8").replace(/limits: .*/, ""));
  const { stderr } = await gradebox(["check", "hw", "class/right"], { cwd });
  expect(stderr).toMatch(/"is long".* is left out.*Raise the assignment's "limits"/s);
});

it.each([
  ["no tests", { "src/stack.ts": STACK }, "There are no tests in"],
  [
    "a package that is not installed",
    {
      "package.json": JSON.stringify({ dependencies: { absent: "1" } }),
      "src/stack.ts": `import "absent";\n${STACK}`,
      "test/stack.test.ts": testFile(ORDER),
    },
    'absent, which is not installed. Run "npm install" in',
  ],
  [
    "a stub for a solution",
    { "src/stack.ts": "export class Stack {}", "test/stack.test.ts": testFile(ORDER) },
    '"pops the newest" (test/stack.test.ts:4): the solution fails it',
  ],
])("refuses a project with %s, and leaves nothing behind", async (_, files, message) => {
  const cwd = scratchFolder(inside("project", files));
  const { code, stderr } = await adopt(cwd);
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect([existsSync(join(cwd, "hw")), readdirSync(cwd)]).toEqual([false, ["project"]]);
});
