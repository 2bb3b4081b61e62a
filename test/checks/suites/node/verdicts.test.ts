import { describe, expect, it } from "vitest";
import { folderJail } from "../../../../src/sandbox/jail/folder-jail.js";
import { run as runInIsolate } from "../project.js";
import {
  causes,
  engineWith,
  failureOf,
  NAMES,
  passedDirectly,
  projectFor,
  RUNNERS,
  suiteOf,
} from "./runners.js";

const TESTS = `let count = 0;
it("doubles", () => { expect(f.double(2)).SAME(4); });
describe("group", () => {
  beforeEach(() => { count++; });
  it("lists", () => {
    expect(f.list()).EQUAL([1, 2]);
  });
  it("twin", () => { expect(count).SAME(2); });
  it("twin", async () => { expect(await f.later()).SAME(1); });
  it.skip("skipped", () => { expect(f.double(0)).SAME(0); });
  describe("inner", () => {
    for (const n of [0, 1])
      it(\`row \${n}\`, () => { expect(f.double(n)).SAME(n + n); });
  });
});
describe("prepared", () => {
  before(() => { f.prepare(); });
  it("after a hook", () => {});
});
describe("closed", () => {
  after(() => { f.prepare(); });
  it("before a hook", () => {});
});`;
const RIGHT = `export const double = (n) => n * 2;
export const list = () => [1, 2];
export const later = async () => 1;
export const prepare = () => {};`;
const WRONG = `export const double = (n) => (console.log("given", n), n * 3);
export const list = () => [1, 3];
export const later = async () => {
  return null.length;
};
export const prepare = () => { throw new RangeError("not ready"); };`;

const withoutOutcomes = ({ tests }) => tests.map(({ id, titles, line }) => ({ id, titles, line }));

describe.each(NAMES)("under %s", (runner) => {
  let made;
  const suite = () => (made ??= suiteOf(runner, TESTS, RIGHT));

  it("a plain project has no differences, and the isolate's ids and lines", async () => {
    const { survey } = await suite();
    expect(survey).toMatchObject({ differences: [], setup: [], settings: {} });
    const { "f.js": code, "test/a.test.js": tests } = projectFor(runner, TESTS, RIGHT).files;
    const isolated = await runInIsolate(runner, { "test/a.test.js": tests }, { "f.js": code });
    expect(withoutOutcomes(survey.results["test/a.test.js"])).toEqual(withoutOutcomes(isolated));
    expect(causes(survey)).toEqual(causes({ results: { isolated } }));
    expect(JSON.stringify(survey)).not.toMatch(/gradebox|\/tmp\//);
  });

  it("wrong work gets the runner's own verdicts, and each failure is explained", async () => {
    const outcome = await (await suite()).run(WRONG);
    const { tests, teardownFailure } = outcome.results["test/a.test.js"];
    const passed = tests
      .filter((test) => test.outcome.kind === "passed")
      .map(({ titles }) => titles.at(-1));
    expect(passed).toEqual(passedDirectly(runner, projectFor(runner, TESTS, WRONG)));
    expect(outcome.forgeries).toEqual([]);
    expect(failureOf(outcome, "doubles")).toMatchObject({
      cause: { kind: "assertion" },
      ...{ expected: "4", actual: "6", printed: "given 2\n", location: undefined },
      test: { file: "test/a.test.js", line: 3, name: "doubles" },
    });
    expect(failureOf(outcome, "group > lists")).toMatchObject({
      expected: "[ 1, 2 ]",
      actual: "[ 1, 3 ]",
      test: { line: 7 },
      printed: undefined,
    });
    expect(failureOf(outcome, "group > twin (2)")).toMatchObject({
      reason: "Your code threw TypeError: Cannot read properties of null (reading 'length')",
      location: { file: "f.js", line: 4, source: "return null.length;" },
    });
    expect(failureOf(outcome, "prepared > after a hook").cause).toMatchObject({
      kind: "threw",
      name: "RangeError",
    });
    expect(teardownFailure.reason).toBe("Your code threw RangeError: not ready");
    expect(JSON.stringify(outcome)).not.toMatch(/gradebox|\/tmp\/|\\u001b/);
  });

  it("a file that does not load says why", async () => {
    const { run } = await suite();
    const [broken, ...lacking] = await Promise.all([
      run(`${RIGHT}\nconst = 1;`),
      ...["uuid/v4", "./gone.js"].map((name) =>
        run(`${RIGHT}\nimport more from "${name}"; more();`),
      ),
    ]);
    expect(failureOf(broken)).toMatchObject({
      cause: { kind: "syntax-error", file: "f.js" },
      location: { line: 5 },
    });
    expect(lacking.map((outcome) => failureOf(outcome))).toMatchObject(
      ["uuid/v4", "./gone.js"].map((specifier) => ({
        cause: { kind: "unresolved-import", specifier },
        location: { line: 5 },
      })),
    );
  });

  it("another machine's survey serves, with no cache", async () => {
    const survey = JSON.parse(JSON.stringify((await suite()).survey));
    const { command } = RUNNERS[runner];
    const outcome = await engineWith().run(
      { runner, command },
      survey,
      projectFor(runner, TESTS, RIGHT),
      ["test/a.test.js"],
    );
    expect(outcome).toEqual({ results: survey.results, forgeries: [] });
  });

  it("flags, .only and a missing file stop no test, and runSkipped runs the skipped", async () => {
    const flags = {
      jest: "jest --bail --coverage --watchAll --reporters=default -- test/a test/b test/gone",
      vitest:
        "vitest --bail 1 --coverage --reporter verbose --allowOnly=false test/a test/b test/gone",
      mocha:
        "mocha --bail --forbid-only --parallel --reporter dot test/gone.js test/a.test.js test/b.test.js",
      "node:test":
        "node --test --test-only --experimental-test-coverage test/gone.js test/a.test.js test/b.test.js",
    };
    const tests = {
      a: `it("fails", () => { expect(1).SAME(2); });\nit.only("only", () => {});\nit.skip("skip", () => {});\ndescribe.skip("off", () => { it("inner", () => {}); });`,
      b: `describe.only("chosen", () => { it("one", () => {}); });\nit("other", () => {});`,
    };
    const { survey } = await suiteOf(runner, tests, RIGHT, {
      command: flags[runner],
      runSkipped: true,
    });
    expect(causes(survey)).toEqual({
      fails: "assertion",
      only: "passed",
      skip: "passed",
      "off > inner": "passed",
      "chosen > one": "passed",
      other: "passed",
    });
    expect(Object.values(survey.results).flatMap(({ focused }) => focused)).toEqual([
      { titles: ["only"], line: 3 },
      { titles: ["chosen"], line: 2 },
    ]);
  });
});

it.each(["jest", "vitest"])("%s writes no snapshot, even when told to", async (runner) => {
  const { survey } = await suiteOf(runner, `it("new", () => expect(1).toMatchSnapshot());`, RIGHT, {
    command: `${RUNNERS[runner].command} -u`,
  });
  expect(survey.results["test/a.test.js"].tests[0].outcome.kind).toBe("failed");
});

it.each(["jest", "vitest"])(
  "%s's tables and helpers have the isolate's ids and lines",
  async (runner) => {
    const tests = `it.each([
    [1, "a"],
    [2, "b"],
  ])("row %i %s", () => {});
  describe.each([{ n: 1 }])(
    "group $n",
    () => { it.todo("later"); },
  );
  const example = (title) =>
    it(title, () => {});
  example("helped");`;
    const { survey } = await suiteOf(runner, tests, RIGHT);
    const { "f.js": code, "test/a.test.js": text } = projectFor(runner, tests, RIGHT).files;
    const isolated = await runInIsolate(runner, { "test/a.test.js": text }, { "f.js": code });
    expect(survey.results["test/a.test.js"]).toEqual(isolated);
  },
);

it.each(NAMES)("%s gives the same results where no jail can be made", async (runner) => {
  const engine = engineWith({}, await folderJail("none", () => ({})));
  const outcome = await (await suiteOf(runner, TESTS, RIGHT, { engine })).run(WRONG);
  expect(outcome).toEqual(await (await suiteOf(runner, TESTS, RIGHT)).run(WRONG));
});

it("node:test's subtests follow their parent, with the isolate's ids", async () => {
  const tests = `it("outer", async (t) => {
    await t.test("same", () => {});
    await t.test("same", () => { expect(1).SAME(2); });
    await t.test("off", { skip: true }, () => {});
  });
  it("next", { todo: true }, () => { throw new Error("later"); });`;
  const { survey } = await suiteOf("node:test", tests, RIGHT);
  const { "f.js": code, "test/a.test.js": text } = projectFor("node:test", tests, RIGHT).files;
  const isolated = await runInIsolate("node:test", { "test/a.test.js": text }, { "f.js": code });
  expect(withoutOutcomes(survey.results["test/a.test.js"])).toEqual(withoutOutcomes(isolated));
  expect(causes(survey)).toEqual(causes({ results: { isolated } }));
});

it.concurrent.each(NAMES)(
  "%s gives each function of node:assert its own verdict",
  async (runner) => {
    const throwing = "() => { throw new Error('a'); }";
    const calls = {
      ok: ["1", "0"],
      "equal notEqual": ["1, '1'", "1, 2"],
      "strictEqual notStrictEqual": ["1, 1", "1, '1'"],
      "deepEqual notDeepEqual deepStrictEqual notDeepStrictEqual": ["[1], [1]", "[1], [2]"],
      "match doesNotMatch": ["'a', /a/", "'a', /b/"],
      "throws doesNotThrow": [throwing, "() => {}"],
      "rejects doesNotReject": [`async ${throwing}`, "async () => {}"],
    };
    const tests = Object.entries(calls).flatMap(([names, rows]) =>
      names
        .split(" ")
        .flatMap((name) =>
          rows.map((args, row) => `it("${name} ${row}", () => assert.${name}(${args}));`),
        ),
    );
    const text = `const assert = process.getBuiltinModule("node:assert");\n${tests.join("\n")}`;
    const verdicts = causes((await suiteOf(runner, text, "")).survey);
    const passed = Object.keys(verdicts).filter((id) => verdicts[id] === "passed");
    expect(passed).toHaveLength(tests.length / 2);
    expect(passed).toEqual(passedDirectly(runner, projectFor(runner, text, "")));
  },
);

it("fails every file of mocha's with the error of a helper that does not load", async () => {
  const more = { "test/helper.js": 'global.one = require("../f.js").one;' };
  const tests = { a: 'it("one", () => {});' };
  const { run } = await suiteOf("mocha", tests, "export const one = 1;", {
    more: { ...more, "test/a.test.js": 'it("one", () => one());' },
  });
  expect(causes(await run("export const one = (;"))).toEqual({ "test/a.test.js": "syntax-error" });
});

it("shows no two sides of a failure under vitest that compared none", async () => {
  const tests = `it("finds", () => { throw Object.assign(new Error("Not found"), { name: "TestingLibraryElementError", showDiff: true }); });`;
  const failure = failureOf((await suiteOf("vitest", tests, "")).survey, "finds");
  expect([failure.reason, failure.expected]).toEqual(["Not found", undefined]);
});
