import { cpSync, renameSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { findClass, readHistory } from "../../src/gradebook/store.js";
import { Records } from "../../src/gradebook/records.js";
import { projectRoot } from "../support/cli.js";
import { sumCourse } from "../support/course.js";
import { WRONG } from "../support/sum.js";

const GRADE = "grade sum download --out out --jobs 1";

function fromRelease1(name) {
  const course = sumCourse();
  cpSync(join(projectRoot, "test/fixtures/release-1", name), course.cwd, { recursive: true });
  const reported = async (...flags) => {
    const { students } = JSON.parse(await course.run("report out --json", ...flags));
    return Object.fromEntries(students.map(({ id, mark }) => [id, mark]));
  };
  return { ...course, reported, original: JSON.parse(course.read("marks.json")) };
}

describe("a folder that release 1 wrote", () => {
  it("opens with every mark and decision, which a regrade and a merge leave as they are", async () => {
    const { cwd, run, read, write, marks, reported, original } = fromRelease1("decisions");
    cpSync(join(cwd, "out"), join(cwd, "copy"), { recursive: true });
    const grades = read("out/grades.csv");
    expect(await reported()).toEqual(original);
    expect(read("out/grades.csv")).toBe(grades);
    expect(await run("merge out copy")).toContain("copy: 0 new decisions");

    const said = await run(GRADE);
    expect(said).toContain("No score changed");
    expect(said).toContain("5 in ../ann.csv but 2 in ../bo.csv");
    expect(said).not.toMatch(/since replaced|files changed/);
    expect(await reported()).toEqual(original);

    write({ "download/bbirch/sum.ts": WRONG, "download/s1/sum.ts": WRONG });
    renameSync(join(cwd, "download/s3"), join(cwd, "download/ccedar"));
    expect(await run(GRADE)).toMatch(/since replaced.*\n +Ann Ash \(s1\): style 4/);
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

  it("is called damaged, in either format", async () => {
    const { cwd, run, read, write, attempt } = fromRelease1("canvas");
    const out = join(cwd, "out");
    for (const format of [1, 2]) {
      const stored = findClass(out);
      const cases = [
        ["class.json", "students", () => findClass(out)],
        ["class.json", "changes", () => findClass(out)],
        [
          "decisions.json",
          format === 1 ? "students" : "history",
          () => readHistory(join(out, "decisions.json"), stored),
        ],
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
