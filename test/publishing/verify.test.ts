import { beforeAll, describe, expect, it } from "vitest";
import { verificationText } from "../../src/cli/print/verify.js";
import { gradebox, gradeboxJson } from "../support/cli.js";
import { scratchFolder } from "../support/folders.js";
import { assignmentFolder, library } from "../support/graders.js";

const SOLUTION = {
  capped: "(n) => (n > 100 ? 100 : n)",
  Box: "class { constructor(n) { if (n) throw new Error(); } }",
};
const verify = (cwd) =>
  gradebox(["verify", "task", "--seeds", "1", "--seed", "1", "--jobs", "1"], { cwd });

describe("a weak grader", () => {
  const checks = {
    small: 'fn("capped").example("keeps small numbers", { points, args: [1], returns: 1 })',
    alwaysTrue: 'fn("capped").property("always", { points, given, runs: 3, holds: () => true })',
    noExpect:
      'fn("capped").scenario("forgets expect", { points, run: ({ subject }) => subject(1) === 1 })',
    refuses:
      'cls("Box").scenario("refuses", { points, run: ({ subject, expectThrow }) => expectThrow(() => new subject(1)) })',
  };
  const uncapped = library({ ...SOLUTION, capped: "(n) => n" });
  let run;
  beforeAll(async () => {
    const files = { "task/starter/lib.ts": uncapped, "task/wrong/capped/no-cap/lib.ts": uncapped };
    run = await verify(assignmentFolder(checks, SOLUTION, files));
  });

  it("is not ready", () => {
    expect(run.code).toBe(1);
    expect(run.stdout).toContain("The grader is not ready.");
  });

  it("has exactly its idle checks exposed", () => {
    const idle = [...run.stdout.matchAll(/\((\w+)\) asserts nothing/g)].map(([, id]) => id);
    expect(idle).toEqual(["alwaysTrue", "noExpect"]);
  });

  it("is told of the starter and the known-wrong solution that pass", () => {
    expect(run.stdout).toContain("The starter passes every check.");
    expect(run.stdout).toContain("no-cap: it passes capped.");
  });

  it("has a survivor shown as a diff", () => {
    expect(run.stdout).toMatch(
      /-export const capped = \(n\) => \(n > 100 \? 100 : n\);\n\s*\+export const capped = \(n\) => \(false \? 100 : n\);/,
    );
    expect(run.stdout).toContain("That is under 95%.");
  });
});

it("stops at a solution that fails, and names the check's line", async () => {
  const checks = { off: 'fn("capped").example("is off", { points, args: [1], returns: 2 })' };
  const files = { "task/starter/lib.ts": "" };
  const { code, stdout } = await verify(assignmentFolder(checks, SOLUTION, files));
  expect(code).toBe(1);
  expect(stdout).toMatch(/solution: capped, "is off": .*grader\.ts:5: /);
  expect(stdout).not.toContain("mutant");
});

it("shows what a wrong solution scores, and warns of checks lost for another's fault", async () => {
  const grader = `import { apartFrom, assignment, exported } from "gradebox";
const sign = exported("lib", "sign");
const gives = (title, numbers, options) =>
  sign.examples(title, { points: 1, ...options, cases: numbers.map((n) => ({ args: [n], returns: Math.sign(n) })) });
const zero = gives("zero", [0]);
export default assignment({ title: "Sign", checks: {
  zero,
  repeats: gives("small", [1, 0]),
  waits: gives("large", [9], { needs: [zero] }),
  needy: gives("all", [-1, 0], { needs: [zero] }),
  passesAfter: gives("negative", [-9], { after: [zero] }),
  failsAfter: gives("both", [2, 0], { after: [zero] }),
  apart: apartFrom({ zero }, (lost) => gives("mixed", lost.zero ? [3] : [3, 0])),
} });`;
  const cwd = scratchFolder({
    "task/grader.ts": grader,
    "task/solution/lib.ts": library({ sign: "Math.sign" }),
    "task/wrong/sign/zero-is-positive/lib.ts": library({ sign: "(n) => (n < 0 ? -1 : 1)" }),
  });
  const args = ["verify", "task", "--seeds", "1", "--no-mutants", "--jobs", "1"];
  const verification = await gradeboxJson(args, { cwd });
  const name = "wrong/sign/zero-is-positive";
  expect(verification).toMatchObject({
    passed: true,
    wrongSolutions: [
      {
        name,
        score: 2,
        maxScore: 7,
        failed: ["zero", "repeats"],
        skipped: ["waits", "needy", "failsAfter"],
      },
    ],
    warnings: [
      { kind: "repeats", check: "repeats", cause: "zero", solutions: [name] },
      { kind: "waits", check: "waits", cause: "zero", solutions: [name] },
    ],
  });
  expect(verificationText(verification)).toMatch(/zero-is-positive +2 \/ 7[^]*Warning:.*"small"/);
});

describe("a tier of strength", () => {
  const tier = (options) =>
    `fn("toss").strength("wins", { points: 10, range: [0, 1], atLeast: 0.7, describe: (mean) => mean.toFixed(2), ${options}, ` +
    '*games({ student, seed }) { const { subject } = student.open(fn("toss"), { seed }); for (;;) yield subject(); } })';
  const winning = (chance, slip = "") =>
    library({ toss: `() => { ${slip} return Number(Math.random() < ${chance}); }` });
  const folder = (options) =>
    assignmentFolder(
      { tier: tier(options) },
      { toss: "() => 1" },
      {
        "task/wrong/toss/half/lib.ts": winning(0.5),
        "class/half/lib.ts": winning(0.5),
        "class/rare/lib.ts": winning(1, 'if (Math.random() < 0.5) throw new Error("oops");'),
      },
    );
  const STEADY = "zeroAt: 0.2, standardError: 0.09, maxGames: 20000";
  const warningsOf = async (cwd) => {
    const args = ["verify", "task", "--seeds", "5", "--seed", "1", "--no-mutants", "--jobs", "1"];
    return JSON.parse((await gradebox([...args, "--json"], { cwd })).stdout).warnings;
  };

  it("brings a warning when the seed moves a mark, and none once it is steady", async () => {
    expect(await warningsOf(folder("maxGames: 200"))).toMatchObject([
      {
        kind: "seed",
        check: "tier",
        solutions: ["wrong/toss/half"],
        message: expect.stringContaining("by 10 of 10 points over 5 seeds"),
      },
    ]);
    expect(await warningsOf(folder(STEADY))).toEqual([]);
  });

  it("pays in proportion with zeroAt, and counts a game that a fault ends as the worst", async () => {
    const args = ["grade", "task", "class", "--seed", "1", "--jobs", "1"];
    const { students } = await gradeboxJson(args, { cwd: folder("zeroAt: 0.2, maxGames: 1000") });
    for (const { score, checks } of students) {
      expect(checks[0].status).toBe("failed");
      // Three fifths of the way, and four standard errors of 0.4 for luck.
      expect(Math.abs(score - 7.6)).toBeLessThan(1.2);
    }
    expect(students[1].checks[0].message).toMatch(/A fault ended [\d,]+ games[^]*oops/);
  });
});
