import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { override } from "../../src/cli/commands/decide.js";
import { openGroupedClass } from "../../src/cli/commands/grouped-class.js";
import { report } from "../../src/cli/commands/report.js";
import { timeReader } from "../../src/intake/roster/times.js";
import { admitClass } from "../../src/tournament/entrants.js";
import { quickClass } from "../support/course.js";
import { scratchFolder } from "../support/folders.js";
import { attempts, dueOn, quickTerm } from "../support/term.js";

const ROSTER = "Username,Name\naash,Ann Ash\nbbirch,Bo Birch\nccedar,Cy Cedar\nddale,Di Dale";
const grade = (download, course, roster = ROSTER) =>
  quickTerm().grade("out", download, { course, roster: roster || undefined });
const folders = (scores) =>
  Object.fromEntries(Object.entries(scores).map(([name, score]) => [`${name}/sum.ts`, `${score}`]));

describe("groups in a course file", () => {
  it("take effect, and are taken back, without a regrade", async () => {
    const own = quickTerm();
    const download = { ...folders({ aash: 9, ccedar: 5 }), "bbirch/README.md": "See Ann's." };
    await own.grade("out", download, { course: "groups: []", roster: ROSTER });
    own.write({ "out/course.yml": "groups:\n  - [aash, Bo Birch]\n  - ccedar, ddale" });
    expect((await own.open("out")).marks).toEqual({ aash: 9, bbirch: 9, ccedar: 5, ddale: 5 });
    own.write({ "out/course.yml": "groups: [[aash, ddale]]" });
    expect((await own.open("out")).marks).toEqual({ aash: 9, bbirch: 0, ccedar: 5, ddale: 9 });
    own.write({ "out/course.yml": "" });
    expect((await own.open("out")).marks).toEqual({ aash: 9, bbirch: 0, ccedar: 5, ddale: 0 });
  });

  it("settle who is in a Canvas group", async () => {
    const roster =
      'Student,ID,SIS Login ID\n"Ash, Ann",501,aash\n"Birch, Bo",502,bbirch\n"Cedar, Cy",503,ccedar';
    const book = await grade(
      { "teamred_501_9001_sum.ts": "9" },
      "groups: [[aash, bbirch]]",
      roster,
    );
    expect(book.marks).toEqual({ 501: 9, 502: 9, 503: 0 });
  });

  it("find a folder that bears the group's name", async () => {
    const download = folders({ "hw1-red": 9, "hw1-blue": 5 });
    const course = "groups:\n  red: [aash, bbirch]\n  blue: [ccedar]";
    expect((await grade(download, course)).marks).toEqual({
      aash: 9,
      bbirch: 9,
      ccedar: 5,
      ddale: 0,
    });
    expect((await grade(download, course, "")).marks).toEqual({ aash: 9, bbirch: 9, ccedar: 5 });
  });

  it("do not call a group's own folder unmatched", async () => {
    const download = folders({ "hw1-red": 9, "hw1-blue": 5 });
    const { said } = await grade(download, "groups:\n  red: [aash, bbirch]");
    expect(said).toMatch(/No single row of the roster fits 1 submission: hw1-blue\./);
    const both = await grade(download, "groups:\n  red: [aash, bbirch]\n  blue: [ccedar]");
    expect(both.said).not.toMatch(/No single row/);
  });

  it("take the latest time on the members' rows, where the work has none", async () => {
    const rows = { a: "", b: "07", c: "06", d: "08", e: "05", f: "09", g: "09", h: "" };
    const roster = Object.entries(rows).map(
      ([id, day]) => `${id},${day && `2026-10-${day} 19:00`}`,
    );
    const book = await grade(
      folders({ "hw1-a": 9, "hw1-red": 9, "hw1-e": 9 }),
      dueOn("05", "", "groups:\n  - [a, b]\n  - red: [c, d]\n  - [e, f]\n  - [g, h]"),
      ["Username,Submitted at", ...roster].join("\n"),
    );
    expect(book.marks).toEqual({ a: 7, b: 7, c: 6, d: 6, e: 9, f: 9, g: null, h: null });
    expect(book.said).not.toMatch(/Lateness could not be judged/);
  });

  it("count the latest of different hand-ins, and the first of equal ones", async () => {
    const download = attempts(
      ["aash", "04", 9],
      ["bbirch", "06", 20],
      ["ccedar", "07"],
      ["ddale", "05"],
    );
    const book = await grade(
      download,
      dueOn("05", "", "groups: [[aash, bbirch], [ccedar, ddale]]"),
    );
    expect(book.marks).toEqual({ aash: 19, bbirch: 19, ccedar: 50, ddale: 50 });
    expect(book.said).toMatch(/^Groups in which several.*Bo Birch \(bbirch\) has the latest\.$/m);
  });

  it("choose neither of two hand-ins that have no time", async () => {
    const book = await grade(folders({ aash: 9, bbirch: 5 }), "groups: [[aash, bbirch, ccedar]]");
    expect(book.marks).toEqual({ aash: 9, bbirch: 5, ccedar: null, ddale: 0 });
    expect(book.said).toMatch(/each keeps their own/);
  });

  it("give no 0 while a misspelt member may be the absent student", async () => {
    const book = await grade(folders({ aash: 9, ccedar: 5 }), "groups:\n  - [aash, bbrich]");
    expect(book.marks).toEqual({ aash: 9, bbirch: null, ccedar: 5, ddale: null });
    expect(book.said).toMatch(/line 2: no student has the id or name "bbrich"/);
  });

  it.each([
    ["[aahs, bbirch]", /bbirch.*Their group's work may be with the member whose name/],
    ["Ann Ash and Bo Birch\n  - [ccedar]", /bbirch.*They may be the member of a group/],
  ])("give no 0 while the one who handed in is misspelt: %j", async (group, reason) => {
    const book = await grade(folders({ aash: 9, ccedar: 5 }), `groups:\n  - ${group}`);
    expect(book.marks).toEqual({ aash: 9, bbirch: null, ccedar: 5, ddale: null });
    expect(book.said).toMatch(reason);
  });

  it("add a partner to a class without a roster, and say so", async () => {
    const book = await grade(folders({ aash: 9, ccedar: 5 }), "groups: [[aash, bbirch]]", "");
    expect(book.marks).toEqual({ aash: 9, bbirch: 9, ccedar: 5 });
    expect(book.said).toMatch(/Known only from the course file's groups.*bbirch/);
  });

  it.each([
    [
      "groups:\n  - [aash, bbirch]\n  - [ccedar, aash]",
      /line 3: aash is in a group already, at .*line 2/,
    ],
    [
      "groups:\n  - [aash, bbirch]\n  - [ccedar, Ann Ash]",
      /line 3: Ann Ash \(aash\) is in a group/,
    ],
    ["groups: [aash, bbirch]", /line 1: groups needs a list for each group/],
    ["groups:\n  - [aash, [bbirch]]", /line 2: a member must be a student's id or name/],
  ])("refuse %j", async (course, message) => {
    await expect(grade(folders({ aash: 9, ccedar: 5 }), course)).rejects.toThrow(message);
  });
});

describe("folders named after the assignment and a login", () => {
  it("part at the beginning that the class shares", async () => {
    const download = folders({ "lab-1-ann": 1, "lab-1-jo-ann": 2, "lab-1-Bo": 3, "lab-1-x-cy": 4 });
    const roster =
      "identifier,github_username,github_id,name\ns1,ann,7,\ns2,jo-ann,8,\ns3,bo,9,\ns4,cy,10,";
    const { marks } = await quickClass(download, { roster });
    expect(marks).toEqual({ ann: 1, "jo-ann": 2, Bo: 3, "lab-1-x-cy": 4, cy: null });
  });

  it("leave alone a login that only ends like another", async () => {
    const download = folders({ "mary-ann": 1, bo: 2 });
    const { marks } = await quickClass(download, { roster: "Username\nann\nbo" });
    expect(marks).toEqual({ "mary-ann": 1, bo: 2, ann: null });
  });

  it("go by GitHub Classroom's export, with its repositories and times", async () => {
    const roster = [
      "assignment_name,github_username,roster_identifier,student_repository_name,submission_timestamp",
      "hw1,ann,s1,hw1-ann-1,2026-10-06 00:00:30 UTC",
      "hw1,bo,s2,hw1-red,2026-10-06 00:01:00 UTC",
      "hw1,cy,,hw1-red,2026-10-06 00:01:00 UTC",
    ].join("\n");
    const download = folders({ "hw1-ann-1": 9, "hw1-red": 5 });
    const { marks } = await quickClass(download, { roster, course: dueOn("05") });
    expect(marks).toEqual({ ann: 9, bo: 4, cy: 4 });
  });
});

describe("a roster's times", () => {
  it.each([
    ["2026-10-05 19:00", "2026-10-05T19:00:00"],
    ["2026-10-05T19:00:00.250Z", "2026-10-05T19:00:00Z"],
    ["2026-10-05 19:00:00 -0400", "2026-10-05T23:00:00Z"],
    ["2026-10-05T19:00+05:30", "2026-10-05T13:30:00Z"],
    ["2026/10/05 7:00:00 PM GMT-4", "2026-10-05T23:00:00Z"],
    ["Mon Oct 5 19:00:00 2026 +0200", "2026-10-05T17:00:00Z"],
    ["05.10.2026 19:00", "2026-10-05T19:00:00"],
    ["10/13/26 7:00 PM", "2026-10-13T19:00:00"],
    ["46300.791666667", "2026-10-05T19:00:00"],
    ["10/5/2026 19:00", undefined],
    ["2026-10-05 19:00 CST", undefined],
    ["2026-10-05", undefined],
  ])("reads %s as %s", (cell, time) => {
    expect(timeReader([cell])(cell).submittedAt).toBe(time);
  });

  it("take the order of day and month from the column, and a student's latest row", async () => {
    const roster =
      "Username,Submitted at\nann,10/5/2026 19:00\nbo,10/5/2026 9:00\nbo,10/13/2026 9:00";
    const { marks } = await quickClass(folders({ ann: 9, bo: 9 }), { roster, course: dueOn("05") });
    expect(marks).toEqual({ ann: 9, bo: 1 });
  });

  it("withhold the mark when unclear, on whichever of a student's rows", async () => {
    const roster = "Username,Submitted at\nann,2026-10-05 19:00\nann,10/9/2026 9:00";
    const { said, marks } = await quickClass(folders({ ann: 9 }), { roster, course: dueOn("05") });
    expect(marks).toEqual({ ann: null });
    expect(said).toMatch(/how late.*"10\/9\/2026 9:00" is not a clear time/);
  });

  it("may be days alone, which give a mark wherever the hour makes no difference", async () => {
    const roster = "Username,Submitted at\nann,2026-10-04\nbo,2026-10-05\ncy,7 Oct 2026";
    const work = folders({ ann: 9, bo: 9, cy: 9 });
    const marksBy = async (course) => (await quickClass(work, { roster, course })).marks;
    expect(await marksBy(dueOn("05"))).toEqual({ ann: 9, bo: null, cy: null });
    expect(await marksBy(dueOn("05").replace(" 20:00", ""))).toEqual({ ann: 9, bo: 9, cy: 7 });
  });

  it("are said to need a regrade once they are edited, unlike the other columns", async () => {
    const own = quickTerm();
    const roster = (name, day) => `Username,Name,Submitted at\nann,${name},2026-10-${day} 19:00`;
    await own.grade("out", folders({ ann: 9 }), { roster: roster("A", "07"), course: dueOn("05") });
    own.write({ "out/roster.csv": roster("Ann", "07") });
    expect((await own.open("out")).said).toBe("");
    own.write({ "out/roster.csv": roster("Ann", "05") });
    expect(await own.open("out")).toMatchObject({
      marks: { ann: null },
      said: expect.stringMatching(/times have changed.*ann \nRun gradebox grade again/),
    });
    expect((await own.term("assignments: [out]")).said).toMatch(
      /times have changed.*out: A \(ann\)/,
    );
    own.write({ "out/roster.csv": "" });
    expect((await own.open("out")).marks).toEqual({ ann: 7 });
  });

  it("never replace the download's", async () => {
    const roster = "Username,Submitted at\nann,2026-10-09 19:00";
    const { marks } = await quickClass(attempts(["ann", "05"]), { roster, course: dueOn("05") });
    expect(marks).toEqual({ ann: 50 });
  });
});

describe("a Moodle team's feedback", () => {
  it("is in the zip once, where it can reach only members and says the same to each", async () => {
    const teams = [
      ["Red", 7],
      ["Blue", 8],
      ["Green", 1],
    ];
    const roster = ["Identifier,Full name,Status,Group,Grade,Maximum grade"]
      .concat(
        [1, 2, 3, 4, 5, 6].map(
          (id) => `Participant ${id},Sample ${"ABCDEFG"[id]},,${teams[id % 3][0]},,63.00`,
        ),
      )
      .join("\n");
    const own = quickTerm();
    const download = folders(
      Object.fromEntries(teams.map(([name, id]) => [`${name}_${id}_assignsubmission_file`, 63])),
    );
    await own.grade("out", download, { roster });
    await override(own.at("out"), "4", { points: 1, reason: "did no work" });
    const { notInZip } = await report(own.at("out"), {});
    expect(notInZip).toEqual(["Sample B (1)", "Sample C (2)", "Sample E (4)", "Sample F (5)"]);
    const names = own
      .read("out/feedback.zip")
      .match(/\w+_assignsubmission_file\/feedback\.(html|txt)/g);
    expect([...new Set(names)]).toEqual(
      ["html", "txt"].map((kind) => `Red_7_assignsubmission_file/feedback.${kind}`),
    );
  });
});

it("enters a group in a tournament once, with its work", async () => {
  const cwd = scratchFolder({
    ...folders({ "class/aash": 9, "class/bbirch": 9, "class/ddale": 5 }),
    "class/ccedar/README.md": "See Di's.",
    "course.yml": "groups: [[aash, bbirch], [ccedar, ddale]]",
  });
  const wanted = { files: ["sum"], provided: [] };
  const intake = await openGroupedClass(join(cwd, "class"), wanted, {
    course: join(cwd, "course.yml"),
  });
  const executor = { capacity: 1, run: async () => ({ problem: null }) };
  const { entrants, absentees } = await admitClass(intake.submissions, executor);
  await intake.close();
  expect(entrants.map(({ members, sources }) => [members, sources.files["sum.ts"]])).toEqual([
    [["aash", "bbirch"], "9"],
    [["ccedar", "ddale"], "5"],
  ]);
  expect(absentees).toEqual([]);
});
