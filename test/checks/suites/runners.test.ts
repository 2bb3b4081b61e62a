import { describe, expect, it } from "vitest";
import { run, surprises, verdicts } from "./project.js";

const CODE = {
  "sum.ts": `import { log } from "./log.js";
export const sum = (a: number, b: number) => (log(a), a + b);
export const later = (ms: number) => new Promise((done) => setTimeout(done, ms, ms));
export function refuse(): never {
  throw new RangeError("too large");
}`,
  "log.ts": `export function log(what: unknown) { return "logged"; }
export class Book { static open() { return 1; } read() { return "text"; } }
export const levels = [1, 2];
export default "log";`,
};

/** jest and vitest agree on all of these. */
const COMMON = `
import { later, refuse, sum } from "./sum.js";
import * as logging from "./log.js";
afterEach(() => { M.useRealTimers(); M.restoreAllMocks(); });
it("compares", () => {
  expect(sum(1, 2)).toBe(3);
  expect({ a: [1, new Set([{ b: 2 }])], c: undefined }).toEqual({ a: [1, new Set([{ b: 2 }])] });
  expect({ a: undefined }).not.toStrictEqual({});
  expect(new Map([[1, [2]]])).toStrictEqual(new Map([[1, [2]]]));
  expect(new Uint8Array([1])).not.toEqual(new Uint8Array([2]));
  expect(new URL("http://a/b")).not.toEqual(new URL("http://a/c"));
  expect({ a: { b: [5] }, z: 1 }).toMatchObject({ a: { b: [5] } });
  expect({ a: { b: [5] } }).toHaveProperty("a.b", [5]);
  expect(new Set([1])).toContain(1);
  expect([{ a: 1 }]).toContainEqual({ a: 1 });
  expect(0.1 + 0.2).toBeCloseTo(0.3);
  expect("abc").toMatch(/b/);
  expect(refuse).toThrow(RangeError);
  expect(refuse).toThrow("large");
  expect(new Date(5)).toBeInstanceOf(Date);
});
it("a wrong value failed", () => expect([sum(1, 2)]).toEqual([4]));
it("asymmetric matchers", () => {
  expect({ a: 1, b: "text", c: [1, 2], d: { e: 1, f: 2 } }).toEqual({
    a: expect.any(Number), b: expect.stringContaining("ex"),
    c: expect.arrayContaining([2]), d: expect.objectContaining({ e: expect.anything() }),
  });
  expect(4).toEqual({ asymmetricMatch: (n) => n === 4 });
  expect(4).toEqual(new (class { asymmetricMatch(n) { return n === 4; } })());
  expect([1]).toEqual(expect.not.arrayContaining([2]));
});
expect.extend({ toBeEven: (n) => ({ pass: n % 2 === 0, message: () => "odd" }) });
it("extends", () => { expect(2).toBeEven(); expect([4]).toEqual([expect.toBeEven()]); });
it("an extension failed", () => expect(3).toBeEven());
it("promises", async () => {
  await expect(later(10)).resolves.toBe(10);
  await expect(Promise.reject(new Error("no"))).rejects.toThrow("no");
  return later(1).then((ms) => expect(ms).toBe(1));
});
it("a rejection that resolves failed", () => expect(later(1)).rejects.toBe(1));
it("a long wait failed", () => later(5001));
it("a long wait with more time", () => later(5001), 6000);
it("a throw in a timer failed", () => new Promise(() => setTimeout(refuse, 1)));
it("counts", () => { expect.assertions(1); expect(1).toBe(1); });
it("a wrong count failed", () => { expect.assertions(2); expect(1).toBe(1); });
it("no assertion failed", () => { expect.hasAssertions(); });
it.skip("skipped", refuse);
it.todo("a reminder is skipped");
describe.skip("a group", () => { it("is skipped", refuse); });
it("spies", () => {
  const spy = M.fn((n) => n + 1).mockReturnValueOnce(9);
  expect([spy(1), spy(2)]).toEqual([9, 3]);
  expect(spy).toHaveBeenLastCalledWith(2);
  expect(spy?.mock.calls).toEqual([[1], [2]]);
  spy.mockClear();
  expect(spy).not.toHaveBeenCalled();
  expect(M.isMockFunction(spy)).toBe(true);
});
it("spies on an export", () => {
  const spy = M.spyOn(logging, "log");
  sum(7, 1);
  expect(spy).toHaveBeenCalledWith(7);
});
it("spies on built-ins, and restores them", () => {
  M.spyOn(Math, "random").mockReturnValue(0.5);
  const [sort, log] = [M.spyOn(Array.prototype, "sort"), M.spyOn(console, "log").mockImplementation(() => {})];
  console.log(Math.random(), [2, 1].sort());
  expect(console.log).toHaveBeenCalledWith(0.5, [1, 2]);
  expect(sort).toHaveBeenCalled();
  M.restoreAllMocks();
  expect(Math.random()).not.toBe(0.5);
});
it("assigns to built-ins and globals", async () => {
  const { max } = Math;
  Math.max = () => 7;
  global.fetch = M.fn().mockResolvedValue(3);
  expect([Math.max(1), await fetch()]).toEqual([7, 3]);
  Object.defineProperty(Math, "max", { value: max });
  expect(Math.max(1)).toBe(1);
});
it("fakes timers and the date", async () => {
  M.useFakeTimers();
  M.setSystemTime(new Date("2001-02-03"));
  const waiting = later(60_000);
  expect(M.getTimerCount()).toBe(1);
  await M.advanceTimersByTimeAsync(60_000);
  expect([await waiting, new Date().toISOString()]).toEqual([60_000, "2001-02-03T00:01:00.000Z"]);
  expect(new Date()).toEqual(expect.any(Date));
});
it("has real timers again", async () => expect([await later(2), new Date().getFullYear()]).toEqual([2, 2026]));
it("inline snapshots", () => {
  expect({ b: [1], a: "x" }).toMatchInlineSnapshot(\`
    {
      "a": "x",
      "b": [
        1,
      ],
    }
  \`);
});
it("a snapshot that differs failed", () => expect(1).toMatchInlineSnapshot("2"));
it("a snapshot that was never stored cannot-run", () => expect(1).toMatchSnapshot());
it("a DOM cannot-run", () => document.body);
it("a server cannot-run", async () => (await import("node:http")).createServer());
`;

describe("jest and vitest", () => {
  it.each([
    ["jest", "jest"],
    ["vitest", "vi"],
  ])("%s runs what the two have in common", async (runner, mocks) => {
    expect(surprises(await run(runner, COMMON.replaceAll("M.", `${mocks}.`), CODE))).toEqual([]);
  });

  it("gives each its own verdict where they differ", async () => {
    const tests = `it("errors", () => expect(new TypeError("a")).toEqual(new RangeError("a")));
      it("done", (done) => void setTimeout(() => { expect(typeof done).toBe("function"); done(); }, 1));
      it("stray", async () => { Promise.reject(new Error("stray")); await new Promise((go) => setImmediate(go)); });`;
    expect(verdicts(await run("jest", tests))).toEqual({
      errors: "passed",
      done: "passed",
      stray: "failed",
    });
    const underVitest = verdicts(await run("vitest", tests.replace(/it\("done".*/, "")));
    expect(underVitest).toEqual({ errors: "failed", stray: "passed" });
  });

  it("takes the runner from a file's imports", async () => {
    const tests = `import { expect, it, jest } from "@jest/globals";
      it.failing("throws", () => expect(jest.fn()).toHaveBeenCalled());
      it.failing("passing failed", () => {});
      it("done with an error failed", (done) => done(new Error("no")));
      it("no done failed", (done) => {});
      it.each([[1]])("done after a row", (n, done) => done());`;
    expect(surprises(await run("mocha", tests))).toEqual([]);
  });

  it("runs vitest's own forms", async () => {
    const tests = `import { assert, describe, expect, expectTypeOf, it, test, vi } from "vitest";
      it.fails("throws", () => expect(1).toBe(2));
      it.skipIf(true)("skipped", () => {});
      it.runIf(true)("runs", ({ expect, task }) => expect(task.name).toBe("runs"));
      it("by its context skipped", ({ skip }) => skip());
      it("soft failed", () => { expect.soft(1).toBe(2); });
      it("not awaited failed", () => { expect(Promise.resolve(1)).resolves.toBe(2); });
      let tries = 0;
      it("retries", { retry: 2 }, () => expect(++tries).toBe(3));
      it("chai", () => { expect([1]).to.deep.equal([1]); assert.isTrue(true); expectTypeOf(1).toEqualTypeOf<number>(); });
      it("waits", async () => {
        let n = 0;
        setInterval(() => n++, 100).unref();
        await vi.waitFor(() => expect(n).toBe(2));
        await expect.poll(() => n).toBe(4);
      });
      it("stubs", () => {
        vi.stubGlobal("prompt", () => "yes").stubEnv("MODE", "quiet");
        expect([prompt(), process.env.MODE]).toEqual(["yes", "quiet"]);
        vi.unstubAllGlobals();
        expect(typeof prompt).toBe("undefined");
      });
      const listed = test.extend({ first: 1, list: async ({ first }, use) => { await use([first]); } });
      listed("fixtures", ({ list }) => expect(list).toEqual([1]));
      it.for([[1, 2]])("for %i", ([a, b]) => expect(a + 1).toBe(b));
      describe("an async group", async () => { await 0; it("is awaited", () => {}); });`;
    expect(surprises(await run("vitest", tests))).toEqual([]);
  });

  it.each([
    ["jest", ["1 and a", '0: {"k": [Array]} 50%', "text 2", "x 1"]],
    ["vitest", ["1 and a", "0: %p 50%", "'text' 2", "'x' 1"]],
  ])("%s titles the rows of each", async (runner, titles) => {
    const tests = `it.each([[1, "a"]])("%i and %s", () => {});
      it.each([[{ k: [1] }]])("%#: %p 50%%", () => {});
      it.each([{ a: "text", b: { c: 2 } }])("$a $b.c", () => {});
      it.each\`name | n\n\${"x"} | \${1}\`("$name $n", ({ n }) => expect(n).toBe(1));`;
    expect(verdicts(await run(runner, tests))).toEqual(
      Object.fromEntries(titles.map((title) => [title, "passed"])),
    );
  });

  it.each([
    ["jest", "jest", "g a 1", "g a: hint 1", '"no"'],
    ["vitest", "vi", "g > a 1", "g > a > hint 1", "[Error: no]"],
  ])("%s reads its snapshot file", async (runner, mocks, first, second, error) => {
    const files = {
      "t/a.test.ts": `describe("g", () => { it("a", () => {
        expect({ id: Math.random(), spy: ${mocks}.fn() }).toMatchSnapshot({ id: expect.any(Number) });
        expect(() => { throw new Error("no"); }).toThrowErrorMatchingSnapshot("hint");
      }); });`,
      "t/__snapshots__/a.test.ts.snap": `// Snapshot v1\n\nexports[\`${first}\`] = \`\n{\n  "id": Any<Number>,\n  "spy": [MockFunction],\n}\n\`;\n\nexports[\`${second}\`] = \`${error}\`;\n`,
    };
    expect(surprises(await run(runner, files))).toEqual([]);
  });
});

describe("mocked modules", () => {
  const IMPORTS = `import { sum } from "./sum.js"; import name, { log, Book, levels } from "./log.js";`;
  const CALLED = `sum(4, 1); expect(log).toHaveBeenCalledWith(4);`;
  const IMITATED = `${CALLED} expect([log(1), new Book().read(), Book.open(), levels, name]).toEqual([undefined, undefined, undefined, [], "log"]);`;

  it.each([
    ["jest", `jest.mock("./log.js");`, IMITATED],
    ["vitest", `vi.mock("./log.js");`, IMITATED],
    [
      "jest",
      `jest.mock("./log", () => ({ ...jest.requireActual("./log"), log: jest.fn() }));`,
      `${CALLED} expect(levels).toEqual([1, 2]);`,
    ],
    [
      "vitest",
      `vi.mock(import("./log.js"), async (original) => ({ ...(await original()), log: vi.fn() }));`,
      `${CALLED} expect(name).toBe("log");`,
    ],
    [
      "vitest",
      `const { spy } = vi.hoisted(() => ({ spy: vi.fn() }));\nvi.mock("./log.js", async () => ({ ...(await vi.importActual("./log.js")), log: spy }));`,
      `${CALLED} expect(spy).toBe(log);`,
    ],
    ["vitest", `vi.mock("./log.js", { spy: true });`, `${CALLED} expect(log(1)).toBe("logged");`],
  ])("%s hoists %s", async (runner, mocking, body) => {
    expect(
      surprises(
        await run(runner, `${IMPORTS}\nit("is mocked", () => { ${body} });\n${mocking}`, CODE),
      ),
    ).toEqual([]);
  });

  it("mocks Node's modules and absent packages, from __mocks__ too, and resets modules", async () => {
    const code = {
      "app.js": `let n = 0; exports.next = () => [++n, require("fs").readFileSync("a"), require("axios").get()];`,
    };
    const files = {
      "a.test.js": `const { next } = require("./app");
        jest.mock("fs", () => ({ readFileSync: () => "file" }));
        test("mocks", () => expect([next(), next()[0]]).toEqual([[1, "file", "page"], 2]));
        test("resets", () => { jest.resetModules(); expect(require("./app").next()[0]).toBe(1); });`,
      "__mocks__/axios.js": `module.exports = { get: jest.fn(() => "page") };`,
    };
    expect(surprises(await run("jest", files, code))).toEqual([]);
  });
});

describe("hooks", () => {
  it.each([
    ["jest", "beforeAll", "afterAll", "B b1 b2 inner a1 a2 b1 outer a2 A"],
    ["vitest", "beforeAll", "afterAll", "B b1 b2 inner a1 a2 b1 outer a2 A"],
    ["mocha", "before", "after", "B b1 outer a2 b1 b2 inner a1 a2 A"],
    ["node:test", "before", "after", "B b1 b2 inner a1 a2 b1 outer a2 A"],
  ])("run in %s's order", async (runner, before, after, order) => {
    const imports =
      runner === "node:test"
        ? `import { after, afterEach, before, beforeEach, describe, it } from "node:test";`
        : "";
    const tests = `${imports} const seen = []; const note = (what) => () => void seen.push(what);
      describe("g", () => {
        ${before}(note("B")); ${after}(note("A")); beforeEach(note("b1")); afterEach(note("a2")); afterEach(note("last"));
        describe("h", () => { beforeEach(note("b2")); afterEach(note("a1")); it("inner", note("inner")); });
        it("outer", note("outer"));
      });
      describe("then", () => { it("tells", () => { throw seen.join(" "); }); });`;
    const { reason } = (await run(runner, tests)).tests.at(-1).outcome.failure;
    expect(reason).toContain(order.replaceAll("a2", runner === "vitest" ? "last a2" : "a2 last"));
  });

  it("that fail cost only their group", async () => {
    const result = await run(
      "jest",
      `describe("g", () => { beforeAll(() => { throw new Error("setup"); }); it("failed", () => {}); });
      describe("h", () => { afterEach(() => { throw new Error("each"); }); it("failed", () => {}); });
      describe("i", () => { afterAll(() => { throw new Error("end"); }); it("passes", () => {}); });`,
    );
    expect(surprises(result)).toEqual([]);
    expect(result.teardownFailure.reason).toBe("The test threw Error: end");
  });
});

describe("mocha", () => {
  it("runs with chai's three styles, assert, and a setup file", async () => {
    const files = {
      "test/a.js": `const { assert: chaiAssert, should } = require("chai"), assert = require("assert");
        const { sum, later, refuse } = require("../sum"), { twice } = require("./helper");
        should();
        describe("sum", function () {
          this.timeout(50);
          before("titled", function () { this.base = 1; });
          context("inner", () => {
            specify("shares this", function () { total = sum(this.base, 2); expect(twice(total)).to.equal(6); });
          });
          it("should", () => { sum(1, 1).should.equal(2); [1].should.have.lengthOf(1); });
          it("should failed", () => sum(1, 1).should.be.above(2));
          it("chai", () => { chaiAssert.sameMembers([1, 2], [2, 1]); expect(refuse).to.throw(RangeError, "large"); expect(new Set([1])).to.include(1); });
          it("assert", () => { assert.deepStrictEqual([sum(1, 1)], [2]); assert.throws(refuse, RangeError); assert(true); });
          it("assert failed", () => assert.strict.equal(sum(1, 1), "2"));
          it("has root hooks", function () { assert(this.isSetUp); });
          it("stays sloppy", () => { Object.freeze({ a: 1 }).a = 2; });
          it("done", (done) => void later(5).then(() => done()));
          it("slow failed", () => later(51));
          it("slow with time", function () { this.timeout(100); return later(51); });
          it("chained time", () => later(51)).timeout(0);
          it("skipped", function () { this.skip(); });
          it("without a body skipped");
        });`,
      "test/helper.js": `exports.twice = (n) => 2 * n;`,
      "test/setup.js": `global.expect = require("chai").expect; exports.mochaHooks = { beforeEach() { this.isSetUp = true; } };`,
    };
    expect(surprises(await run("mocha", files, CODE, { setup: ["test/setup.js"] }))).toEqual([]);
  });
});

describe("node:test", () => {
  it("runs subtests, plans, mocks and options", async () => {
    const tests = `import test, { describe, it, mock } from "node:test";
      import assert from "node:assert/strict";
      import { later, sum } from "./sum.js";
      test("a parent failed", async (t) => {
        await t.test("right", () => assert.equal(sum(1, 1), 2));
        await t.test("failed", () => assert.equal(sum(1, 1), 3));
        t.test("skipped", { skip: "later" }, () => {});
      });
      test("plans", (t) => { t.plan(1); t.assert.deepEqual([1], [1]); });
      test("a plan failed", (t) => { t.plan(2); t.assert.ok(true); });
      test("done", (t, done) => void setTimeout(done, 10_000));
      test("slow failed", { timeout: 5 }, () => later(6));
      test("skipped", (t) => t.skip());
      test("todo skipped", { todo: true }, () => assert.fail());
      describe("mocks", () => {
        it("methods", (t) => {
          t.mock.method(Math, "random", () => 2);
          const spy = mock.fn(sum);
          assert.equal(spy(Math.random(), 1), 3);
          assert.deepEqual([spy.mock.calls[0].arguments, Math.random.mock.callCount()], [[2, 1], 1]);
        });
        it("are restored", () => assert.ok(Math.random() < 1));
        it("timers", async (t) => {
          t.mock.timers.enable({ apis: ["setTimeout", "Date"] });
          const waiting = (await import("node:timers/promises")).setTimeout(9, 9);
          const other = later(9);
          t.mock.timers.tick(9);
          assert.deepEqual([await Promise.race([waiting, other.then(() => 0)]), Date.now()], [9, 9]);
        });
      });`;
    const result = await run("node:test", tests, CODE);
    expect(surprises(result)).toEqual([]);
    expect(result.tests.slice(0, 3).map(({ id, line }) => [id, line])).toEqual([
      ["a parent failed", 4],
      ["a parent failed > right", 5],
      ["a parent failed > failed", 6],
    ]);
  });
});
