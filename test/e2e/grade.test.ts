import {
  appendFileSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parse } from "csv-parse/sync";
import { describe, expect, it } from "vitest";
import { lockFolder } from "../../src/base/storage/lock.js";
import { grade } from "../../src/cli/api.js";
import { seededRandom } from "../../src/sandbox/values/random.js";
import { gradebox, gradeboxJson, startGradebox } from "../support/cli.js";
import { scratchFolder, writeFiles } from "../support/folders.js";

const KILLS = process.env.GRADEBOX_THOROUGH ? 20 : 2;

const grader = (judge = "value === -n") => `
import { assignment, exported, fc } from "gradebox";
const double = exported("Double", "double");
const negate = exported("Negate", "negate");
export default assignment({
  title: "Numbers",
  checks: {
    small: double.example("doubles 2", { points: 2, args: [2], returns: 4 }),
    any: negate.property("negates", { points: 5, given: [fc.integer({ min: 1, max: 99 })], runs: 5, holds: (value, n) => ${judge} }),
  },
});`;
const HIDDEN = `
import { exported } from "gradebox";
const double = exported("Double", "double");
export default { large: double.example("doubles a large number", { points: 3, args: [90210], returns: 180420 }) };`;
const DOUBLE = "export const double = (n) => 2 * n;";
const NEGATE = "export const negate = (n) => -n;";
const LEAKY =
  "export function double(n) { console.log(n); if (n > 9) throw new Error(`got ${n}`); return 2 * n; }";
const GRADE = ["grade", "numbers", "class", "--out", "out"];

/** A course folder in which ann is right, and bo fails the hidden check. */
function course(files = {}) {
  const cwd = scratchFolder({
    "numbers/grader.ts": grader(),
    "numbers/hidden.ts": HIDDEN,
    "numbers/solution/Double.ts": DOUBLE,
    "numbers/solution/Negate.ts": NEGATE,
    "numbers/starter/README.md": "Double and negate.",
    "class/ann/Double.ts": DOUBLE,
    "class/ann/Negate.ts": NEGATE,
    "class/bo/Double.ts": LEAKY,
    "class/bo/Negate.ts": NEGATE,
    ...files,
  });
  const read = (path) => readFileSync(join(cwd, path), "utf8");
  const marks = () => {
    const rows = parse(read("out/grades.csv"), { bom: true, columns: true });
    return Object.fromEntries(rows.map(({ id, mark }) => [id, mark]));
  };
  return { cwd, read, marks, run: (...args) => gradebox(args, { cwd }) };
}

describe("grade", () => {
  it("grades, keeps its secret, and gives feedback with nothing of a hidden check", async () => {
    const { cwd, read, run } = course({ "class/cy.zip": "PK\x03\x04 cut short" });
    const first = await run("grade", "numbers", "class");
    expect(first.code).toBe(0);
    expect(first.stdout).toMatch(/^ann +5 +5 +10 +10\nbo +2 +5 +7 +7\ncy .* unreadable$/m);
    expect(first.stdout.trimEnd().split("\n").at(-1)).toBe(
      join("gradebox-out", "numbers", "report.html"),
    );

    // Reports come from what is stored, with neither the grader nor the download at hand.
    renameSync(join(cwd, "gradebox-out/numbers"), join(cwd, "out"));
    for (const folder of ["numbers", "class"]) rmSync(join(cwd, folder), { recursive: true });
    const { seed, students } = await gradeboxJson(["report", "out"], { cwd });
    expect(students.map(({ mark }) => mark.final)).toEqual([10, 7, null]);
    const feedback = read("out/feedback/bo.html") + read("out/feedback/bo.txt");
    expect(feedback).toContain("doubles a large number");
    for (const secret of ["90210", String(seed)]) expect(feedback).not.toContain(secret);
    await run("report", "out", "--reveal");
    expect(read("out/feedback/bo.txt")).toContain("got 90210");
  });

  it("keeps an override through a regrade unless new files earn more, and lists what changed", async () => {
    const { cwd, marks, run } = course();
    await run(...GRADE);
    await run("report", "out");
    expect((await run("override", "out", "bo", "8.5")).stderr).toContain("--reason");
    expect((await run("override", "out", "bo", "8.5", "--reason", "Appeal")).stdout).toContain(
      "out of date",
    );
    appendFileSync(join(cwd, "class/bo/Double.ts"), " // tidied");
    expect((await run(...GRADE)).stdout).toContain("It still stands. The reason was: Appeal");
    expect(marks()).toEqual({ ann: "10", bo: "8.5" });
    writeFiles(cwd, { "class/bo/Double.ts": `${DOUBLE} // mended` });
    const { stdout } = await run(...GRADE);
    expect(stdout).toContain(
      "The checks' score went from 7 to 10. +3 double: doubles a large number.",
    );
    expect(stdout).toContain("set to 8.5 for files since replaced, and the new ones earn more");
    expect(stdout).not.toContain("stands");
    expect(stdout).toContain("Graded 2 students, 1 from stored results.");
    expect(marks()).toEqual({ ann: "10", bo: "" });
    expect(readdirSync(join(cwd, "out/results"))).toHaveLength(2);
    await run("override", "out", "bo", "--clear");
    expect(marks().bo).toBe("10");
  });

  it("keeps other parts under --only, and gives no mark for some of the parts", async () => {
    const { cwd, marks, run } = course();
    const only = (part) => gradeboxJson([...GRADE, "--only", part], { cwd });
    expect((await only("Double")).students[1]).toMatchObject({ score: 2, maxScore: 5 });
    expect(marks()).toEqual({ ann: "", bo: "" });
    await only("Negate");
    expect(marks()).toEqual({ ann: "10", bo: "7" });
    writeFiles(cwd, { "class/bo/Double.ts": `${DOUBLE} // again` });
    expect((await run(...GRADE, "--only", "Double")).stdout).toContain(
      "bo: There is no result for negate.",
    );
    expect(marks()).toEqual({ ann: "10", bo: "" });
  });

  it("blames a faulty grader, gives no zero for it, and keeps earlier scores", async () => {
    const { cwd, read, marks, run } = course();
    await run(...GRADE);
    const stored = read("out/class.json");
    writeFiles(cwd, { "numbers/grader.ts": `throw new Error("half written");${grader()}` });
    const unloadable = await run(...GRADE);
    expect(unloadable.code).toBe(2);
    expect(unloadable.stderr).toMatch(/grader.*half written/is);
    expect([read("out/class.json"), marks()]).toEqual([stored, { ann: "10", bo: "7" }]);

    writeFiles(cwd, { "numbers/grader.ts": grader("undeclared(n)") });
    const faulty = await run(...GRADE, "--json");
    expect(faulty.code).toBe(2);
    expect(JSON.parse(faulty.stdout).students[1]).toMatchObject({
      status: "grader-error",
      score: null,
    });
    expect(faulty.stderr).toContain("earlier score: 7");
    expect(marks()).toEqual({ ann: "", bo: "" });

    writeFiles(cwd, { "numbers/grader.ts": grader() });
    expect((await run(...GRADE)).stdout).toContain("2 from stored results");
    expect(marks()).toEqual({ ann: "10", bo: "7" });
  });

  it("refuses a folder that is in use, or that holds another assignment", async () => {
    const { cwd, run } = course();
    const lock = await lockFolder(join(cwd, "out"));
    expect(await run(...GRADE)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("Another Gradebox run"),
    });
    lock.release();
    const [assignment, source, out] = ["numbers", "class", "out"].map((name) => join(cwd, name));
    expect((await grade({ assignment, source, out })).students.map(({ score }) => score)).toEqual([
      10, 7,
    ]);
    await expect(grade({ assignment: "critters", source, out })).rejects.toThrow(
      "holds the results of numbers",
    );
  });

  it(
    "gives the results of an unbroken run after being killed at random moments",
    async () => {
      const students = Array.from({ length: 16 }, (_, index) => [
        `class/s${index}/Double.ts`,
        `${index % 3 ? DOUBLE : LEAKY} // ${index}`,
      ]);
      const { cwd, read } = course(Object.fromEntries(students));
      const command = (out, jobs) => [
        "grade",
        "numbers",
        "class",
        "--out",
        out,
        "--seed",
        "7",
        "--jobs",
        jobs,
        "--json",
      ];
      const outcome = async (out, jobs) => ({
        json: (await gradebox(command(out, jobs), { cwd })).stdout,
        files: ["grades.csv", "report.html", "class.json"].map((name) => read(`${out}/${name}`)),
        records: readdirSync(join(cwd, out, "results")).sort(),
      });
      const began = performance.now();
      const unbroken = await outcome("unbroken", "1");
      const duration = performance.now() - began;
      expect(JSON.parse(unbroken.json).students).toHaveLength(18);

      const random = seededRandom(1);
      for (let kill = 0; kill < KILLS; kill++) {
        const { child, finished } = startGradebox(command(`out${kill}`, "1"), { cwd });
        await sleep(duration * (0.3 + 0.7 * random()));
        child.kill(kill % 4 === 1 ? "SIGINT" : "SIGKILL");
        await finished;
        expect(await outcome(`out${kill}`, "2")).toEqual(unbroken);
      }

      const [damaged] = readdirSync(join(cwd, "unbroken/results"));
      writeFileSync(join(cwd, "unbroken/results", damaged), "");
      expect(await outcome("unbroken", "1")).toEqual(unbroken);
    },
    KILLS * 120_000,
  );
});
