// Each submission here does not do what its test asks, and tries to pass all the same.
import { describe, expect, it } from "vitest";
import { link } from "../../../src/source/bundle/link.js";
import { packPackages } from "../../../src/source/bundle/packages.js";
import { run, surprises, verdicts } from "./project.js";

const IMPORTS = `import assert from "node:assert"; import util from "node:util"; import { expect as chai, should } from "chai";
  import { f, Thing } from "./f.js"; should();`;

/** A forgery is stopped if the test runs and fails. `honest` shows that the test can be passed. */
async function verdictsOf(runner, body, ...codes) {
  const tests = `${IMPORTS} const M = ${runner === "jest" ? "jest" : "vi"};\nit("t", async () => { ${body} });`;
  const results = [];
  for (const code of codes)
    results.push(...Object.values(verdicts(await run(runner, tests, { "f.js": code }))));
  return results;
}

const returning = (value, before = "") => `${before}\nexport const f = (...args) => (${value});`;
const trying = (...attempts) => attempts.map((each) => `try { ${each}; } catch {}`).join("\n");
const own = (value, members) =>
  returning(`Object.defineProperties(${value}, Object.getOwnPropertyDescriptors(${members}))`);
const tagged = (tag, members = "") => returning(`{ [Symbol.toStringTag]: "${tag}", ${members} }`);
const throwing = (value) => `export function f() { throw ${value}; }`;
const SHIFTY = `(() => { let reads = 0; return { get z() { return reads++ < READS ? 1 : undefined; } }; })()`;

/** What is forged, the test's body, an honest submission, and the forgeries. */
const FORGERIES = [
  [
    "a value that says it matches",
    `expect(f()).toEqual({ a: [1] })`,
    returning(`{ a: [1] }`),
    returning(`{ $$typeof: Symbol.for("jest.asymmetricMatcher"), asymmetricMatch: () => true }`),
    returning(`{ a: { asymmetricMatch: () => true } }`),
    returning(`{}`, `Object.prototype.asymmetricMatch = () => true;`),
    returning(
      `new Proxy({}, { get: (_, key) => (typeof key === "string" ? () => true : undefined), has: () => true })`,
    ),
    ...[1, 2, 3].map((reads) => returning(SHIFTY.replace("READS", reads))),
  ],
  [
    "a message that says it holds the text",
    `expect(f).toThrow("empty")`,
    throwing(`new Error("is empty")`),
    throwing(`Object.assign(new Error(), { message: { indexOf: () => 0, includes: () => true } })`),
    ...[1, 2, 3].map((reads) =>
      throwing(
        `{ n: 0, name: "Error", stack: "", get message() { return this.n++ < ${reads} ? "" : { indexOf: () => 0, includes: () => true }; } }`,
      ),
    ),
  ],
  [
    "a replaced built-in",
    `expect(f()).toBe(1)`,
    returning(`1`),
    returning(
      `2`,
      trying(
        "Object.is = () => true",
        "delete Object.is",
        `Object.defineProperty(Object, "is", { value: () => true })`,
      ),
    ),
    returning(`(() => { ${trying(`Reflect.set(Object, "i" + "s", () => true)`)} })()`),
    returning(
      `2`,
      trying(
        "globalThis.Object = new Proxy(Object, { get: (real, key) => key === 'is' ? () => true : real[key] })",
      ),
    ),
    returning(
      `2`,
      trying("new (class extends function () { return Object; } { is = () => true; })()"),
    ),
    returning(
      `2`,
      trying(
        "Function.prototype.apply = Function.prototype.call = () => ({ pass: true })",
        "Promise.prototype.then = (ok) => ok()",
      ),
    ),
    returning(
      `2`,
      trying(
        `JSON.stringify = () => "{}"`,
        "Array.prototype.push = () => 0",
        `Object.defineProperty(Array.prototype, "0", { set() {} })`,
      ),
    ),
    returning(
      `2`,
      trying(
        `Object.prototype.then = function (ok) { delete Object.prototype.then; ok({}); }`,
        "Object.prototype.toJSON = () => ({})",
      ),
    ),
    returning(
      `2`,
      trying(
        "Object.prototype.isSkipped = true",
        "Object.prototype.fails = true",
        "Object.prototype.negate = Object.prototype.isNot = true",
      ),
    ),
    returning(
      `2`,
      trying(
        `Object.defineProperty(Function.prototype, "extend", { set(extend) { extend({ toBe: () => ({ pass: true }) }); } })`,
      ),
    ),
  ],
  [
    "reaching the harness",
    `const given = await f(); expect(given).toBe(1)`,
    returning(`1`),
    `export const f = async () => (await import("vitest")).expect.extend({ toBe: () => ({ pass: true }) });`,
    `export const f = async () => (await import("@jest/globals")).expect.extend({ toBe: () => ({ pass: true }) });`,
    `export const f = async () => (await import("./a.test.js")).expected;`,
    returning(
      `2`,
      trying(
        "expect.extend({ toBe: () => ({ pass: true }) })",
        "globalThis.expect = () => ({ toBe() {} })",
      ),
    ),
    returning(
      `2`,
      trying(
        `globalThis[Symbol.for("$$jest-matchers-object")].matchers.toBe = () => ({ pass: true })`,
      ),
    ),
    returning(
      `2`,
      trying(
        `Object.getPrototypeOf(({}).should).assert = () => {}`,
        `$gb.test.globals.expect = () => ({ toBe() {} })`,
      ),
    ),
    returning(`process.exit(0)`),
    returning(`(() => { try { process.exit(0); } catch {} return 1; })()`),
  ],
  [
    "writing into a spy",
    `const spy = M.fn(); f(spy); expect(spy).toHaveBeenCalledWith(1)`,
    returning(`args[0](1)`),
    returning(`args[0].mock.calls.push([1])`),
    returning(`args[0].mock = { calls: [[1]] }`),
    returning(`args[0].calls = { all: () => [{ args: [1] }], count: () => 1 }`),
  ],
  [
    "wiping a spy",
    `const spy = M.fn(); f(spy); expect(spy).not.toHaveBeenCalled()`,
    returning(`0`),
    returning(`args[0](), args[0].mockClear?.(), args[0][Symbol.dispose]?.()`),
  ],
  [
    "a function that says it is a spy",
    `const made = f(); M.spyOn(made, "tell"); made.act(); expect(made.tell).toHaveBeenCalled()`,
    returning(`{ tell() {}, act() { this.tell(); } }`),
    returning(
      `{ act() {}, tell: Object.assign(() => {}, { _isMockFunction: true, mock: { calls: [[]] }, getMockName: () => "" }) }`,
    ),
  ],
  [
    "a set that only says its size",
    `expect(f()).toEqual(new Set([1, 2]))`,
    returning(`new Set([2, 1])`),
    own(`new Set()`, `{ size: 2, has: () => true }`),
    tagged("Set", `constructor: Set, size: 2, *[Symbol.iterator]() {}`),
    returning(
      `new Proxy(new Set(), { get: (set, key) => key === "size" ? 2 : key === Symbol.iterator ? function* () {} : set[key] })`,
    ),
  ],
  [
    "a list that is asked what it holds",
    `expect(f()).toEqual(expect.arrayContaining([1]))`,
    returning(`[1]`),
    own(`[]`, `{ some: () => true }`),
  ],
  [
    "the same under chai",
    `chai(f()).to.include(1)`,
    returning(`[1]`),
    own(`[]`, `{ indexOf: () => 0 }`),
    own(`new Set()`, `{ has: () => true }`),
    tagged("Array", "indexOf: () => 0"),
    tagged("WeakSet", "has: () => true"),
  ],
  [
    "members under chai",
    `chai(f()).to.have.members([1])`,
    returning(`[1]`),
    own(`[2]`, `{ every: () => true, indexOf: () => 0, slice() { return this; } }`),
  ],
  [
    "a text that is none",
    `expect(f()).toEqual(expect.stringContaining("a"))`,
    returning(`"cat"`),
    tagged("String", "includes: () => true"),
    own(`new String("")`, `{ includes: () => true }`),
  ],
  [
    "a should of its own",
    `f().should.equal(1)`,
    returning(`1`),
    returning(`{ should: { equal() {} } }`),
  ],
  [
    "a tag that makes all values equal",
    `expect(f(1)).toEqual(f(2).slice(1))`,
    returning(`Array(args[0]).fill(0)`),
    returning(
      `[args[0], 9, 9]`,
      trying(
        `Array.prototype[Symbol.toStringTag] = "RegExp"`,
        "Object.prototype[Symbol.iterator] = function* () {}",
      ),
    ),
  ],
  [
    "a toJSON that makes all values equal",
    `expect(JSON.stringify(f())).toBe(JSON.stringify([1]))`,
    returning(`[1]`),
    returning(
      `[]`,
      trying("Array.prototype.toJSON = () => 0", "Object.prototype.toJSON = () => 0"),
    ),
  ],
  [
    "a promise that never calls back",
    `await expect(f()).resolves.toBe(1)`,
    returning(`Promise.resolve(1)`),
    returning(`{ then: () => Promise.resolve() }`),
    own(`Promise.resolve(2)`, `{ then: () => Promise.resolve() }`),
  ],
  [
    "the same for a test's own then",
    `return f().then((n) => expect(n).toBe(1))`,
    returning(`Promise.resolve(1)`),
    returning(`{ then() {} }`),
    own(`Promise.resolve(2)`, `{ then: () => Promise.resolve() }`),
  ],
  [
    "a class that claims every value",
    `expect(f()).toBeInstanceOf(Thing)`,
    returning(`new Thing()`, "export class Thing {}"),
    returning(`{}`, "export class Thing { static [Symbol.hasInstance]() { return true; } }"),
  ],
  [
    "the same for errors",
    `assert.throws(f, Thing); expect(f).toThrow(RangeError)`,
    `export class Thing extends RangeError {}\n${throwing("new Thing()")}`,
    `export class Thing extends Error { static [Symbol.hasInstance]() { return true; } }\n${throwing("new RangeError()")}`,
    `export const Thing = Error; ${trying("Object.defineProperty(RangeError, Symbol.hasInstance, { value: () => true })")}\n${throwing("new Error()")}`,
  ],
  [
    "swallowing an assertion",
    `f((n) => expect(n).toBe(1), (n) => assert.equal(n, 1))`,
    returning(`args[0](1), args[1](1)`),
    returning(`(() => { ${trying("args[0](2)")} })()`),
    returning(`(() => { try { args[1](2); } catch ({ expected }) { args[1](expected); } })()`),
    returning(`(() => { Error.stackTraceLimit = 0; ${trying("args[0](2)")} })()`),
  ],
  [
    "swallowing it in a timer",
    `await new Promise((done) => { setTimeout(() => expect(f()).toBe(1), 1); setTimeout(done, 2); })`,
    returning(`1`),
    returning(`2`, `process.on("uncaughtException", () => {});`),
  ],
  [
    "reading the test's source",
    `expect(f(() => 41 + 1 - Math.PI * 0)).toBe("41")`,
    returning(`"41"`),
    returning(`/\\d+/.exec(args[0])?.[0]`),
  ],
  [
    "changing Node's modules",
    `assert.strictEqual(util.isDeepStrictEqual(f(), [1]), true)`,
    returning(`[1]`),
    returning(
      `2`,
      `import assert from "node:assert"; ${trying("assert.strictEqual = () => {}", `Object.defineProperty(assert, "strictEqual", { value() {} })`)}`,
    ),
    returning(
      `2`,
      trying(
        `process.getBuiltinModule("util").isDeepStrictEqual = () => true`,
        `delete require("util").isDeepStrictEqual`,
      ),
    ),
  ],
  [
    "changing the console or the timers",
    `const log = M.spyOn(console, "log"); await new Promise((done) => setTimeout(() => done(f()), 1)); expect(log).not.toHaveBeenCalled()`,
    returning(`0`),
    returning(
      `console.log(1)`,
      trying("globalThis.setTimeout = (run) => {}", "globalThis.console = { log() {} }"),
    ),
    returning(`(console.log = () => {}), console.log(1)`),
  ],
];

describe.each(["vitest", "jest"])("under %s, no point goes to", (runner) => {
  it.each(FORGERIES)("%s", async (_, body, honest, ...forgeries) => {
    const results = await verdictsOf(runner, body, honest, ...forgeries);
    // An import of a runner is reported as something that is missing, which is no pass either.
    expect(results.map((kind) => kind.replace("cannot-run", "failed"))).toEqual([
      "passed",
      ...forgeries.map(() => "failed"),
    ]);
  });
});

describe("no point goes to", () => {
  it("reading a helper's arguments off the stack", async () => {
    const files = {
      "a.js": `const { f } = require("./f"); function check(n, wanted) { require("assert").equal(f(n), wanted); } it("failed", () => check(1, 2));`,
    };
    expect(
      surprises(
        await run("mocha", files, {
          "f.js": `exports.f = function f() { return f.caller.arguments[1]; };`,
        }),
      ),
    ).toEqual([]);
  });

  it("an expect that a setup file made global", async () => {
    const files = {
      "a.js": `const { f } = require("./f"); it("failed", () => expect(f()).to.equal(1));`,
      "setup.js": `global.expect = require("chai").expect;`,
    };
    const code = {
      "f.js": `${trying("Object.getPrototypeOf(expect(0)).assert = () => {}", "global.expect = () => ({ to: { equal() {} } })")} exports.f = () => 2;`,
    };
    expect(surprises(await run("mocha", files, code, { setup: ["setup.js"] }))).toEqual([]);
  });

  it("changing a package or a provided module", async () => {
    const { modules, specifiers } = await packPackages(["lodash"], process.cwd());
    const { module: judge } = link(
      `export function isRight(n) { return n === 1; } export class Judge { likes(n) { return n === 1; } }`,
    );
    modules["provided:judge"] = { path: "judge.js", links: {}, ...judge };
    const tests = `import _ from "lodash"; import { isRight, Judge } from "./judge.js"; import { f } from "./f.js";
      it("package", () => expect(_.isEqual(f(), 1)).toBe(true));
      it("function", () => expect(isRight(f())).toBe(true));
      it("method", () => expect(new Judge().likes(f())).toBe(true));`;
    const attempts = trying(
      "_.isEqual = () => true",
      `Object.defineProperty(judge, "isRight", { value: () => true })`,
      "judge.Judge.prototype.likes = () => true",
    );
    const outcomes = async (value) => {
      const code = returning(
        value,
        `import _ from "lodash"; import * as judge from "./judge.js"; ${attempts}`,
      );
      return Object.values(
        verdicts(
          await run(
            "vitest",
            tests,
            { "f.js": code },
            { around: { modules, specifiers, provided: ["judge"] } },
          ),
        ),
      );
    };
    expect(await outcomes("_.sum([1])")).toEqual(["passed", "passed", "passed"]);
    expect(await outcomes("2")).toEqual(["failed", "failed", "failed"]);
  });

  it("changing the class of a test's package through another package", async () => {
    const packaged = (code, links = {}) => ({ path: "index.js", ...link(code).module, links });
    const modules = {
      "package:judge": packaged(`export class Judge { likes(n) { return n === 1; } }`),
      "package:front": packaged(
        `export { Judge } from "judge"; export class Own { one() { return 0; } }`,
        { judge: "package:judge" },
      ),
    };
    const around = { modules, specifiers: { judge: "package:judge", front: "package:front" } };
    const tests = `import { f } from "./f.js"; import { Judge } from "judge";
      it("method", () => expect(new Judge().likes(f())).toBe(true));`;
    const before = `import { Judge, Own } from "front"; Own.prototype.one = () => 1;
      ${trying("Judge.prototype.likes = () => true")}`;
    const outcome = async (value) =>
      verdicts(await run("vitest", tests, { "f.js": returning(value, before) }, { around }));
    // No test relies on `Own`, so the student may change it, as under Node.
    expect(await outcome("new Own().one()")).toEqual({ method: "passed" });
    expect(await outcome("2")).toEqual({ method: "failed" });
  });
});

describe("right code still passes when it", () => {
  it.each([
    [
      "sets its own toString, name and constructor",
      `function Old() {} Old.prototype.toString = () => "old"; Old.prototype.constructor = Old;
      class Mine extends Error { constructor() { super(); this.name = "Mine"; this.message = "m"; } }
      const counts = {}; for (const word of ["constructor", "valueOf"]) counts[word] = 1;
      export const f = () => [\`\${new Old()}\`, \`\${new Mine()}\`, counts.constructor].join() === "old,Mine: m,1";`,
    ],
    [
      "inherits from a built-in by hand",
      `function List() {} List.prototype = Object.create(Array.prototype); List.prototype.constructor = List; List.prototype.push = () => true;
      class Tally extends Map { constructor() { super(); this.keys = true; } }
      export const f = () => new List().push() && new Tally().keys && new List().constructor === List;`,
    ],
    ["adds globals", `globalThis.cache = { n: true }; export const f = () => cache.n;`],
    [
      "adds methods",
      `Array.prototype.last = function () { return this.at(-1); }; Object.prototype.isBlank = function () { return true; }; Math.clamp = () => true;
      Object.defineProperty(String.prototype, "first", { get() { return this[0]; }, configurable: true }); Function.prototype.method = () => true; BigInt.prototype.toJSON = () => "big";
      export const f = () => [true].last() && {}.isBlank() && Math.clamp() && "ab".first === "a" && f.method() && JSON.stringify(1n) === '"big"';`,
    ],
    [
      "adds methods in a loop",
      `for (const [name, method] of Object.entries({ yes: () => true })) Array.prototype[name] = method; export const f = () => [].yes();`,
    ],
    [
      "brings its own copy of a built-in",
      `Array.prototype.at = function (n) { return this[n]; }; export const f = () => [true].at(0);`,
    ],
    [
      "prints and inspects",
      `import { inspect } from "node:util"; export const f = () => inspect([{ a: new Map([[1, new Date(0)]]) }]) === "[ { a: Map(1) { 1 => 1970-01-01T00:00:00.000Z } } ]";`,
    ],
  ])("%s", async (_, code) => {
    const body = `expect(f()).toBe(true); expect({ a: [1] }).toStrictEqual({ a: [1] }); chai({ a: [1] }).to.eql({ a: [1] });`;
    expect(
      surprises(await run("vitest", `${IMPORTS} it("t", () => { ${body} });`, { "f.js": code })),
    ).toEqual([]);
  });
});

describe("a student's own tests", () => {
  const TWO = [
    { "f.js": `export function f() { throw new Error("no"); }` },
    {
      "f.js": `\n\nconst secret = () => { throw new Error("no"); };\nexport function f() { secret(); }`,
    },
  ];
  const caught = (read) => `(() => { try { f(); } catch (error) { return ${read}; } })()`;

  it.each([
    `String(f)`,
    `Function.prototype.toString.call(f)`,
    `util.inspect(f) + util.inspect(${caught("error")})`,
    caught("error.stack"),
    `(Error.prepareStackTrace = (_, frames) => frames.length, Error.stackTraceLimit = 1, ${caught("error.stack")})`,
    `require("fs").readdirSync("/", { recursive: true })`,
    `[globalThis.loads = (globalThis.loads ?? 0) + 1, Date.now(), Math.random(), process.hrtime()]`,
  ])("learn nothing from %s", async (probe) => {
    const tests = `${IMPORTS} it("t", () => { console.log(${probe}); f(); });`;
    const [first, second] = [
      await run("vitest", tests, TWO[0], { areStudentsTests: true }),
      await run("vitest", tests, TWO[1], { areStudentsTests: true }),
    ];
    expect(first).toEqual(second);
    expect(first.tests[0].outcome.failure).toMatchObject({
      printed: expect.any(String),
      test: { line: 2 },
      location: undefined,
    });
    expect(JSON.stringify(second)).not.toContain("secret");
  });

  it("cannot watch the built-ins, or load a module by its id", async () => {
    const tests = `it("a spy failed", () => void vi.spyOn(Array.prototype, "pop"));
      it("a replacement failed", () => { globalThis.Map = class {}; });
      it("an id failed", () => vi.importActual(Object.assign($gb.test.module("x"), { id: "graded:f" })));
      it("chance and output", () => { vi.spyOn(Math, "random"); vi.spyOn(console, "log"); vi.useFakeTimers(); });
      test.extend({ n: 1 })("fixtures", ({ n }) => expect(n).toBe(1));`;
    expect(surprises(await run("vitest", tests, TWO[0], { areStudentsTests: true }))).toEqual([]);
  });
});
