import { beforeAll, describe, expect, it } from "vitest";
import { UserError } from "../../../src/base/errors.js";
import { loadAssignment } from "../../../src/grading/load-assignment.js";
import { gradebox } from "../../support/cli.js";
import { assignmentFolder, checksById, library, lineOf } from "../../support/graders.js";

const SOLUTION = {
  double: "(n) => n * 2",
  apply: "(f, n) => f(n)",
  crash: "(n) => n.a.b",
  Box: "class { size() { return 0; } }",
};
const STUDENT = {
  ...SOLUTION,
  crash: "(n) => n",
  apply: "(f, n) => { try { return f(n); } catch { return n; } }",
};

describe("a mistake that shows in grading", () => {
  const MISTAKES = {
    predicateThrows: [
      'fn("double").property("t", { points, given, holds() { throw new Error("oops"); } })',
      "oops",
    ],
    predicateCrashes: [
      'fn("double").property("t", { points, given, holds: (r) => r.a.b })',
      "Cannot read properties",
    ],
    predicateIsSilent: [
      'fn("double").property("t", { points, given, holds(r) { r > 0; } })',
      "but returned undefined",
    ],
    predicateIsAsync: [
      'fn("double").property("t", { points, given, holds: async () => true })',
      "but returned Promise",
    ],
    generatorThrows: [
      'fn("double").property("t", { points, given: [fc.nat().map((n) => n.a.b)], returns: () => 0 })',
      "Cannot read properties",
    ],
    asyncScenario: ['fn("double").scenario("t", { points, async run() {} })', "must not be async"],
    asyncReferee: ['fn("double").referee("t", { points, async run() {} })', "must not be async"],
    optionOfExpect: [
      'fn("double").scenario("t", { points, run: ({ subject, expect }) => expect(subject(1), 2, { tolerence: 1 }) })',
      'unknown option "tolerence". Did you mean "tolerance"?',
    ],
    optionOfOpen: [
      'fn("double").referee("t", { points, run(student, seed) { student.open(fn("double"), { seed, cpuSecond: 5 }); } })',
      'unknown option "cpuSecond". Did you mean "cpuSeconds"?',
    ],
    exportName: [
      'fn("doubel").example("t", { points, args: [1], returns: 2 })',
      "\nlib does not export doubel",
    ],
    methodName: [
      'cls("Box").behavesLikeSolution("t", { points, calls: { sise: {} } })',
      "no method named sise",
    ],
    solutionFails: [
      'fn("double").example("t", { points, args: [1], returns: 3 })',
      "own solution fails this check",
    ],
    solutionCrashes: [
      'fn("crash").behavesLikeSolution("t", { points, given })',
      "(reading 'b')\n  crash(",
    ],
    outerVariable: [
      'fn("apply").example("t", { points, args: [(n) => n + outside[0], 1], returns: 2 })',
      "nothing from around it",
    ],
    outerVariableAlike: [
      'fn("apply").behavesLikeSolution("t", { points, given: [fc.constant((n) => n + outside[0]), fc.nat()] })',
      "nothing from around it",
    ],
    builtInArgument: [
      'fn("apply").example("t", { points, args: [Math.abs, 1], returns: 1 })',
      "Write it out",
    ],
    generatedFunction: [
      'fn("apply").behavesLikeSolution("t", { points, given: [fc.func(fc.nat()), fc.nat()] })',
      "Write it out",
    ],
  };
  const checks = Object.fromEntries(Object.entries(MISTAKES).map(([id, [check]]) => [id, check]));
  let code, student;
  beforeAll(async () => {
    const cwd = assignmentFolder(checks, SOLUTION, { "class/sample/lib.ts": library(STUDENT) });
    const run = await gradebox(["grade", "task", "class", "--seed", "1", "--json"], { cwd });
    code = run.code;
    [student] = JSON.parse(run.stdout).students;
  });

  it("leaves the student without a score, and the command with exit code 2", () => {
    expect(student).toMatchObject({ status: "grader-error", score: null });
    expect(code).toBe(2);
  });

  it.each(Object.entries(MISTAKES))("names the line of %s", (id, [, cause]) => {
    const { status, message } = checksById(student)[id];
    expect(status).toBe("grader-error");
    expect(message).toContain(`grader.ts:${lineOf(checks, id)}: `);
    expect(message).toContain(cause);
  });
});

describe("a grader that cannot load", () => {
  const FINE = 'fn("double").example("t", { points, args: [1], returns: 2 })';
  async function refusal(check, files) {
    const folder = assignmentFolder({ check }, SOLUTION, files);
    const error = await loadAssignment(`${folder}/task`).catch((caught) => caught);
    expect(error).toBeInstanceOf(UserError);
    return error.message;
  }

  it.each([
    ["{;", "does not compile"],
    ["null.field", "Cannot read properties of null"],
    ['fn("double").example("t", { args: [1], returns: 2 })', "needs points"],
    ['fn("double").example("t", { points, args: 1, returns: 2 })', 'needs "args"'],
    ['fn("double").example("t", { points, args: [1] })', "asserts nothing"],
    ['cls("Box").sequences("t", { points, calls: { size: {} } })', "asserts nothing"],
    [FINE.replace("returns", "tolerence: 1, returns"), 'unknown option "tolerence"'],
    [
      'fn("double").examples("t", { points, cases: [{ args: [1], returns: 2, print: "" }] })',
      'unknown option "print"',
    ],
    [
      'cls("Box").behavesLikeSolution("t", { points, calls: { size: { givn: [] } } })',
      'unknown option "givn"',
    ],
    [
      'fn("double").property("t", { points, given, returns: 2 })',
      'a function that gives "returns"',
    ],
    [
      'fn("double").property("t", { points, given, throws: RangeError })',
      'a function that gives "throws"',
    ],
    [
      'fn("double").property("t", { points, given: fc.nat(), returns: () => 0 })',
      '"given" must be a list',
    ],
    ['fn("double").neverCalls("Array.prototype.srot", { points, given })', "not a built-in"],
  ])("names the line of %s", async (check, cause) => {
    const message = await refusal(check);
    expect(message).toContain(`grader.ts:${lineOf({ check }, "check")}: `);
    expect(message).toContain(cause);
  });

  it.each([
    [FINE, { "task/grader.ts": "export const a = 1;" }, "must end with: export default assignment"],
    [FINE, { "task/hidden.ts": "export const a = 1;" }, "The default export of hidden.ts must be"],
    [FINE.replace('fn("double")', 'exported("libb", "double")'), {}, "checks libb.ts, but"],
  ])("names what is missing (%#)", async (check, files, cause) => {
    expect(await refusal(check, files)).toContain(cause);
  });
});
