import { cpSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { Ledger } from "../../src/gradebook/decisions/ledger.js";
import { findClass } from "../../src/gradebook/folder/class-file.js";
import { Records } from "../../src/gradebook/folder/records.js";
import { projectRoot } from "../support/cli.js";
import { sumCourse } from "../support/course.js";
import { WRONG } from "../support/sum.js";

const GRADE = "grade sum download --out out --jobs 1";

function fromFixture(name) {
  const course = sumCourse();
  cpSync(join(projectRoot, "test/fixtures", name), course.cwd, { recursive: true });
  const reported = async (...flags) => {
    const { students } = JSON.parse(await course.run("report out --json", ...flags));
    return Object.fromEntries(students.map(({ id, mark }) => [id, mark]));
  };
  return { ...course, reported, original: JSON.parse(course.read("marks.json")) };
}

const fromRelease1 = (name) => fromFixture(`release-1/${name}`);

describe("a folder that release 1 wrote", () => {
  it("opens with every mark and decision, which a regrade and a merge leave as they are", async () => {
    const { cwd, run, read, write, marks, reported, original } = fromRelease1("decisions");
    cpSync(join(cwd, "out"), join(cwd, "copy"), { recursive: true });
    const grades = read("out/grades.csv").trimEnd().split("\n");
    expect(await reported()).toEqual(original);
    for (const line of grades) expect(read("out/grades.csv")).toContain(`${line},`);
    expect(await run("merge out copy")).toContain("copy: 0 new decisions");

    const said = await run(GRADE);
    expect(said).toContain("No score changed");
    expect(said).toContain("5 in ../ann.csv but 2 in ../bo.csv");
    expect(said).not.toMatch(/since replaced|files changed/);
    expect(await reported()).toEqual(original);

    write({ "download/bbirch/sum.ts": WRONG, "download/s1/sum.ts": WRONG });
    renameSync(join(cwd, "download/s3"), join(cwd, "download/ccedar"));
    expect(await run(GRADE)).toMatch(/Ann Ash \(s1\): style was marked on files that have since/);
    await run("rubric out ann.csv --replace");
    expect(marks()).toMatchObject({ s1: "8", ccedar: "12" });
    expect(await run("history out bbirch")).toContain("Excused (Ill)");
  });

  it("fills the gradebook as it did, and is regraded with no command before it", async () => {
    const filling = fromRelease1("canvas");
    const filled = filling.read("out/filled-book.csv");
    expect(await filling.reported("--gradebook", "book.csv")).toEqual(filling.original);
    expect(filling.read("out/filled-book.csv")).toBe(filled);

    const regraded = fromRelease1("canvas");
    const filesOf = () => findClass(join(regraded.cwd, "out")).students.map(({ files }) => files);
    const files = filesOf();
    await regraded.run(GRADE);
    // Were these to change, every decision would be called out of date.
    expect(filesOf()).toEqual(files);
    expect(regraded.marks()).toEqual({ 48211: "10", 48212: "6", 48213: "0" });
  });

  it("writes none of the marks that it gave to the wrong team", async () => {
    const { run, column, original } = fromRelease1("moodle-teams");
    expect([original[40].final, original[41].final]).toEqual([0, 10]);
    expect(await run("report out --gradebook book.csv")).toContain("may be the work of Team Red");
    expect(column("out/filled-book.csv", "Grade")).toEqual(["", "", "", ""]);
    await run(GRADE);
    await run("report out --gradebook book.csv");
    expect(column("out/filled-book.csv", "Grade")).toEqual(["10", "4", "10", "4"]);
  });
});

describe("a folder that release 2 wrote", () => {
  it("opens with every mark, comment, decision and late day, and keeps them in a regrade", async () => {
    const { run, read, reported, original } = fromFixture("release-2");
    const history = async () => JSON.parse(await run("history out --json"));
    expect(await history()).toEqual(JSON.parse(read("history.json")));
    // The one mark that changes is that of a late attempt which earns less than one on time.
    const { ffir, ...others } = original;
    const expected = { ...others, ffir: expect.objectContaining({ soFar: 10, late: null }) };
    expect(ffir.soFar).toBe(0);
    expect(await reported()).toEqual(expected);
    expect(read("out/feedback/bbirch.txt")).toContain("Name the letters.");
    await run(GRADE);
    await run("term term.yml --out term");
    expect(await reported()).toEqual(expected);
    expect(await history()).toEqual(JSON.parse(read("history.json")));
  });

  it("takes in a sync tool's conflicted copy of decisions.json, and then needs neither", async () => {
    const { cwd, reported, original } = fromFixture("release-2");
    const names = ["decisions.json", "decisions (Bo's conflicted copy 2026-10-12).json"];
    renameSync(join(cwd, "other-decisions.json"), join(cwd, "out", names[1]));
    expect((await reported()).aash.final).toBe(7);
    for (const name of names) rmSync(join(cwd, "out", name));
    expect(await reported()).toMatchObject({ aash: { final: 7 }, ddogwood: original.ddogwood });
  });

  it("asks before it takes on a course file that is not the one it knew", async () => {
    const { write, attempt, reported, original } = fromFixture("release-2");
    write({ "course.yml": "weights: { sum: 1 }" });
    expect(await attempt("report out")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("--course out/results/course.yml"),
    });
    expect((await reported("--course", "out/results/course.yml")).aash).toEqual(original.aash);
  });

  it("has its history shown with nothing written, as a read-only folder needs", async () => {
    const { cwd, run } = fromFixture("release-2");
    const changed = () => ["out", "out/marking"].map((path) => statSync(join(cwd, path)).mtimeMs);
    const before = changed();
    expect(await run("history out eelm")).toContain("Excused by marker");
    expect(changed()).toEqual(before);
  });
});

describe("a stored file of the wrong shape", () => {
  /** Copies of `value` with one thing in it, at any depth, made a list of null. */
  function* spoiled(value) {
    yield [null];
    for (const key of typeof value === "object" && value ? Object.keys(value) : []) {
      for (const inner of spoiled(value[key])) {
        yield Object.assign(Array.isArray(value) ? [] : {}, value, { [key]: inner });
      }
    }
  }

  it.each([
    ["release-1/canvas", "students"],
    ["release-2", "history"],
  ])("is called damaged, before and after migration: %s", async (fixture, decisions) => {
    const { cwd, run, read, write, attempt } = fromFixture(fixture);
    const out = join(cwd, "out");
    for (let opened = 0; opened < 2; opened++) {
      const stored = findClass(out);
      const cases = [
        ["class.json", "students", () => findClass(out)],
        ["class.json", "changes", () => findClass(out)],
        ["decisions.json", decisions, () => new Ledger(out, stored)],
        [
          `results/${stored.students[0].records[0]}.json`,
          "basis",
          () => new Records(out).get(stored.students[0].records[0]),
        ],
      ];
      for (const [name, field, open] of cases) {
        const text = read(`out/${name}`);
        const whole = JSON.parse(text);
        for (const wrong of spoiled(whole[field])) {
          // An attempt may have no time, so this one is no damage.
          if (JSON.stringify(wrong).includes('"attemptTimes":[null]')) continue;
          write({ [`out/${name}`]: JSON.stringify({ ...whole, [field]: wrong }) });
          expect(open, JSON.stringify(wrong)).toThrow("damaged");
        }
        write({ [`out/${name}`]: text });
      }
      await run("report out");
    }
    write({ "out/decisions.json": "[null]" });
    expect(await attempt("report out")).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/^.*is damaged.*\n$/),
    });
  });
});
