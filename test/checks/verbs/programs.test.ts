import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { compareText } from "../../../src/checks/judges/program-text.js";
import { gradebox, gradeboxJson, start } from "../../support/cli.js";
import { scratchFolder, writeFiles } from "../../support/folders.js";
import { checksById } from "../../support/graders.js";
import { linkDependencies } from "../../support/installs.js";

/** Prints running totals of standard input or of a file, and writes the last to total.txt. */
const TOTALS = `import { readFileSync, writeFileSync } from "node:fs";
const lines = readFileSync(process.argv[2] ?? 0, "utf8").split("\\n").filter(Boolean);
let total = 0;
for (const line of lines) {
  if (Number.isNaN(Number(line))) {
    console.error("not a number");
    process.exit(2);
  }
  total += Number(line);
  console.log("Total " + total);
}
writeFileSync("total.txt", String(total));
`;
const graderOf = (checks) => `import { assignment, fc, program } from "gradebox";
const main = program("src/totals"), points = 1, given = [fc.array(fc.nat(500))];
const stdin = (list) => list.map((n) => n + "\\n").join("");
export default assignment({ title: "Totals", checks: { ${checks} } });`;
const CHECKS = `
piped: main.example("piped", { points, stdin: "1\\n2\\n", prints: "Total 1\\nTotal 3\\n" }),
file: main.example("file", { points, args: ["my in.txt"], files: { "my in.txt": "4\\n" }, writes: { "total.txt": "4" } }),
refuses: main.examples("refuses", { points, cases: [
  { stdin: "x\\n", exitCode: 2, printsError: /not a number/, writes: { "total.txt": null } },
  { args: ["absent.txt"], exitCode: "nonzero", prints: "" },
] }),
counts: main.property("counts", { points, given, stdin, runs: 8,
  holds: ({ printed }, list) => list.length === 0 || printed.match(/\\d+/g).length === list.length }),
like: main.behavesLikeSolution("like", { points, given, stdin, runs: 8, examples: [[[300, 7, 250]]], writes: ["total.txt"] }),`;

const changed = (from, to) => TOTALS.replace(from, to);
const CLASS = {
  right: TOTALS,
  chatty: `console.error("a"); console.warn("w"); process.stderr.write("e");
console.assert(false); require("fs").writeSync(2, "f");
${changed('"Total " + total', '"Total " + total + "  \\r"')}`,
  floods: `for (let i = 0; i < 300; i++) console.error("a".repeat(1000));\n${TOTALS}`,
  capped: changed("total += Number(line)", "total += Math.min(Number(line), 99)"),
  lower: changed("Total ", "total "),
  silent: changed(/console.log.*/, ""),
  "exits-1": changed("exit(2)", "exit(1)"),
  "ends-badly": `${TOTALS}process.exitCode = 3;`,
  "writes-early": changed("let total", 'writeFileSync("total.txt", ""); let total'),
  throws: changed("let total = 0", "let total = null.start"),
  loops: changed("process.exit(2)", "for (;;);"),
  broken: "let {{",
};

const course = scratchFolder({
  "totals/grader.ts": graderOf(CHECKS),
  "totals/solution/src/totals.ts": TOTALS,
  "totals/starter/src/totals.ts": "",
  ...Object.fromEntries(
    Object.entries(CLASS).map(([id, text]) => [`class/${id}/src/totals.ts`, text]),
  ),
});
const options = { cwd: course };

describe("a class", () => {
  let results;
  beforeAll(async () => {
    const { students } = await gradeboxJson(["grade", "totals", "class", "--seed", "1"], options);
    results = Object.fromEntries(students.map((student) => [student.id, checksById(student)]));
  });

  it.each([
    ["right", ""],
    ["chatty", ""],
    ["floods", "refuses"],
    ["capped", "like"],
    ["lower", "piped like"],
    ["silent", "piped counts like"],
    ["exits-1", "refuses"],
    ["ends-badly", "piped file counts like"],
    ["writes-early", "refuses"],
    ["throws", "piped file refuses counts like"],
    ["loops", "refuses"],
    ["broken", "piped file refuses counts like"],
  ])("%s fails only: %s", (id, failed) => {
    const lost = Object.values(results[id]).filter(({ status }) => status !== "passed");
    expect(lost.map((check) => `${check.id} ${check.status}`)).toEqual(
      failed
        .split(" ")
        .filter(Boolean)
        .map((name) => `${name} failed`),
    );
  });

  it("sees the smallest input, and a diff", () => {
    expect(results.capped.like.failure).toMatchObject({
      reason: "The output is wrong at line 1.",
      calls: ["node src/totals.ts", "Standard input:", "  | 100"],
      diff: "- Total 100\n+ Total 99",
    });
    expect(results.lower.piped.message).toContain("capital and small letters differ");
  });

  it("sees exit codes, files, and the line of a throw or a loop", () => {
    expect(results["exits-1"].refuses.failure).toMatchObject({
      expected: "2",
      actual: "1",
      printed: "(standard error) not a number",
    });
    expect(results["writes-early"].refuses.message).toContain("must leave no file total.txt");
    expect(results.throws.file.failure).toMatchObject({
      location: { line: 3 },
      calls: ['node src/totals.ts "my in.txt"', "The file my in.txt:", "  | 4"],
    });
    expect(results.loops.refuses.failure.location.line).toBe(7);
    expect(results.broken.piped.message).toContain("does not compile");
  });
});

it("is compared with the solution's answers in a kit", async () => {
  expect((await gradebox(["init", "totals", "kit"], options)).code).toBe(0);
  const cwd = join(course, "kit");
  linkDependencies(cwd);
  const failedBy = async (text) => {
    writeFiles(cwd, { "src/totals.ts": text });
    const args = ["node_modules/gradebox/dist/cli.js", "check", "--json"];
    const { students } = JSON.parse((await start(process.execPath, args, { cwd }).finished).stdout);
    return students[0].checks.filter(({ status }) => status !== "passed").map(({ id }) => id);
  };
  expect([await failedBy(TOTALS), await failedBy(CLASS.capped)]).toEqual([[], ["like"]]);
});

it("is verified: mutants die, and a check that asserts nothing is named", async () => {
  const idle = 'idle: main.example("idle", { points, holds: () => true }),';
  const crashes = `crashes: main.example("crashes", { points, args: ["."], exitCode: 1, writes: { "total.txt": null } }),`;
  writeFiles(course, {
    "idle/grader.ts": graderOf(CHECKS + idle + crashes),
    "idle/solution/src/totals.ts": TOTALS,
  });
  const { findings, mutants } = await gradeboxJson(["verify", "idle", "--seeds", "1"], options);
  expect(findings.find(({ claim }) => claim.startsWith("Every check")).problems).toEqual([
    expect.stringContaining("(idle) asserts nothing"),
  ]);
  expect(mutants.killed).toBeGreaterThan(0.8 * mutants.total);
});

it("reports the files of a program that ends with an error, and blames a faulty grader", async () => {
  const text = 'require("fs").writeFileSync("log.txt", "so far"); await 0; throw new Error("no");';
  writeFiles(course, {
    "faulty/grader.ts": graderOf(`
      log: main.example("log", { points, exitCode: 1, printsError: /no/, writes: { "log.txt": "so far" } }),
      shape: main.property("shape", { points, given, args: (list) => [list], prints: "" }),
      rule: main.example("rule", { points, exitCode: "any", holds: ({ nothing }) => nothing.length }),`),
    "faulty/solution/src/totals.ts": text,
    "one/ann/src/totals.ts": text,
  });
  const { stdout } = await gradebox(["grade", "faulty", "one", "--json"], options);
  const { log, shape, rule } = checksById(JSON.parse(stdout).students[0]);
  expect([log.status, shape.status, rule.status]).toEqual([
    "passed",
    "grader-error",
    "grader-error",
  ]);
  expect(shape.message).toContain('needs "args" as a list of texts');
});

describe("a diff of output", () => {
  const numbers = (count) => Array.from({ length: count }, (_, n) => `line ${n + 1}`).join("\n");

  it.each([
    ["a\nb", "a", "line 2: it ends too soon", "  a\n- b"],
    ["a", "a\nb", "line 2: it should have ended", "  a\n+ b"],
    ["a", "", "line 1: it is empty", "- a"],
    ["a b", "a\tb", "line 1: the spacing differs", "- a b\n+ a\\tb"],
    ["a", "\na", "line 1", "+ \n  a"],
    [
      numbers(50),
      numbers(50).replace("line 20\n", ""),
      "line 20",
      "  …\n  line 18\n  line 19\n- line 20\n  line 21\n  line 22\n  …",
    ],
    [
      `${"x".repeat(500)}a`,
      `${"x".repeat(500)}b`,
      "line 1",
      `- …${"x".repeat(20)}a\n+ …${"x".repeat(20)}b`,
    ],
  ])("case %#", (expected, actual, where, diff) => {
    expect(compareText("It", expected, actual)).toEqual({
      reason: `It is wrong at ${where}.`,
      cause: { kind: "wrong-answer" },
      diff,
    });
  });

  it("stays short, with both sides, when every line differs", () => {
    const lines = compareText("It", numbers(9000), numbers(9000).toUpperCase()).diff.split("\n");
    expect(lines.length).toBeLessThan(45);
    expect(lines).toEqual(expect.arrayContaining(["- line 1", "+ LINE 1"]));
  });
});
