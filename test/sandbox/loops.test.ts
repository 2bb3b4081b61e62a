import { beforeAll, describe, expect, it } from "vitest";
import { gradeboxJson } from "../support/cli.js";
import { assignmentFolder, checksById } from "../support/graders.js";

const example = (name, argument) =>
  `fn("${name}").example("t", { points, args: [${argument}], returns: 0 })`;

// Each submission's `spin`, and the line that its failure must name. `on` hides that a loop is stuck.
const LOOPS = {
  "plain loop": ['console.log("adding");\nwhile (on()) {}', 3],
  "endless outer loop": ["for (; on(); ) {\nfor (let i = 0; i < 4; i++) n++;\n}", 2],
  "endless inner loop": ["for (let i = 0; i < 4; i++) {\ndo n++;\nwhile (on());\n}", 3],
  "loop around a helper's loop": [
    "const sum = (all) => { for (const one of all) n += one; };\nwhile (on()) sum([1, 2]);",
    3,
  ],
  "counter that is held back": ["for (let i = 1; i < 9; i++) {\nif (i > 2 && on()) i--;\n}", 2],
  "loop with slow turns": ['while (on()) "x".repeat(1e6).split("");', 2],
  "loop that catches everything": ["while (true) {\ntry { while (on()); } catch {}\n}", 3],
  "loop that fills the memory": [
    'console.log("adding");\nconst all = [];\nwhile (on()) all.push(Array(200).fill(n));',
    4,
  ],
  "loop that awaits": [
    "return (async () => {\nwhile (true) await new Promise((go) => setTimeout(go));\n})();",
    3,
  ],
  "recursion that takes for ever": [
    "n++;\nconst fib = (k) => (k < 2 ? k : fib(k - 1) + fib(k - 2));\nfib(90);",
    3,
  ],
  "functions that call each other for ever": [
    "n++;\nconst a = (k) => (k < 2 ? k : b(k - 1) + b(k - 2));\nconst b = (k) => a(k);\na(90);",
    3,
  ],
  "slow regular expression": ['n++;\n/^(a+)+$/.test("a".repeat(60) + "b");', 3],
};
const submission = (body) =>
  `export function spin(n) {\n${body}\nreturn 0; }\nexport const fine = () => 0;\nconst on = () => Math.random() < 2;`;

describe("code that runs on", () => {
  let students;
  beforeAll(async () => {
    const bodies = {
      ...Object.fromEntries(Object.entries(LOOPS).map(([name, [body]]) => [name, body])),
      "ends for small input": "for (let i = 0; i < (n === 1 ? Infinity : 2e7); i++);",
      "waits on a timer that repeats": "return new Promise(() => setInterval(() => {}, 1));",
    };
    const files = Object.entries(bodies).map(([name, body]) => [
      `class/${name}/lib.ts`,
      submission(body),
    ]);
    const cwd = assignmentFolder(
      { first: example("spin", 1), second: example("spin", 2), other: example("fine", 1) },
      { spin: "() => 0", fine: "() => 0" },
      Object.fromEntries(files),
    );
    const graded = await gradeboxJson(["grade", "task", "class", "--seed", "1"], { cwd });
    students = Object.fromEntries(graded.students.map((each) => [each.id, checksById(each)]));
  });

  it.each(Object.entries(LOOPS))("is shown with its line: %s", (name, [, line]) => {
    const { first, second, other } = students[name];
    for (const { failure } of [first, second]) {
      expect(failure.reason).toMatch(/memory/.test(name) ? /ran out of memory/ : /ran out of time/);
      expect(failure.location).toMatchObject({ file: "lib.ts", line });
    }
    expect(other.status).toBe("passed");
  });

  it.each(["plain loop", "loop that fills the memory"])("is shown with its output: %s", (name) => {
    expect(students[name].first.failure.printed).toBe("adding\n");
  });

  it("still earns a check in which the same loop ends", () => {
    const { first, second } = students["ends for small input"];
    expect([first.status, second.status]).toEqual(["failed", "passed"]);
  });

  it("is told of a promise that timers never settle", () => {
    expect(students["waits on a timer that repeats"].first.message).toMatch(/never settles/);
  });
});

it("makes the input of a stuck loop as small as it can be", async () => {
  const cwd = assignmentFolder(
    {
      any: `fn("spin").property("t", { points, given: [fc.integer({ min: 0, max: 1e6 })], holds: (result) => result === 0 })`,
    },
    { spin: "() => 0" },
    { "class/s/lib.ts": submission("while (n >= 7777);") },
  );
  const { students } = await gradeboxJson(["grade", "task", "class", "--seed", "1"], { cwd });
  expect(students[0].checks[0].failure).toMatchObject({
    reason: "`n` never changes, so this loop never ends.",
    calls: ["spin(7777)"],
  });
});

describe("draws", () => {
  const coin = (work) => `export function coin() { ${work} return +(Math.random() < 0.5); }`;
  const slowly = "for (let i = 0, all = []; i < 4e4; i++) all[i & 7] = String(i * 1.5);";
  let students;
  beforeAll(async () => {
    const check = (within) =>
      `fn("coin", { part: "${within}" }).distribution("t", { points, odds: { 0: 1, 1: 1 }, within: ${within} })`;
    const cwd = assignmentFolder(
      { rough: check(0.2), fine: check(0.004) },
      { coin: "() => Math.round(Math.random())" },
      {
        "class/slow/lib.ts": coin(slowly),
        "class/endless/lib.ts": coin("\nwhile (Math.random() < 0.01) for (;;);"),
      },
    );
    const graded = await gradeboxJson(["grade", "task", "class", "--seed", "1"], { cwd });
    students = Object.fromEntries(graded.students.map((each) => [each.id, checksById(each)]));
  });

  it("each have the limit of a call, however many are made at once", () => {
    expect(students.slow.rough.message).toBe("");
    expect(students.endless.rough.failure.location.line).toBe(2);
  });

  it("that are too slow together are told so, with their time and the budget", () => {
    expect(students.slow.fine.message).toMatch(
      /too slow.*about [\d.]+ ms a draw.*budget of 20 seconds/,
    );
    expect(students.slow.fine.message).not.toMatch(/never ends/);
  });
});
