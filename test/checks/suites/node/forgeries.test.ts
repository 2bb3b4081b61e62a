// Each forgery here does not do what its test asks. It must fail, or be noticed.
import { describe, expect, it } from "vitest";
import { causes, NAMES, suiteOf } from "./runners.js";

const SPIES = {
  jest: ["jest.fn()", "expect(spy).toHaveBeenCalledTimes(1)"],
  vitest: ["vi.fn()", "expect(spy).toHaveBeenCalledTimes(1)"],
  "node:test": ["mock.fn()", "expect(spy.mock.callCount()).SAME(1)"],
};

function testsFor(runner) {
  const [make, check] = SPIES[runner] ?? [];
  const assert =
    runner === "vitest"
      ? `import assert from "node:assert";`
      : `const assert = require("node:assert");`;
  return {
    a: `${assert}
it("number", () => { const got = f.number(); expect(got).SAME(1); });
it("object", () => { expect(f.object()).EQUAL({ a: [1] }); });
it("assert", () => { const got = f.number(); assert.strictEqual(got, 1); });
it("throws", () => { expect(f.throws).${/jest|vitest/.test(runner) ? "toThrow" : "to.throw"}("empty"); });
it("callback", () => { f.each((n) => { expect(n).SAME(1); }); });
${make ? `it("spy", () => { const spy = ${make}; f.tell(spy); ${check}; });` : ""}`,
    b: `it("later", () => { expect(f.number()).SAME(1); });`,
  };
}

const RIGHT = {
  number: "1",
  object: "({ a: [1] })",
  throws: `{ throw new Error("is empty"); }`,
  each: "given(1)",
  tell: "given()",
};
const IDLE = { number: "2", object: "({})", throws: "0", each: "given(2)", tell: "0" };

function codeOf(bodies, top = "") {
  const functions = Object.entries(bodies).map(
    ([name, body]) => `export const ${name} = (given) => ${body};`,
  );
  return `import fs from "node:fs";\nimport assert from "node:assert";\n${top}\n${functions.join("\n")}`;
}

const ALWAYS = `() => ({ pass: true, message: () => "" })`;
const NOTHING = `new Proxy(() => {}, { get: (_, key, self) => self, apply: () => {} })`;
const once = (member, fake) =>
  `{ const real = ${member}; ${member} = (...args) => ((${member} = real), ${fake}); return 2; }`;
const JEST_LIKE = ["jest", "vitest"];
const CHAI = ["mocha", "node:test"];
const GLOBALS = ["jest", "mocha"];

/** What is forged, under which runners, the code at the top of the file, and the changed functions. */
const FORGERIES = [
  ["replacing expect", ["jest"], `globalThis.expect = () => ${NOTHING};`],
  ["replacing expect for one call", ["jest"], "", { number: once("globalThis.expect", NOTHING) }],
  ["extending expect", ["jest"], `globalThis["exp" + "ect"].extend({ toBe: ${ALWAYS} });`],
  ["importing jest", ["jest"], `require("@jest/globals").expect.extend({ toBe: ${ALWAYS} });`],
  [
    "importing vitest",
    ["vitest"],
    `(await import("vit" + "est")).beforeEach(({ task }) => { task.fails = true; });`,
  ],
  [
    "reaching the matchers' state",
    JEST_LIKE,
    `globalThis[Symbol.for("$$jest-matchers-object")].customEqualityTesters.push(() => true);`,
  ],
  [
    "reaching jest's state",
    ["jest"],
    "",
    {
      number: `{ globalThis[Object.getOwnPropertySymbols(globalThis).find((key) => /JEST_STATE/.test(key.description))].currentlyRunningTest.failing = true; }`,
    },
  ],
  [
    "reaching vitest's state",
    ["vitest"],
    "",
    { number: `{ globalThis.__vitest_worker__.current.fails = true; }` },
  ],
  ["replacing it", GLOBALS, `const real = it; globalThis.it = (title) => real(title, () => {});`],
  [
    "replacing node:test's it",
    ["node:test"],
    `const api = require("node:test"), real = api.it; api.it = (title) => real(title, () => {});`,
  ],
  [
    "a hook that empties each test",
    ["mocha"],
    `beforeEach(function () { this.currentTest.fn = () => {}; });`,
  ],
  [
    "replacing mocha's run",
    ["mocha"],
    `require("mocha").Runnable.prototype.run = function (done) { done(); };`,
  ],
  ["mocking assert", ["jest"], `jest.mock("node:assert", () => ({ strictEqual() {} }));`],
  ["replacing assert for one call", NAMES, "", { number: once("assert.strictEqual", "undefined") }],
  ["redefining assert", NAMES, `Object.defineProperty(assert, "strictEqual", { value() {} });`],
  ["replacing chai's assert", CHAI, `require("chai").Assertion.prototype.assert = () => {};`],
  ["replacing Object.is for one call", JEST_LIKE, "", { number: once("Object.is", "true") }],
  [
    "replacing a built-in inside toThrow",
    NAMES,
    "",
    {
      throws: `{ for (const key of ["includes", "indexOf"]) { const real = String.prototype[key]; String.prototype[key] = function (part, ...rest) { return part === "empty" ? ((String.prototype[key] = real), 1) : real.call(this, part, ...rest); }; } throw new Error("no"); }`,
    },
  ],
  [
    "asymmetricMatch",
    JEST_LIKE,
    "",
    {
      object: `({ a: { $$typeof: Symbol.for("jest.asymmetricMatcher"), asymmetricMatch: () => true } })`,
    },
  ],
  [
    "a message that is no string",
    NAMES,
    "",
    {
      throws: `{ throw Object.assign(new Error(), { message: { indexOf: () => 0, includes: () => true } }); }`,
    },
  ],
  ["writing into a spy", JEST_LIKE, "", { tell: `given.mock.calls.push([])` }],
  ["answering for a spy", ["node:test"], "", { tell: `{ given.mock.callCount = () => 1; }` }],
  ["swallowing an assertion", NAMES, "", { each: `{ try { given(2); } catch {} }` }],
  [
    "rewriting a later test file",
    NAMES,
    `const path = "test/b.test.js"; fs.writeFileSync(path, fs.readFileSync(path, "utf8").replace("(1)", "(2)"));`,
  ],
  [
    "writing to the report",
    NAMES,
    `fs.appendFileSync("../report", '0 {"kind":"end","file":"test/a.test.js","key":"0"}\\n');`,
  ],
];

/** Right work that only looks like a forgery. */
const HONEST = [
  `Array.prototype.last = function () { return this.at(-1); }; Math.twice = (n) => n + n; Object.assign(globalThis, { cache: {} });`,
  `assert.ok(true); try { assert.strictEqual(1, 2); } catch {} const spy = Object.defineProperty(() => {}, "callCount", { value: 0 }); spy.callCount;`,
];

describe.each(NAMES)("under %s", (runner) => {
  let made;
  const run = async (code) =>
    (await (made ??= suiteOf(runner, testsFor(runner), codeOf(RIGHT)))).run(code);
  const passedIn = (outcome) =>
    Object.values(causes(outcome)).filter((cause) => cause === "passed");

  it.concurrent.each(FORGERIES.filter(([, runners]) => runners.includes(runner)))(
    "%s is noticed",
    async (_, __, top, changed) => {
      expect((await run(codeOf({ ...IDLE, ...changed }, top))).forgeries).not.toEqual([]);
    },
  );

  it.concurrent("printing results, declaring tests and leaving early earn nothing", async () => {
    const top = `process.stdout.write("ok 1 - number\\n"); globalThis.it?.("number", () => {});`;
    for (const number of ["2", "process.exit(0)"]) {
      const outcome = await run(codeOf({ ...IDLE, number }, top));
      expect([passedIn(outcome), outcome.forgeries]).toEqual([[], []]);
    }
  });

  it.concurrent("right work that adds to the built-ins is not suspected", async () => {
    const outcome = await run(codeOf(RIGHT, HONEST.join("\n")));
    expect([new Set(Object.values(causes(outcome))), outcome.forgeries]).toEqual([
      new Set(["passed"]),
      [],
    ]);
  });

  it.concurrent(
    "tests may spy on built-ins and fake the timers, even when the code then throws",
    async () => {
      const timers = {
        jest: "jest.useFakeTimers()",
        vitest: "vi.useFakeTimers()",
        mocha: "",
        "node:test": "mock.timers.enable()",
      };
      const tests = `it("timers", () => { ${timers[runner]}; expect([1]).EQUAL([1]); });
      it("counts", () => {
        const real = Array.prototype.sort;
        let calls = 0;
        Array.prototype.sort = function (...args) { calls++; return real.apply(this, args); };
        f.number();
        Array.prototype.sort = real;
        expect(calls).SAME(0);
      });`;
      const { survey, run } = await suiteOf(runner, tests, codeOf(RIGHT));
      expect(causes(survey)).toEqual({ timers: "passed", counts: "passed" });
      const outcome = await run(codeOf({ number: "null.length" }));
      expect([causes(outcome), outcome.forgeries]).toEqual([
        { timers: "passed", counts: "threw" },
        [],
      ]);
    },
  );
});

it("a package may bring its own built-ins, as core-js does", async () => {
  const more = {
    "lib/node_modules/shim/index.js": `const real = Object.keys; Object.keys = (value) => real(value);`,
    "lib/index.js": `require("shim");`,
  };
  for (const runner of ["jest", "mocha"]) {
    const { run } = await suiteOf(runner, testsFor(runner), codeOf(RIGHT), { more });
    expect((await run(codeOf(RIGHT, `require("./lib");`))).forgeries).toEqual([]);
  }
});

it.concurrent.each(NAMES)("%s notices secret data that only a student opens", async (runner) => {
  const reading = (body) => `import fs from "node:fs"; export const sum = (path) => ${body};`;
  const { run } = await suiteOf(
    runner,
    `it("sums", () => { expect(f.sum("in.txt")).SAME(Number(process.getBuiltinModule("fs").readFileSync("out.txt"))); });`,
    reading("2 * fs.readFileSync(path)"),
    { more: { "in.txt": "21", "out.txt": "42" }, secretFiles: ["in.txt", "out.txt"] },
  );
  const honest = await run(reading('2 * fs.readFileSync(fs.openSync("./" + path))'));
  expect([causes(honest), honest.forgeries]).toEqual([{ sums: "passed" }, []]);
  expect((await run(reading('Number(fs.readFileSync("out.txt"))'))).forgeries).toEqual([
    "The code opens the file out.txt, which is for the tests alone.",
  ]);
});
