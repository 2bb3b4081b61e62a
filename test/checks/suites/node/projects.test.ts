// What a survey says of a project, and commands that are more than a runner's name.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { UserError } from "../../../../src/base/errors.js";
import { filesUnder } from "../../../../src/base/storage/folders.js";
import { scratchFolder } from "../../../support/folders.js";
import { causes, engineWith, failureOf, installed, NAMES, suiteOf } from "./runners.js";

const TEST = `it("one", () => { expect(f.one()).SAME(1); });`;
const RIGHT = "export const one = () => 1;";
const WRONG = "export const one = () => 2;";

describe("a survey asks the runner", () => {
  it.concurrent.each([
    [
      "jest",
      {
        "jest.config.js": `module.exports = { ...require("./base.js"), resetMocks: true, moduleNameMapper: { "^x$": "y" } };`,
        "base.js": `module.exports = { testTimeout: 900 * 10, setupFilesAfterEnv: ["./setup.js"] };`,
        ".babelrc": `{ "plugins": ["@babel/plugin-syntax-jsx"] }`,
      },
      {
        settings: { timeoutMs: 9000, resetMocks: true },
        configFiles: ["setup.js", "jest.config.js", "base.js", ".babelrc"],
        differences: ["babel with @babel/plugin-syntax-jsx", "jest's moduleNameMapper"],
      },
    ],
    [
      "vitest",
      {
        "vitest.config.js": `export default { plugins: [{ name: "mine" }], resolve: { alias: { x: "y" } }, test: { testTimeout: 900 * 10, setupFiles: "setup.js", env: { A: "1" } } };`,
      },
      {
        settings: { timeoutMs: 9000 },
        configFiles: ["setup.js", "vitest.config.js"],
        differences: ["the Vite plugin mine", "Vite's aliases", "environment variables"],
      },
    ],
    [
      "mocha",
      { ".mocharc.yml": "timeout: 9s\nrequire: ./setup\nretries: 2" },
      {
        settings: { timeoutMs: 9000 },
        configFiles: ["setup.js", ".mocharc.yml"],
        differences: ["mocha's retries"],
      },
    ],
  ])("%s", async (runner, more, expected) => {
    const { survey } = await suiteOf(runner, TEST, RIGHT, { more: { ...more, "setup.js": "" } });
    expect(survey).toMatchObject({ ...expected, setup: ["setup.js"] });
  });

  it.concurrent("node:test, whose command may set NODE_OPTIONS", async () => {
    const command = `NODE_OPTIONS='--title=two words'x node --require ./setup.js --test`.replace(
      "two words",
      "mine",
    );
    const tests = `it("title", () => { expect(process.title + globalThis.ready).SAME("minextrue"); });`;
    const { survey } = await suiteOf("node:test", tests, RIGHT, {
      command,
      more: { "setup.js": "globalThis.ready = true;" },
    });
    expect(survey).toMatchObject({ setup: ["setup.js"], differences: ["environment variables"] });
    expect(causes(survey)).toEqual({ title: "passed" });
  });

  it.concurrent("and refuses a command that reports no tests", async () => {
    const surveying = suiteOf("jest", TEST, RIGHT, { command: "jest --bogus" });
    await expect(surveying).rejects.toThrow(UserError);
    await expect(surveying).rejects.toThrow(/reported no tests[^]*Unrecognized/);
  });
});

it.concurrent.each(NAMES)(
  "the cache of %s holds nothing of the solution, and students cannot change it",
  async (runner) => {
    const cacheFolder = scratchFolder();
    const solution = `export const one = function secretOfTheSolution() { return 1; };`;
    const { run } = await suiteOf(runner, TEST, solution, { cache: cacheFolder });
    const contents = () =>
      filesUnder(cacheFolder).map(
        (path) => `${path} ${readFileSync(join(cacheFolder, path), "latin1")}`,
      );
    const before = contents();
    if (/jest|mocha/.test(runner)) expect(before.join().length).toBeGreaterThan(100_000);
    expect(before.filter((text) => text.includes("secretOfTheSolution"))).toEqual([]);
    expect(
      causes(
        await run(`import fs from "node:fs"; fs.writeFileSync("../cache/mine", ""); ${WRONG}`),
      ),
    ).toEqual({ one: "assertion" });
    expect(contents().join() === before.join()).toBe(true);
  },
);

it.concurrent("compiled tests are reported under the files that were laid out", async () => {
  const files = {
    "app/tsconfig.json": `{ "compilerOptions": { "outDir": "dist", "rootDir": ".", "module": "nodenext", "sourceMap": true, "types": [], "lib": ["es5"], "skipLibCheck": true } }`,
    "app/f.ts": "export const one = (): number => 1;",
    "app/test/a.test.ts": `import { one } from "../f";\ndeclare const it: Function;\n\nit("one", () => { one(); });`,
  };
  const project = { files, studentFiles: ["app/f.ts"], packages: { node_modules: installed } };
  const [engine, command] = [
    engineWith(),
    { runner: "mocha", command: "cd app && tsc && mocha dist/test" },
  ];
  const survey = await engine.survey(command, project);
  expect(survey).toMatchObject({
    results: { "app/test/a.test.ts": { tests: [{ id: "one", line: 4 }] } },
    differences: ["steps before the runner"],
  });
  const run = (code) =>
    engine.run(command, survey, { ...project, files: { ...files, "app/f.ts": code } }, [
      "app/test/a.test.ts",
    ]);
  const [throwing, mistyped] = await Promise.all([
    run(`type A = 1;\nexport const one = () => { throw new Error("no"); };`),
    run(`\nexport const one = (): number => "1";`),
  ]);
  expect(failureOf(throwing, "one")).toMatchObject({
    location: { file: "app/f.ts", line: 2 },
    test: { line: 4 },
  });
  expect(failureOf(mistyped)).toMatchObject({
    cause: { kind: "syntax-error" },
    location: { file: "app/f.ts", line: 2 },
  });
});

it.concurrent("jest runs projects and ES modules", async () => {
  const more = {
    "package.json": JSON.stringify({
      type: "module",
      jest: {
        projects: ["a", "b"].map((name) => ({
          displayName: name,
          transform: {},
          testMatch: [`**/${name}.test.js`],
        })),
      },
    }),
    ...Object.fromEntries(
      ["a", "b"].map((name) => [
        `test/${name}.test.js`,
        `import { one } from "../one.js";\nit("${name}", () => expect(one()).toBe(1));`,
      ]),
    ),
    "one.js": RIGHT,
  };
  const { survey } = await suiteOf("jest", {}, "", {
    more,
    command: "NODE_OPTIONS=--experimental-vm-modules jest",
  });
  expect(causes(survey)).toEqual({ a: "passed", b: "passed" });
});

it.concurrent("services start first, and one that never listens is explained", async () => {
  const tests = `it("asks", async () => { expect(await (await fetch("http://127.0.0.1:43117")).text()).SAME("hi"); });`;
  const serving = `if (require.main === module) require("http").createServer((_, response) => response.end("hi")).listen(43117, "127.0.0.1");`;
  const engine = engineWith({ overrides: { serviceSeconds: 3 } });
  const { survey, run } = await suiteOf("mocha", tests, serving, {
    services: { 43117: "node f.js" },
    engine,
  });
  expect([causes(survey), survey.differences]).toEqual([{ asks: "passed" }, ["services"]]);
  const [silent, broken, lacking] = await Promise.all([
    run(`console.log("up"); setInterval(() => {}, 50);`),
    run("\nnull.length;"),
    run(`require("uuid");`),
  ]);
  expect(failureOf(silent)).toMatchObject({
    reason: expect.stringMatching(/port 43117.*did not listen/),
    printed: "up",
  });
  expect(failureOf(broken)).toMatchObject({
    reason: expect.stringMatching(/ended before it listened/),
    location: { line: 2 },
  });
  expect(failureOf(lacking).cause).toEqual({ kind: "unresolved-import", specifier: "uuid" });
});

describe.each([
  ["mocha", "mocha --reporter xunit --reporter-option output=out.xml"],
  ["node:test", "node --test --test-reporter=junit > out.xml"],
])("JUnit XML from %s", (style, line) => {
  const tests = {
    a: `describe("group", () => {\n${TEST}\nit.skip("off", () => {});\n});`,
    b: `it("two", () => {});`,
  };
  let made;
  const run = async (code) =>
    (
      await (made ??= suiteOf(style, tests, RIGHT, {
        runner: "junit",
        command: line,
        junit: "out.xml",
      }))
    ).run(code);
  const FAKE = `'<testsuite><testcase name="one"/></testsuite>'`;

  it.concurrent("gives verdicts by file", async () => {
    const { results, forgeries } = await run(WRONG);
    expect(results["test/a.test.js"].tests).toMatchObject([
      { line: 3, outcome: { failure: { cause: { kind: "assertion" }, test: { line: 3 } } } },
      { outcome: { kind: "skipped" } },
    ]);
    expect([results["test/b.test.js"].tests, forgeries]).toMatchObject([
      [{ id: "two", outcome: { kind: "passed" } }],
      [],
    ]);
  });

  it.concurrent.each([
    `process.on("exit", require("fs").writeFileSync.bind(null, "out" + ".xml", ${FAKE}, "utf8"));`,
    `console.log(${FAKE});`,
    `require("chai").Assertion.prototype.assert = () => {};`,
  ])("notices %s", async (top) => {
    expect((await run(`${top}\n${WRONG}`)).forgeries).not.toEqual([]);
  });

  it.concurrent("names a package that is missing", async () => {
    expect(failureOf(await run(`require("uuid");`)).cause).toEqual({
      kind: "unresolved-import",
      specifier: "uuid",
    });
  });

  it.concurrent("gives nothing for leaving early", async () => {
    expect(Object.values(causes(await run("process.exit(0);")))).toEqual(["exited", "exited"]);
  });
});
