import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { readZip } from "../../src/base/storage/zip.js";
import { sumCourse } from "../support/course.js";
import { zipOf } from "../support/downloads.js";
import { RIGHT, WRONG } from "../support/sum.js";
import { workbookOf } from "../support/workbook.js";

const GRADE = "grade sum download --course course.yml --out out --jobs 1";

it("keeps a history, merges two markers' copies, and shows and settles their conflicts", async () => {
  const { cwd, run, attempt, write, marks } = sumCourse({
    ...Object.fromEntries(["s1", "s2", "s3"].map((id) => [`download/${id}/sum.ts`, WRONG])),
    "course.yml": "rubric:\n  style: 5\n",
  });
  await run(GRADE);
  await run("override out s3 5 --reason First --as ann");
  cpSync(join(cwd, "out"), join(cwd, "laptop"), { recursive: true });
  write({ "out/rubric.csv": "id,style\ns1,4\n", "laptop/rubric.csv": "id,style\ns1,2\ns2,3\n" });
  await run("rubric out out/rubric.csv --as ann");
  await run("override out s3 6 --reason Appeal --as ann");
  await run("rubric laptop laptop/rubric.csv --as bo");
  await run("override laptop s3 7 --reason Reread --as bo");

  const merged = await run("merge out laptop/marking");
  expect(merged).toContain("3 new decisions");
  expect(merged).toContain("is 4 in rubric.csv but 2 in bo's rubric.csv");
  expect(merged).toMatch(/s3: Mark set to 6 by ann on .*\(Appeal\), but Mark set to 7 by bo/);
  expect(marks()).toEqual({ s1: "", s2: "7", s3: "" });

  await run("rubric out out/rubric.csv --replace");
  await run("override out s3 8 --reason Agreed --as cy");
  expect(await run("merge out laptop")).toContain("0 new decisions");
  await run("merge laptop out");
  expect([marks(), marks("laptop")]).toEqual(Array(2).fill({ s1: "8", s2: "7", s3: "8" }));
  expect(await run("history out s3")).toMatch(
    /8 by cy on \d{4}-.* UTC \(Agreed\)\. It replaced: Mark set to 6; Mark set to 7/,
  );

  write({ "other.json": '{ "formatVersion": 2, "assignment": "hw2", "history": [] }' });
  expect((await attempt("merge out other.json")).stderr).toContain("decisions on hw2, not sum");
});

it("reads workbooks, quotes its commands, and notices a sheet for files since replaced", async () => {
  const { run, attempt, write, read, marks } = sumCourse({
    "download/total/sum.ts": WRONG,
    "download/00417/sum.ts": RIGHT,
    "download/bad.zip": "PK",
    "course.yml": "rubric:\n  style: 5\n",
    "roster.xlsx": workbookOf([
      ["Class list"],
      [],
      ["ID", "Name"],
      [417, "Åse Bø"],
      ["total", "To Tal"],
    ]),
    "marks.xlsx": workbookOf([
      ["id", "style"],
      ["total", 4.5],
      [417, 3],
      ["Total", 7.5],
    ]),
  });
  const grade = () =>
    run("grade sum download --course course.yml --roster roster.xlsx --out", "HW 1");
  await grade();
  expect(await run("rubric", "HW 1")).toContain(
    `gradebox rubric "HW 1" "${join("HW 1", "rubric.csv")}"`,
  );
  write({ "download/total/sum.ts": RIGHT });
  await grade();
  expect(await run("rubric", "HW 1", "marks.xlsx")).toMatch(
    /To Tal \(total\): style was marked on files that have since/,
  );
  expect(await run("rubric", "HW 1", "marks.xlsx", "--replace")).not.toContain("since replaced");
  expect(marks("HW 1")).toEqual({ "00417": "13", bad: "", total: "14.5" });

  await run("override", "HW 1", "bad", "--days-late", "1", "--reason", "red \x1b[31m");
  await run("report", "HW 1");
  expect(read("HW 1/grades.csv")).toMatch(
    /^bad,bad,unreadable,,.*1 day late,,0,.*red \\u001b\[31m,/m,
  );
  expect(read("HW 1/feedback/bad.txt")).toMatch(/1 day late +penalty not known yet/);

  write({ "course.yml": `weights:\n  sum: ${"9".repeat(400)}\n` });
  expect((await attempt("report", "HW 1")).stderr).toContain(
    "line 2: sum must be at most 1,000,000",
  );
});

it("names feedback so that Canvas takes it, and a student can open it", async () => {
  const { cwd, run } = sumCourse({
    "download/ash_2_ann_48211_9917001_linked.pdf": "",
    "download/ash_2_ann_48211_9917002_sum.ts": RIGHT,
    "download/birchbo_LATE_48212_9917003_links.zip": zipOf({ "sum.ts": RIGHT }),
    "download/cedarcy_48213_link.html": "",
    "course.yml": "",
  });
  await run(GRADE);
  expect(await run("report out")).toMatch(/Not in feedback.zip.*\n +cedarcy \(48213\)/);
  expect(
    JSON.stringify(await readZip(join(cwd, "out/feedback.zip"))).match(/\w+_feedback\.\w+/g),
  ).toEqual(["ash_ann_48211_9917002_feedback.txt", "birchbo_LATE_48212_9917003_feedback.zip"]);
});

// Other systems refuse such a name.
it.runIf(process.platform === "linux")("reads a folder whose name is not UTF-8", async () => {
  const { cwd, run, marks } = sumCourse({ "download/s1/sum.ts": WRONG, "course.yml": "" });
  const folder = Buffer.concat([Buffer.from(cwd), Buffer.from("/download/José/Übung 1", "latin1")]);
  mkdirSync(folder.subarray(0, -8));
  mkdirSync(folder);
  writeFileSync(Buffer.concat([folder, Buffer.from("/sum.ts")]), RIGHT);
  await run(GRADE);
  expect(marks()).toEqual({ José: "10", s1: "4" });
});
