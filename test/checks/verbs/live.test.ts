import { beforeAll, describe, expect, it } from "vitest";
import { gradebox } from "../../support/cli.js";
import { assignmentFolder, checksById, library } from "../../support/graders.js";

const vec = (add = "o.x", more = "") =>
  "class { #x; static ORIGIN = new this(0); constructor(x) { this.#x = x; } get x() { return this.#x; } set x(x) { this.#x = x; } " +
  `add(o) { return new Vec(this.#x + ${add}); } self() { return this; } toString() { return "<" + this.#x + ">"; } static zero() { return new Vec(0); } ${more} }`;
const emitter = (off) =>
  `class { all = []; on(f) { this.all.push(f); } off(f) { ${off} } emit(x) { for (const f of this.all) f.update ? f.update(x) : f(x); } }`;
const chain = (link, last = "n") =>
  `(n) => { class Node { constructor(value, next) { this.value = value; this.next = next; ${link} } } ` +
  `let head = new Node(${last}, null); while (--n) head = new Node(n, head); return head; }`;
const DOUBLY = "this.previous = null; if (next) next.previous = this;";
const POINT =
  "class Point { #x; constructor(x) { this.#x = x; } get x() { return this.#x; } get mirrored() { return new Point(-this.#x); } }";
const rect = (members) => `(n) => new (class Rect { ${members} })()`;

// Each export as the solution has it, with a fault, and (where it differs) written another right way.
const EXPORTS = {
  counter: ["() => { let n = 0; return () => ++n; }", "() => () => 1"],
  account: ["() => ({ total: 0, pay(n) { this.total += n; } })", "() => ({ total: 0, pay() {} })"],
  Vec: [
    vec(),
    vec("0", "self() { return new Vec(this.x); } set x(x) {} static zero() { return { x: 0 }; }"),
  ],
  Bare: ["class { size() { return 0; } }", "class { size = 0; }"],
  LIMIT: ["10", "11"],
  SIZES: ["{ small: [1] }", "{ small: [2] }"],
  half: ["(n) => n / 2", "0.5"],
  each: ["(all, f) => all.forEach(f)", "(all, f) => { try { f(all[0], 0); } catch {} }"],
  swallow: ["(f) => f(1)", "(f) => { try { f(2); } catch {} }"],
  attempt: [
    "(f) => { try { return f(); } catch (e) { return e instanceof RangeError && e.message; } }",
    "(f) => f()",
  ],
  retry: [
    "async (f) => { for (;;) try { return await f(); } catch {} }",
    "async (f) => f().catch(() => 0)",
  ],
  memo: [
    "(f) => { const known = new Map(); return (n) => known.get(n) ?? known.set(n, f(n)).get(n); }",
    "(f) => (n) => n",
  ],
  debounce: [
    "(f, ms) => { let t; return (x) => { clearTimeout(t); t = setTimeout(f, ms, x); }; }",
    "(f, ms) => (x) => { setTimeout(f, ms, x); }",
  ],
  Emitter: [emitter("this.all = this.all.filter((g) => g !== f);"), emitter("")],
  evens: [
    "function* (n) { for (let i = 0; i < n; i += 2) yield i; }",
    "function* () { for (;;) yield 0; }",
    "(n) => new (class { i = -2; next() { return (this.i += 2) < n ? { value: this.i } : { done: true }; } [Symbol.iterator]() { return this; } })()",
  ],
  naturals: [
    "function* () { for (let i = 0; ; ) yield i++; }",
    "function* () { for (let i = 0; ; i++) yield i % 1500; }",
  ],
  ticks: [
    "async function* () { yield 1; await new Promise((go) => setTimeout(go, 9)); yield 2; }",
    "async function* () { yield 1; }",
  ],
  total: [
    "(all) => { let sum = 0; for (const n of all) sum += n; return sum; }",
    "(all) => all.next().value",
  ],
  point: [
    `(x) => new (${POINT})(x)`,
    "() => ({})",
    "(x) => new (class P { constructor(x) { this._x = x; } get x() { return this._x; } get mirrored() { return new P(-this._x); } get size() { return 1; } })(x)",
  ],
  rect: [
    rect("w = n; get area() { return n * this.w; } get log() { return () => 1; }"),
    rect("w = n; get area() { return n + this.w; }"),
    rect("get w() { return n; } get area() { return n ** 2; } get more() { return 1; }"),
  ],
  square: [
    rect("w = n; get area() { return n * n; } *[Symbol.iterator]() { yield this.w--; }"),
    rect("w = n;"),
    "(n) => ({ w: n, area: n * n })",
  ],
  spot: ["(x) => new (class Spot { x = x; far() {} })()", "(x) => new (class Spot { x = 0; })()"],
  empty: ["() => ({})", "() => new (class Box { #x = 1; })()"],
  failure: [
    "() => new (class Missing extends Error { code = 404; })('gone')",
    "() => ({ code: 404 })",
  ],
  list: [chain(""), chain("", "0")],
  doubly: [chain(DOUBLY), chain(DOUBLY, "0")],
  ring: [
    "() => ({ next: { next: null } })",
    "() => { const node = {}; return (node.next = node); }",
  ],
  pair: ["() => { const a = {}; a.b = { a }; return a; }", "() => ({ b: { a: {} } })"],
};
const column = (index) =>
  Object.fromEntries(Object.entries(EXPORTS).map(([name, all]) => [name, all[index] ?? all[0]]));

const scenario = (subject, body) =>
  `${subject}.scenario("t", { points, run({ subject, expect, expectThrow, read, wait }) { ${body} } })`;
const on = (name, body) => scenario(`fn("${name}")`, body);
const onClass = (name, body) => scenario(`cls("${name}")`, body);
const alike = (name, options = "given") =>
  `fn("${name}").behavesLikeSolution("t", { points, ${options} })`;
const LONG = "given: [fc.constant(100000)], runs: 1";

// Each check, and what the faulty submission is told.
const CHECKS = {
  closure: [
    on("counter", "const next = subject(); next(); expect(next(), 2);"),
    "const fn = counter()\n  fn()  // 1\n  fn()\nExpected: 2",
  ],
  literal: [
    on("account", "const a = subject(); a.pay(3); expect(a.total, 3);"),
    "object.pay(3)\n  object.total\nExpected: 3",
  ],
  chained: [
    onClass("Vec", "expect(subject.ORIGIN.add(new subject(2)).x, 2);"),
    "const vec1 = Vec.ORIGIN\n  const vec2 = new Vec(2)\n  const vec3 = vec1.add(vec2)\n  vec3.x",
  ],
  byGetters: [
    onClass("Vec", "expect(new subject(1).add(new subject(2)), new subject(3));"),
    "Expected: Vec { x: 3 }\nActual:   Vec { x: 1 }",
  ],
  written: [
    onClass(
      "Vec",
      "const v = new subject(1); v.x = 5; expect(`${v}`, '<5>'); expect(read(v, 'x'), 5);",
    ),
    "vec.x = 5\n  vec.toString()",
  ],
  instance: [
    onClass("Vec", "expect(subject.zero() instanceof subject, true);"),
    "Vec.zero()  // { x: 0 }\n  { x: 0 } instanceof Vec",
  ],
  identity: [
    onClass("Vec", "const v = new subject(1); expect(v.self() === v, true);"),
    "vec1.self()",
  ],
  wordThis: [onClass("Vec", 'expect(new subject(1).self(), word("this"));'), "Expected: this"],
  noMethod: [onClass("Bare", "expect(new subject().size(), 0);"), "Bare has no method named size."],
  constant: [on("LIMIT", "expect(subject, 10);"), "LIMIT\nExpected: 10"],
  table: [on("SIZES", "expect(subject.small, [1]);"), "Actual:   [2]"],
  noFunction: [
    on("half", "expect(subject(2), 1);"),
    "half should be a function or a class, but its type is number.",
  ],
  callback: [
    on(
      "each",
      "const seen = []; subject([7, 8], (n, i) => { seen.push(n + i); }); expect(seen, [7, 9]);",
    ),
    "// your code calls the callback(7, 0)",
  ],
  manyCallbacks: [
    on(
      "each",
      "let count = 0; subject(Array(10000).fill(1), () => count++); expect(count, 10000);",
    ),
    "Actual:   1",
  ],
  throwsThrough: [
    on(
      "each",
      "expectThrow(() => subject([1], () => { throw new TypeError('' + points); }), TypeError);",
    ),
    "No error was thrown.",
  ],
  expectsWithin: [on("swallow", "subject((n) => expect(n, 1));"), "Expected: 1\nActual:   2"],
  throwsBack: [
    on(
      "attempt",
      "const text = 'far'; expect(subject(() => { throw new RangeError(text); }), text);",
    ),
    "threw RangeError: far",
  ],
  asyncCallback: [
    on(
      "retry",
      "let n = 0; expect(subject(async () => { if (++n < 3) throw new Error(); return n; }), 3);",
    ),
    "Actual:   0",
  ],
  asSource: [
    on(
      "retry",
      "expect(subject(() => new Promise((yes, no) => setTimeout(() => Date.now() % 100 < 20 ? no() : yes(1), 10))), 1);",
    ),
    "Actual:   0",
  ],
  reentrant: [
    on(
      "memo",
      "const fib = subject((n) => (n < 2 ? n : fib(n - 1) + fib(n - 2))); expect(fib(70), 190392490709135);",
    ),
    "Actual:   70",
  ],
  bottomless: [
    on("memo", "const f = subject((n) => f(n + 1)); expectThrow(() => f(0), RangeError);"),
    "No error was thrown.",
  ],
  timers: [
    on(
      "debounce",
      "const seen = []; const f = subject((x) => seen.push(x), 50); f(1); wait(49); f(2); wait(50); expect(seen, [2]);",
    ),
    "// 49 ms pass",
  ],
  later: [
    onClass(
      "Emitter",
      "const e = new subject(), seen = [], f = (x) => seen.push(x); e.on(f); e.emit(1); e.off(f); e.emit(2); expect(seen, [1]);",
    ),
    "// your code calls f(2)",
  ],
  spy: [
    onClass(
      "Emitter",
      "const e = new subject(), spy = new (class { seen = []; update(x) { this.seen.push(x); } })(); e.on(spy); e.emit(1); e.off(spy); e.emit(2); expect(spy.seen, [1]);",
    ),
    "Actual:   [1, 2]",
  ],
  iterates: [
    on(
      "evens",
      "const seen = []; for (const n of subject(9)) if (seen.push(n) === 2) break; expect(seen, [0, 2]);",
    ),
    "iterator.next()  // { value: 0, done: false }",
  ],
  spreadsAsync: [on("ticks", "expect([...subject()], [1, 2]);"), "Actual:   [1]"],
  ownGenerator: [
    on("total", "expect(subject((function* () { yield 1; yield 2; })()), 3);"),
    "Actual:   1",
  ],
  byFields: [
    on(
      "spot",
      "const s = subject(2); expect(s, { x: 2 }); expect({ ...s }, { x: 2 }); expect(JSON.stringify([s]), '[{\"x\":2}]');",
    ),
    "Actual:   Spot { x: 0 }",
  ],
  ownError: [
    on(
      "failure",
      "const e = subject(); expect([e instanceof Error, e.code, e.message], [true, 404, 'gone']);",
    ),
    "Actual:   [false, 404, undefined]",
  ],
  circle: [on("pair", "const a = subject(); expect(a.b.a === a, true);"), "Actual:   false"],
  refereed: [
    'fn("counter").referee("t", { points, run(student, seed) { const next = student.open(fn("counter"), { seed }).subject(); if (next() === next()) throw student.fault("Stuck."); } })',
    "Stuck.",
  ],
  refereedLive: [
    'cls("Vec").referee("t", { points, run(student, seed) { const V = student.open(cls("Vec"), { seed, live: true }).subject; if (new V(1).add(new V(1)).x !== 2) throw student.fault("Odd."); } })',
    "Odd.",
  ],
  yields: [alike("evens"), "Expected: an iterator of []\nActual:   an iterator of [0, 0,"],
  endless: [alike("naturals", "given: [], runs: 1, yields: 2000"), "differ at [1500]"],
  yieldsLater: [alike("ticks", "given: [], runs: 1"), "Actual:   an iterator of [1]"],
  returnsIterator: [
    'fn("evens").example("t", { points, args: [3], returns: [0, 2].values() })',
    "Expected: an iterator of [0, 2]",
  ],
  getters: [alike("point"), "Expected: Point { x: 0, mirrored: Point {"],
  gettersBesideFields: [alike("rect"), "Actual:   Rect { w: 3, [getters]: Rect { area: 6 } }"],
  missingGetter: [alike("square"), "Rect { area: 0 } }\nActual:   Rect { w: 0 }"],
  returnsPrivate: [
    `fn("spot").example("t", { points, args: [2], returns: new (class { #x = 2; get x() { return this.#x; } })() })`,
    "Actual:   Spot { x: 0 }",
  ],
  hiddenIsNotEmpty: [
    'fn("empty").example("t", { points, args: [], returns: {} })',
    "Actual:   Box with hidden contents",
  ],
  hiddenDraws: [
    'fn("empty").distribution("t", { points, odds: { empty: 1 }, within: 0.2, outcome: (r) => (Object.keys(r).length ? "other" : "empty") })',
    "should never come up",
  ],
  longList: [alike("list", LONG), "at (.next × 99999).value: expected 100000, got 0"],
  longDoublyLinkedList: [alike("doubly", LONG), "at (.next × 99999).value"],
  predicateOnCircle: [
    'fn("ring").example("t", { points, args: [], holds(node) { while (node.next) node = node.next; return node.next === null; } })',
    "a circular reference",
  ],
};

let right, wrong;
beforeAll(async () => {
  const checks = Object.fromEntries(Object.entries(CHECKS).map(([id, [check]]) => [id, check]));
  const cwd = assignmentFolder(checks, column(0), {
    "class/right/lib.ts": library(column(2)),
    "class/wrong/lib.ts": library(column(1)),
  });
  const args = ["grade", "task", "class", "--seed", "1", "--jobs", "1", "--json"];
  [right, wrong] = JSON.parse((await gradebox(args, { cwd })).stdout).students.map(checksById);
});

it.each(Object.entries(CHECKS))("%s passes what is right, and explains a fault", (id, [, text]) => {
  expect(right[id].status, right[id].message).toBe("passed");
  expect(wrong[id].status, wrong[id].message).toBe("failed");
  expect(wrong[id].message).toContain(text);
});

it("has no scenario that verify takes to assert nothing", async () => {
  const scenarios = Object.entries(CHECKS).filter(([, [check]]) => check.includes(".scenario("));
  const cwd = assignmentFolder(
    Object.fromEntries(scenarios.map(([id, [check]]) => [id, check])),
    column(0),
  );
  const args = ["verify", "task", "--seeds", "1", "--no-mutants", "--jobs", "1", "--json"];
  const { findings } = JSON.parse((await gradebox(args, { cwd })).stdout);
  expect(findings.flatMap(({ problems }) => problems)).toEqual([]);
});

describe("a value that cannot be seen into", () => {
  const HIDDEN = {
    closure: "() => () => 1",
    weak: "() => [new WeakMap()]",
    secret: "() => new (class Secret { #x = 1; tell() { return this.#x; } })()",
    bytes: "() => new ArrayBuffer(2)",
    fill: "(all) => void all.push(new WeakSet())",
    apply: "async (f) => f()",
  };
  const MISTAKES = {
    ...Object.fromEntries(
      ["closure", "weak", "secret", "bytes"].map((name) => [
        name,
        [alike(name, "given: []"), "in a scenario"],
      ]),
    ),
    changed: [alike("fill", "given: [fc.constant([])]"), "WeakSet with hidden contents"],
    returns: [
      'fn("weak").example("t", { points, args: [], returns: [new WeakMap()] })',
      "in a scenario",
    ],
    leaves: [
      'fn("fill").example("t", { points, args: [[]], leaves: [[new WeakSet()]] })',
      "in a scenario",
    ],
    expects: [on("secret", "expect(subject(), subject());"), "in a scenario"],
    waits: [
      on("apply", "subject(async () => { await 0; return points; });"),
      "must finish at once",
    ],
  };
  let student;
  beforeAll(async () => {
    const checks = Object.fromEntries(Object.entries(MISTAKES).map(([id, [check]]) => [id, check]));
    const cwd = assignmentFolder(checks, HIDDEN, { "class/sample/lib.ts": library(HIDDEN) });
    const run = await gradebox(["grade", "task", "class", "--json"], { cwd });
    student = checksById(JSON.parse(run.stdout).students[0]);
  });

  it.each(Object.entries(MISTAKES))("is the grader's error in %s", (id, [, cure]) => {
    expect(student[id].status, student[id].message).toBe("grader-error");
    expect(student[id].message).toContain(cure);
  });
});
