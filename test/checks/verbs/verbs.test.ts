import { beforeAll, describe, expect, it } from "vitest";
import { gradeboxJson } from "../../support/cli.js";
import { assignmentFolder, checksById, library } from "../../support/graders.js";

// Each export as the solution has it, written another right way, and with a fault.
const EXPORTS = {
  echo: ["(x) => x", "(...all) => all[0]", "(x) => null"],
  later: [
    "async (n) => { if (n < 0) throw new RangeError(); return n * 2; }",
    "(n) => new Promise((yes, no) => setTimeout(() => (n < 0 ? no(new RangeError()) : yes(n + n)), 5000))",
    "async (n) => n * 3",
  ],
  root: [
    "(n) => { if (n < 0) throw new RangeError('negative'); return Math.sqrt(n); }",
    "(n) => { if (n < 0) throw new RangeError('not negative, please'); return n ** 0.5 + 1e-12; }",
    "(n) => { if (n < 0) throw new Error('bad'); return Math.round(n ** 0.5 * 100) / 100; }",
  ],
  greet: [
    "(name) => console.log('Hello,', name)",
    "(name) => console.log(`Hello, ${name}  \\n`)",
    "(name) => console.log('Hello', name)",
  ],
  count: [
    "(all) => new Map(all.map((one) => [one, all.filter((each) => each === one).length]))",
    "(all) => all.reduceRight((map, one) => map.set(one, (map.get(one) ?? 0) + 1), new Map())",
    "(all) => new Map(all.map((one) => [one, 1]))",
  ],
  unique: [
    "(all) => new Set(all)",
    "(all) => new Set(all.toReversed())",
    "(all) => [...new Set(all)]",
  ],
  power: ["(n) => 2n ** BigInt(n)", "(n) => 1n << BigInt(n)", "(n) => 2 ** n"],
  apply: ["(f, n) => f(n)", "(f, n) => [n].map((x) => f(x))[0]", "(f, n) => f(f(n))"],
  least: [
    "(all) => Math.min(...all)",
    "(all) => all.reduce((a, b) => (a < b ? a : b))",
    "(all) => all.sort((a, b) => a - b)[0]",
  ],
  lookUp: [
    "(name) => { throw new ReferenceError(`${name} is not defined`); }",
    "(name) => { throw new ReferenceError(name); }",
    "(name) => 0",
  ],
  coin: [
    "() => +(Math.random() < 0.5)",
    "() => Math.round(Math.random())",
    "() => +(Math.random() < 0.2)",
  ],
  Stack: [
    "class { a = []; get size() { return this.a.length; } push(x) { this.a.push(x); } " +
      "pop() { if (!this.size) throw new RangeError(); return this.a.pop(); } }",
    "class { size = 0; push(x) { this[this.size++] = x; } pop() { if (!this.size) throw new RangeError(); return this[--this.size]; } }",
    "class { a = []; get size() { return this.a.length; } push(x) { this.a.push(x); } " +
      "pop() { if (!this.size) throw new RangeError(); return this.a.shift(); } }",
  ],
  Box: [
    "class { v = 0; constructor(n) { if (n < 0) throw new RangeError(); } async put(n) { this.v = n; return this; } }",
    "class { all = []; constructor(n) { if (n < 0) throw new RangeError(); } async put(n) { this.all.push(n); return this; } }",
    "class { async put(n) {} }",
  ],
};
const column = (index) =>
  Object.fromEntries(Object.entries(EXPORTS).map(([name, versions]) => [name, versions[index]]));

const LISTS = "given: [fc.array(fc.nat(9), { minLength: 1 })]";
const CALLS = "calls: { push: { given }, pop: {}, size: { isProperty: true } }";
const echoes = (value, shown = value) => [
  `fn("echo").example("t", { points, args: [${value}], returns: ${value} })`,
  `Expected: ${shown}\nActual:   null`,
];

// Each check, and what the faulty submission is told.
const CHECKS = {
  nan: echoes("NaN"),
  nothing: echoes("undefined"),
  infinity: echoes("-Infinity"),
  bigint: echoes("12345678901234567890n"),
  date: echoes('new Date("2020-01-02T00:00:00.000Z")'),
  pattern: echoes("/a+/g"),
  nested: echoes("new Map([[1n, new Set([NaN, undefined])]])"),
  bytes: [echoes("new Uint8Array([1, 2])")[0], "Uint8Array"],
  error: [echoes('new RangeError("far")')[0], "far"],
  awaits: [
    'fn("later").examples("t", { points, cases: [{ args: [0], returns: 0 }, { args: [2], returns: 4 }] })',
    "later(2)\nExpected: 4\nActual:   6",
  ],
  rejects: [
    'fn("later").example("t", { points, args: [-1], throws: RangeError })',
    "No error was thrown.",
  ],
  errorClass: [
    'fn("root").example("t", { points, args: [-1], throws: RangeError })',
    "Expected: RangeError is thrown",
  ],
  errorText: [
    'fn("root").example("t", { points, args: [-1], throws: /negative/ })',
    "matches /negative/",
  ],
  errorByInput: [
    'fn("root").property("t", { points, given: [fc.integer()], throws: (n) => n < 0 && "RangeError" })',
    "root(-1)",
  ],
  tolerance: [
    'fn("root").property("t", { points, given, returns: Math.sqrt, tolerance: 1e-9 })',
    "(give or take 1e-9)",
  ],
  holds: [
    'fn("later").property("t", { points, given, holds: (r) => r % 2 === 0 || "It is odd.", hint: "Twice." })',
    "It is odd.\n  later(1)",
  ],
  prints: [
    'fn("greet").example("t", { points, args: ["Al"], prints: "Hello, Al" })',
    "The printed output is wrong.",
  ],
  printsAlike: [
    'fn("greet").behavesLikeSolution("t", { points, given, prints: true })',
    'Expected: "Hello, 0"',
  ],
  map: [
    'fn("count").behavesLikeSolution("t", { points, given: [fc.array(fc.constant("a"))] })',
    'count(["a", "a"])\nExpected: new Map([["a", 2]])',
  ],
  set: [
    `fn("unique").behavesLikeSolution("t", { points, ${LISTS} })`,
    "Expected: new Set([0])\nActual:   [0]",
  ],
  notANumber: [
    'fn("power").behavesLikeSolution("t", { points, given })',
    "Expected: 1n\nActual:   1",
  ],
  meantError: [
    'fn("lookUp").behavesLikeSolution("t", { points, given })',
    "Expected: ReferenceError is thrown",
  ],
  callback: [
    'fn("apply").example("t", { points, args: [(n) => n + 1, 1], returns: 2 })',
    "apply((n) => n + 1, 1)",
  ],
  leaves: [
    `fn("least").property("t", { points, ${LISTS}, leaves: (all) => [all] })`,
    "argument 1 is not as it should be",
  ],
  neverCalls: [
    `fn("least").neverCalls("Array.prototype.sort", { points, ${LISTS} })`,
    "calls Array.prototype.sort",
  ],
  distribution: [
    'fn("coin").distribution("t", { points, odds: { 0: 1, 1: 1 }, within: 0.1 })',
    "further off than chance",
  ],
  sequences: [
    'cls("Stack").sequences("t", { points, model: () => [], calls: { push: { given, updates: ({ model, args }) => model.push(...args) }, ' +
      "pop: { throws: ({ model }) => !model.length && RangeError, returns: ({ model }) => model.pop() } } })",
    "stack.pop()\nExpected:",
  ],
  classAlike: [
    `cls("Stack").behavesLikeSolution("t", { points, ${CALLS} })`,
    "stack.pop()\nExpected:",
  ],
  classNeverCalls: [
    `cls("Stack").neverCalls("Array.prototype.shift", { points, ${CALLS} })`,
    "calls Array.prototype.shift",
  ],
  scenario: [
    'cls("Stack").scenario("t", { points, run({ subject, expect }) { const s = new subject(); s.push(1); s.push(2); expect(s.pop(), 2); } })',
    "stack.pop()\nExpected: 2\nActual:   1",
  ],
  refusesToBuild: [
    'cls("Box").scenario("t", { points, run: ({ subject, expectThrow }) => expectThrow(() => new subject(-1)) })',
    "Actual:   the object was made",
  ],
  asyncThis: [
    'cls("Box").behavesLikeSolution("t", { points, calls: { put: { given } }, runs: 2 })',
    "Expected: this",
  ],
  referee: [
    'fn("later").referee("t", { points, run(student, seed) { if (student.open(fn("later"), { seed }).subject(1) !== 2) throw student.fault("Foul."); } })',
    "Foul.",
  ],
  strength: [
    'fn("coin").strength("t", { points, range: [0, 1], atLeast: 0.45, maxGames: 1000, describe: (mean) => mean.toFixed(2), ' +
      '*games({ student, seed }) { const { subject } = student.open(fn("coin"), { seed }); for (;;) yield subject(); } })',
    "Expected: at least 0.45",
  ],
};

let right, wrong;
beforeAll(async () => {
  const checks = Object.fromEntries(Object.entries(CHECKS).map(([id, [check]]) => [id, check]));
  const cwd = assignmentFolder(checks, column(0), {
    "class/right/lib.ts": library(column(1)),
    "class/wrong/lib.ts": library(column(2)),
  });
  const args = ["grade", "task", "class", "--seed", "1", "--jobs", "1"];
  [right, wrong] = (await gradeboxJson(args, { cwd })).students.map(checksById);
});

describe.each(Object.entries(CHECKS))("%s", (id, [, message]) => {
  it("passes a right solution that is unlike ours, and explains a fault", () => {
    expect(right[id].status, right[id].message).toBe("passed");
    expect(wrong[id]).toMatchObject({ status: "failed", points: 0 });
    expect(wrong[id].message).toContain(message);
  });
});
